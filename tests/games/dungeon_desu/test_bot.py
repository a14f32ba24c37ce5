"""What the bots do with a position. That they are blind to secrets is the conformance harness's to show."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.bots import sight_of
from fusefuda.engine import Choice, Dice, Prompt, Sight
from fusefuda.games.dungeon_desu.bot import search
from tests.games.dungeon_desu.hall import building
from tests.games.dungeon_desu.rich_match import rich_steps
from tests.games.dungeon_desu.table import GAME, HEROES, MASTER, Sitting, dungeon, with_levers

LEVELS = {
    "normal": lambda sight, dice: GAME.advise(sight, dice),
    "hard": lambda sight, dice: GAME.ponder(sight, dice, 600),
}
either_level = pytest.mark.parametrize("level", LEVELS)


def sight(table):
    seat, prompt = next(iter(table.prompts.items()))
    return sight_of(table.game, table.state, seat, prompt, [])


def play_turn(table, level="normal"):
    """The bot's actions until the phase changes or the other side is asked."""
    seats, actions = list(table.prompts), []
    while list(table.prompts) == seats and len(actions) < 80:
        actions.append(LEVELS[level](sight(table), Dice.seeded(len(actions))))
        table.do(**actions[-1])
    assert len(actions) < 80
    return actions


def check_imagined(state):
    for seat, prompt in GAME.prompts(state).items():
        seen = sight_of(GAME, state, seat, prompt, [])
        imagined = GAME.imagine(seen, Dice.seeded(seat))
        GAME.audit(imagined)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(GAME.view(imagined, seat))) == seen.view
        assert GAME.prompts(imagined)[seat] == prompt


@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_an_imagined_state_is_sound_and_gives_the_same_view_and_prompt(seed):
    for _, step in rich_steps(GAME, seed):
        check_imagined(step.state)


def test_the_set_up_can_be_imagined_too():
    table = Sitting(players=3)
    while table.state.phase != "master":
        check_imagined(table.state)
        table.do(by=sight(table).seat, **sight(table).prompt.random_action(table.dice))


def test_the_heroes_imagine_the_cores_in_different_places():
    seen = sight(dungeon("W . ^ ^ $ $"))
    assert len({tuple(GAME.imagine(seen, Dice.seeded(seed)).chips.values()) for seed in range(6)}) > 1


@either_level
def test_the_heroes_explore(level):
    table = dungeon("H . *", ".", "W")
    play_turn(table, level)
    assert "c1" not in table.state.chips


@either_level
def test_the_heroes_finish_off_the_master(level):
    table = dungeon("W . . D")
    table.set("master", hp=20)
    play_turn(table, level)
    assert table.outcome.reason == "master_slain"


def test_the_heroes_buy_a_potion_for_the_wounded():
    table = dungeon()
    table.set("mage", hp=20)
    table.give(gold=1)
    assert play_turn(table)[:2] == [
        {"kind": "buy", "card": "potion"},
        {"kind": "use", "card": "potion", "target": "mage"},
    ]


def test_the_heroes_craft_equip_and_take_a_job():
    table = dungeon()
    table.give(materials=["golem_eye", "edgy_eyepatch"])
    play_turn(table)
    assert table["mage"].kind == "lovely"


def test_the_master_hides_the_cores_deep():
    table = building(cores=["d1", "a4", "c2", "b3"], traps=["k8", "j8", "k7", "l7"])
    play_turn(table)
    cores = {at for at, chip in table.state.chips.items() if chip == "core"}
    assert table.asked == {HEROES: "deploy"} and not cores & {"d1", "a4", "c2", "b3"}


def test_the_master_sometimes_swaps_a_core_away_and_sometimes_only_pretends_to():
    swapped = set()
    for turn in range(1, 15):
        table = dungeon("W . . . *", turn="master", cores_destroyed=3, supply={"trap_chips": 1})
        table.kill("hero", "mage", "priest")
        table.state = msgspec.structs.replace(table.state, turn=turn)
        kinds = [action["kind"] for action in play_turn(table)]
        assert "lay_chip" in kinds
        swapped.add("swap_chips" in kinds)
    assert swapped == {True, False}


