"""In seeded play, mostly at random, what a player was told came true, and nothing sure was left unsaid."""

import re
from collections import Counter
from functools import cache

import pytest

from fusefuda.bots import sight_of
from fusefuda.engine import Dice, heard_by
from fusefuda.engine.referee import ActMove
from fusefuda.games.maidens_quest.state import WINS
from fusefuda.library import texts_of
from tests.games.maidens_quest.table import AS_WRITTEN, CLASSIC, new_match, say

MATCHES = 36
TABLES = [
    {"difficulty": "easy"},
    {"difficulty": "hard"},
    {"difficulty": "extreme"},
    {"difficulty": "easy", "mode": "race", "players": 2},
    {"difficulty": "advanced_rest", "mode": "race", "players": 2},
    {"difficulty": "easy", "mode": "coop", "players": 2},
]
DECKS = 40


def game_of(seed):
    return AS_WRITTEN if seed % 5 == 4 else CLASSIC


@cache
def match(seed):
    """Each step: the game, the position, who acted, the action, and the position after it."""
    game = game_of(seed)
    sitting, dice = new_match(game, seed=seed, **TABLES[seed % len(TABLES)]).sitting, Dice.seeded(seed)
    whims = (1, 3, 12)[seed // len(TABLES) % 3]
    steps = []
    while not (before := sitting.position).outcome:
        seat, prompt = dice.choice(list(before.prompts.items()))
        sight = sight_of(game, before.match.state, seat, prompt, [])
        action = game.advise(sight, dice) if dice.below(whims) else prompt.random_action(dice)
        sitting.play(ActMove(seat, action))
        steps.append((game, before, seat, action, sitting.position))
    return steps


def every_step():
    return (step for seed in range(MATCHES) for step in match(seed))


def told(game, position, seat, action):
    return game.forecast_prompt(position.match.state, seat, position.prompts[seat]).choice_of(action)


def paid_at_random(game, state, seat, action, dice):
    """Her quest after the action, once she has said which cards pay, and taken any reward."""
    number = state.quests[seat].encounters
    while True:
        state = game.apply(state, seat, action, dice).state
        prompt, quest = game.prompts(state).get(seat), state.quests[seat]
        if not prompt or quest.ending or quest.encounters != number or not quest.encounter.closed:
            return quest
        action = prompt.random_action(dice)


def test_every_sure_ending_was_announced():
    dice, met = Dice.seeded(0), Counter()
    for game, before, seat, action, after in every_step():
        state, quest = before.match.state, after.match.state.quests[seat]
        if state.quests[seat].ending or not (quest.ending or quest.encounter.closed):
            continue
        decks = (game.scramble(state, seat, dice) for _ in range(DECKS))
        ending = paid_at_random(game, state, seat, action, dice).ending
        if ending and all(paid_at_random(game, deck, seat, action, dice).ending == ending for deck in decks):
            choice = told(game, before, seat, action)
            assert choice.about.get("ending") == ending, (action, choice)
            # In co-op, a player who is out still has a part to play.
            assert choice.ends or (state.mode == "coop" and ending in WINS), (action, choice)
            met[ending] += 1
    assert set(met) == {"captor_defeated", "escaped", "survived", "out_of_health", "time_up"}


def test_nobody_falls_by_finishing_or_fleeing_without_a_word_beforehand():
    falls = 0
    for game, before, seat, action, after in every_step():
        was, now = before.match.state.quests[seat], after.match.state.quests[seat]
        fell = now.ending == "out_of_health" and now.encounters == was.encounters
        if fell and action["kind"] in ("finish", "flee"):
            about = told(game, before, seat, action).about
            assert {"fatal_may", "fatal_sure"} & {*about.get("costs", ()), *about.get("notes", ())}, about
            falls += 1
    assert falls >= 5


def test_a_fight_ends_as_finishing_said_it_would():
    seen = Counter()
    for game, before, seat, action, _ in every_step():
        state = before.match.state
        if action["kind"] != "finish" or state.quests[seat].encounter.stance != "fight":
            continue
        variant = told(game, before, seat, action).about["variant"].removesuffix("_bitten")
        quest = paid_at_random(game, state, seat, action, Dice.seeded(0))
        result = next(
            past for past in (*quest.earlier, quest.last) if past.number == state.quests[seat].encounters
        )
        possible = {"met": {"won"}, "spoilt": {"failed", None}, "short": {"failed", None}}
        assert result.encounter.result in possible.get(variant, {"won", "failed", None})
        seen[variant] += 1
    assert {"met", "spoilt", "shaky", "short"} <= set(seen)


def test_the_bite_in_the_view_is_what_closing_the_fan_does():
    bites = 0
    for game, before, seat, action, after in every_step():
        if action["kind"] != "finish" or (seat in after.prompts and after.prompts[seat].key == "downgrade"):
            continue
        bite = game.view(before.match.state, "spectator")["quests"][seat]["encounter"].get("bite")
        happened = Counter()
        for event in heard_by(seat, after.events):
            if event["kind"] in ("result", "met", "ended"):
                break
            happened["damage"] += event["damage"] if event["kind"] == "hurt" else 0
            happened["downgrades"] += event["kind"] == "turned" and event["variant"] == "downgrade"
        for name in ("damage", "downgrades"):
            span = bite[name] if bite else {"least": 0, "most": 0}
            assert span["least"] <= happened[name] <= span["most"]
        bites += bite is not None
    assert bites > 50


@pytest.mark.parametrize("language", ["en", "ja"])
def test_hearts_add_up_from_the_log_which_says_why_they_went(language):
    def line(key):
        """A pattern for the lines that a text makes."""
        text = re.escape(getattr(texts_of(CLASSIC)[f"event.{key}"], language))
        return re.compile(re.sub(r"\\\{(\w+)(:\w+)?\\\}", r"(?P<\1>.+?)", text))

    changes = {line("hearts"): -1, line("hearts.gained"): 1}
    dealt, new_encounter = line("hearts.dealt"), [line(key) for key in ("met", "met.exit", "met.maiden")]
    causes = [line(key) for key in ("owed", "owed.fail", "owed.flight", "owed.share")]
    losses = 0
    for seed in range(0, MATCHES, 2 if language == "en" else 5):
        hearts, explained = {}, set()
        steps = match(seed)
        for action, position in [({}, steps[0][1]), *((action, after) for *_, action, after in steps)]:
            for event in heard_by("spectator", position.events):
                text, seat = say(f"event.{event['kind']}", event, language), event["seat"]
                if found := dealt.fullmatch(text):
                    hearts[seat] = int(found["hearts"])
                elif any(cause.fullmatch(text) for cause in causes):
                    explained.add(seat)
                elif any(each.fullmatch(text) for each in new_encounter):
                    explained.discard(seat)
                for pattern, sign in changes.items():
                    if found := pattern.fullmatch(text):
                        hearts[seat] += sign * int(found["count"])
                        assert hearts[seat] == int(found["hearts"])
                        assert sign > 0 or seat in explained or action["kind"] == "downgrade", text
                        losses += sign < 0
            quests = game_of(seed).view(position.match.state, "spectator")["quests"]
            assert {seat: quest["hearts"] for seat, quest in quests.items()} == hearts
    assert losses > 20


def test_every_card_drawn_is_shown_in_some_fan():
    unseen = 0
    for game, _, seat, _, after in every_step():
        quest = game.view(after.match.state, seat)["quests"][seat]
        fans = [*quest.get("unseen", ()), *([quest["encounter"]] if "encounter" in quest else [])]
        shown = {each["card"] for met in fans for each in met["fan"]}
        events = [event for event in heard_by(seat, after.events) if event["seat"] == seat]
        assert {card for event in events if event["kind"] == "drew" for card in event["cards"]} <= shown
        unseen += "unseen" in quest and bool(quest.get("encounter", {}).get("fan"))
    assert unseen > 10


def test_the_bot_and_the_passing_move_avoid_a_sure_loss_while_there_is_another_choice():
    dilemmas = 0
    for game, before, seat, _, _ in every_step():
        state, bare = before.match.state, before.prompts[seat]
        if game.view(state, seat)["quests"][seat]["hearts"] > 1:
            continue
        prompt = game.forecast_prompt(state, seat, bare)
        lost = ("out_of_health", "time_up")
        fatal = [choice.do for choice in prompt.choices.values() if choice.about.get("ending") in lost]
        if 0 < len(fatal) < len(prompt.choices):
            dilemmas += 1
            assert game.advise(sight_of(game, state, seat, bare, []), Dice.seeded(0)) not in fatal
            assert game.passing_action(state, seat, bare) not in fatal
    assert dilemmas >= 10
