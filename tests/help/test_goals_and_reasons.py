"""The goal, a hint's reason and the difficulties say what is true."""

import re

import pytest

from fusefuda.bots import HARD_STEPS, sight_of
from fusefuda.bots.levels import EASY_SLIPS_ONE_IN
from fusefuda.conformance import check_mode
from fusefuda.conformance.trial import Fault
from fusefuda.engine import SPECTATOR, Dice, Table, replace
from fusefuda.library import texts_of
from fusefuda_cli.room.terms import term_lines
from fusefuda_cli.words import Words
from fusefuda_protocol.texts import Texts
from tests.games.dungeon_desu.table import GAME as DUNGEON
from tests.games.maidens_quest.table import CLASSIC as MAIDEN
from tests.support.example_game import SHELL

# The actions that a reason may be given for.
FITS = {
    "best_attack": "attack", "best_skill": "skill", "done": "end_turn", "pray": "pray", "summon": "summon",
    "stock_traps": "buy", "spring": "spring", "keep_traps": "decline", "fight": "fight", "long_shot": "fight",
    "flee": "flee", "met": "finish", "give_up": "finish", "draw": "draw", "swap": "haste",
    "upgrade": "upgrade",
} | dict.fromkeys(("turn_up", "explore", "close_in", "line_up_attack", "keep_away"), "move")  # fmt: skip


def hinted_steps(game, seed, **options):
    dice, options = Dice.seeded(seed), game.options_type(**options)
    state = game.setup(Table(("p1", "p2")[: options.players], options), dice).state
    while not game.outcome(state):
        seat, prompt = next(iter(game.prompts(state).items()))
        action, reason = game.advise_with_reason(sight_of(game, state, seat, prompt, []), dice)
        after = game.apply(state, seat, action, dice).state
        yield state, seat, action, reason, after
        state = after


def check_filled(texts, group, facts):
    key = f"{group}.{facts['kind']}"
    if not Texts("en").has(key):
        text = texts.get(f"{key}.{facts.get('variant')}") or texts[key]
        assert set(re.findall(r"\{(\w+)", text.en)) == set(re.findall(r"\{(\w+)", text.ja)) <= set(facts)


@pytest.mark.parametrize(
    ("game", "options"), [(DUNGEON, {"sheets": 4}), (MAIDEN, {}), (MAIDEN, {"mode": "coop"})]
)
def test_every_hint_has_a_reason_that_fits_its_action_and_every_viewer_a_goal(game, options):
    texts, kinds = texts_of(game), set()
    for seed in range(3):
        for state, seat, action, reason, _ in hinted_steps(game, seed, **options):
            check_filled(texts, "hint", reason)
            assert FITS.get(reason["kind"], action["kind"]) == action["kind"], reason
            kinds.add(reason["kind"])
            for viewer in (seat, SPECTATOR):
                check_filled(texts, "goal", game.explain_goal(state, viewer))
    assert len(kinds) >= 12


def test_the_goal_counts_down_the_cores():
    seen = set()
    for state, seat, *_ in hinted_steps(DUNGEON, 1, sheets=4):
        if state.turn and state.sides[seat] == "heroes":
            goal, cores = DUNGEON.explain_goal(state, seat), DUNGEON.view(state, seat)["cores"]
            assert (goal["kind"], goal["cores"]) == ("heroes", cores.total - cores.destroyed)
            seen.add(goal["cores"])
    assert len(seen) > 1


@pytest.mark.parametrize("difficulty", ["easy", "advanced_rest"])
def test_level_4_comes_after_as_many_rests_as_the_difficulty_and_the_goal_say(difficulty):
    said = texts_of(MAIDEN)[f"option_help.difficulty.{difficulty}"].en
    rests, arrivals = int(re.search(r"after (\d+) Rests", said)[1]), 0
    for seed in range(3):
        for state, seat, *_ in hinted_steps(MAIDEN, seed, difficulty=difficulty):
            quest, goal = MAIDEN.view(state, seat)["quests"][seat], MAIDEN.explain_goal(state, seat)
            assert (quest["level"] == 4) == (quest["passes"] > rests)
            assert goal.get("rests", 0) == max(0, rests + 1 - quest["passes"])
            arrivals += quest["level"] == 4
    assert arrivals


def test_a_raised_card_gets_the_face_that_its_label_names():
    raised = 0
    for state, seat, action, _, after in hinted_steps(MAIDEN, 0):
        if action["kind"] in ("upgrade", "polish"):
            about = MAIDEN.forecast_prompt(state, seat, MAIDEN.prompts(state)[seat]).choice_of(action).about
            assert MAIDEN.view(after, seat)["quests"][seat]["cards"][action["card"]] == about["face"]
            raised += 1
    assert raised


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_bot_levels_give_their_real_numbers(language):
    say = Texts(language).say
    assert set(re.findall(r"\d+", say("level_help.easy"))) == {"1", str(EASY_SLIPS_ONE_IN)}
    assert re.findall(r"\d+", say("level_help.hard")) == [str(HARD_STEPS)]


def test_a_term_takes_its_numbers_from_the_pack():
    rules = replace(DUNGEON.pack.rules, poison_damage=77, prayer_mana=88)
    texts = replace(DUNGEON.pack, rules=rules).texts()
    for key, number in {"status_help.poisoned": "77", "term_help.mana": "88"}.items():
        assert number in texts[key].en and number in texts[key].ja


@pytest.mark.parametrize("game", [DUNGEON, MAIDEN])
def test_whatever_is_explained_has_a_name(game):
    texts = texts_of(game)
    names = {key.replace("_help.", ".") for key in texts if "_help." in key}
    assert len(names) > 20 and names <= set(texts)


@pytest.mark.parametrize(
    ("hook", "stand_in", "words"),
    [
        ("advise_with_reason", lambda game, *given: (game.advise(*given), {"kind": "whim"}), "hint.whim"),
        ("explain_goal", lambda game, state, viewer: {"kind": "win"}, "goal.win"),
        ("explain_goal", lambda game, state, viewer: {"kind": "win", "pea": state.pea}, "tells a secret"),
    ],
)
def test_the_harness_catches_a_missing_text_and_a_goal_that_tells(hook, stand_in, words):
    rules = type("Told", (type(SHELL),), {hook: stand_in, "__module__": type(SHELL).__module__})
    with pytest.raises(Fault) as caught:
        check_mode(rules(SHELL.pack), "default", matches=2, every=1)
    assert words in caught.value.detail


def test_no_common_text_is_listed_among_every_games_terms():
    assert term_lines(Words()) == []