def test_the_master_buys_traps_for_an_empty_hand():
    table = dungeon(turn="master", mana=6)
    play_turn(table)
    assert {GAME.pack.cards[card].type for card in table.state.secrets.hand} == {"trap"}


@pytest.mark.parametrize(("below", "answer"), [(".", "decline"), ("H M P", "spring")])
def test_the_master_keeps_a_bomb_that_would_hurt_him_more_than_them(below, answer):
    table = dungeon("W ^ D", below, hand=["bomb"])
    table.move("warrior", "b1")
    assert table.asked == {MASTER: "trap"} and GAME.advise(sight(table), table.dice)["kind"] == answer


@either_level
def test_a_monster_goes_for_the_kill(level):
    table = dungeon("W . x . M", x="orc", turn="master")
    table.set("mage", hp=5)
    play_turn(table, level)
    assert table["mage"].hp == 0


@pytest.mark.parametrize("steps", [0, 5, 40, 600])
def test_the_search_keeps_to_its_budget(steps, monkeypatch):
    applied, apply_action = [], search.apply_action
    monkeypatch.setattr(search, "apply_action", lambda *step: applied.append(step) or apply_action(*step))
    table = dungeon("W ^ s", "^ H $", "M s ^", hand=["bomb"])
    assert sight(table).prompt.offered(GAME.ponder(sight(table), table.dice, steps))
    assert len(applied) <= steps and (applied or steps < 8)


def test_the_heroes_buy_what_a_job_still_lacks():
    table = dungeon(game=with_levers(material_prices={"golem_eye": 7}))
    table.give(gold=7, materials=["edgy_eyepatch"])
    for _ in range(4):
        table.do(**table.game.advise(sight(table), table.dice))
    assert table["mage"].kind == "lovely"


@pytest.mark.parametrize(("loot", "buys"), [(["golem_rock"], True), ([], False)])
def test_heroes_with_no_job_to_save_for_buy_what_turns_their_loot_into_equipment(loot, buys):
    table = dungeon(game=with_levers(material_prices={"poison_fluid": 5}))
    table.give(gold=5, materials=loot)
    first = table.game.advise(sight(table), table.dice)
    assert (first == {"kind": "buy_material", "material": "poison_fluid"}) == buys
    table.do(**first)
    second = table.game.advise(sight(table), table.dice)
    assert (second == {"kind": "craft", "recipe": "poison_guard"}) == buys


@pytest.mark.parametrize(
    ("row", "traps_found", "kind"),
    [("H W E M P", 0, "pray"), ("H W E M . . . P", 0, "summon"), ("H W E M P", 1, "summon")],
)
def test_the_master_saves_his_mana_until_the_party_sets_out(row, traps_found, kind):
    table = dungeon(row, ".", ".", ".", "O", turn="altar", mana=30, supply={"returned_chips": traps_found})
    assert GAME.advise(sight(table), table.dice)["kind"] == kind


@pytest.mark.parametrize(("turns_left", "kind"), [(1, "summon"), (0, "pray")])
def test_the_master_summons_no_monster_that_would_never_act(turns_left, kind):
    table = dungeon("O", turn="master", mana=30)
    table.state = msgspec.structs.replace(table.state, turn=table.state.turn_limit - turns_left, altar="open")
    assert GAME.advise(sight(table), table.dice)["kind"] == kind


def test_the_master_does_not_walk_into_the_party_for_a_blow():
    table = dungeon("H W . . . D", "M P", turn="master")
    table.set("master", hp=100)
    assert not {"attack", "skill"} & {action["kind"] for action in play_turn(table)}


def test_the_hint_to_keep_the_line_up_does_not_claim_to_be_random():
    choices = {"ready": Choice({"kind": "ready"}), "claim": Choice({"kind": "claim"})}
    advice = GAME.advise_with_reason(Sight("p2", {}, Prompt("deploy", choices)), Dice.seeded(0))
    assert advice == ({"kind": "ready"}, {"kind": "line_up_kept"})
