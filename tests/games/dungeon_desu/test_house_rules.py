"""Each house rule can be turned off alone, and the pack `as-written` turns off all."""

from functools import partial

import pytest
from msgspec.structs import astuple, replace

from fusefuda.conformance import check_mode
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.content.parts import HouseRules
from fusefuda.games.dungeon_desu.tools.tables import MANUAL
from fusefuda.library import builtin_games, texts_of
from tests.games.dungeon_desu.rich_match import RICH_OPTIONS, eagerly, enrich
from tests.games.dungeon_desu.table import CLASSIC, MASTER, Sitting, dungeon, trapped, with_levers

AS_WRITTEN = builtin_games(DungeonDesu)["as-written"]
on_and_off = pytest.mark.parametrize("on", [True, False])


def ruled(setting, on, **levers):
    return with_levers(house=HouseRules(**{setting: on}), **levers)


def test_a_pack_that_names_no_house_rule_has_all_and_as_written_has_none():
    assert all(astuple(HouseRules())) and not any(astuple(AS_WRITTEN.pack.rules.house))
    assert AS_WRITTEN.pack.texts()["rules.09.body"].en == "This pack has none."
    assert AS_WRITTEN.pack.name.en != CLASSIC.pack.name.en and AS_WRITTEN.pack.name.ja != CLASSIC.pack.name.ja


def test_the_manual_lists_every_house_rule():
    manual = MANUAL.read_text("utf-8")
    assert [name for name in HouseRules.__struct_fields__ if f"| `{name}` |" not in manual] == []


@pytest.mark.parametrize("setting", HouseRules.__struct_fields__)
def test_the_help_drops_a_house_rule_that_is_off(setting):
    on, off = (ruled(setting, on).pack.texts()["rules.09.body"] for on in (True, False))
    assert len(off.en) < len(on.en) and len(off.ja) < len(on.ja)


def test_the_summoning_note_names_a_cap_only_where_there_is_one():
    assert ["{cap}" in texts_of(game)["board.summon.note"].en for game in (CLASSIC, AS_WRITTEN)] == [
        True,
        False,
    ]


@on_and_off
def test_the_monster_cap(on):
    table = dungeon("O . s", turn="altar", mana=5, game=ruled("cap_monsters", on, monster_cap=1))
    assert ("summon" in table.choices) != on


@on_and_off
def test_a_hero_closes_a_portal(on):
    assert ("summon" in dungeon("O H", turn="altar", mana=5, game=ruled("close_portals", on)).choices) != on


@on_and_off
def test_the_cap_on_income(on):
    table = dungeon("s . s", turn="master", game=ruled("cap_income", on, mana_income_cap=1))
    table.move("slime#1", "a2")
    table.move("slime#2", "c2")
    assert table.mana == (1 if on else 2)


@on_and_off
def test_a_bomb_spares_the_legendary_sword(on):
    table = trapped("H ^", "bomb", wearing=["legendary_sword"], game=ruled("protect_legend", on))
    assert bool(table["hero"].cards) == on


@on_and_off
def test_broken_equipment_returns_to_the_deck_and_is_forecast_either_way(on):
    table = dungeon("H ^", hand=["pitfall"], game=ruled("return_broken_cards", on))
    table.wear("hero", "demon_sword")
    table.move("hero", "b1")
    assert table.results("spring:pitfall")["*"]["breaks"] == ["demon_sword"]
    table.do("spring", card="pitfall")
    assert ("demon_sword" in table.state.deck) == on


@on_and_off
def test_the_wait_after_a_reshuffle(on):
    game = ruled("delay_reshuffle", on, reshuffle_wait=3)
    table = dungeon(turn="master", supply={"returned_chips": 1}, game=game)
    table.do("reshuffle")
    table.next_turn()
    table.state = replace(table.state, supply=replace(table.state.supply, returned_chips=1))
    assert ("reshuffle" in table.choices) != on


@on_and_off
def test_the_reach_of_love_spark(on):
    table = dungeon("M s", game=ruled("limit_spark", on))
    table.set("mage", kind="lovely")
    table.wear("mage", "magical_rod")
    assert table.picks("skill:mage:love_spark") == ({1} if on else {1, 6})


@on_and_off
def test_the_boulders_line_crosses_the_trap(on):
    table = dungeon("H ^", hand=["boulder"], game=ruled("tie_boulder_to_trap", on))
    table.move("hero", "b1")
    assert ("a8" in table.picks("spring:boulder:east")) != on


@on_and_off
def test_standing_orders_roll_the_boulder_along_the_best_line_that_is_allowed(on):
    table = dungeon("H ^", hand=["boulder"], orders={}, game=ruled("tie_boulder_to_trap", on))
    table.move("hero", "b1")
    assert len(table.heard(kind="damaged")) == (2 if on else 3)


@on_and_off
def test_one_swap_and_none_near_a_hero(on):
    table = dungeon("H . *", turn="master", supply={"trap_chips": 1}, game=ruled("limit_swap", on))
    table.do("lay_chip", at="h1")
    assert ("c1" in table.picks("swap_chips", "second")) != on
    table.do("swap_chips", first="h1", second="h8")
    assert ("swap_chips" in table.choices) != on


@on_and_off
def test_no_chip_is_laid_beside_a_hero_or_far_from_the_entrance(on):
    game = ruled("limit_chips", on, chip_distance=8)
    table = dungeon(turn="master", supply={"trap_chips": 1}, game=game)
    assert {"a7", "l1"} & table.picks("lay_chip") == (set() if on else {"a7", "l1"})


@on_and_off
def test_a_chip_in_the_starting_area_is_illegal_or_else_the_heroes_start_around_it(on):
    table = Sitting(ruled("limit_chips", on), master=MASTER)
    start = table.view(MASTER)["draft"]["start_area"]
    at = next(at for at in start if at != table.state.dungeon.entrance)
    table.do("move_piece", from_=next(iter(table.state.chips)), to=at)
    assert ("ready" in table.choices) == (at in table.view(MASTER)["draft"]["chip_area"]) != on
    if not on:
        table.do("ready")
        assert at not in {*table.view()["start_area"], *table.picks("deploy:hero")}


def test_as_written_conforms_in_rich_matches():
    game = AS_WRITTEN
    start, policy = partial(enrich, game), partial(eagerly, game)
    coverage = check_mode(game, RICH_OPTIONS, matches=3, seed=0, every=80, start=start, policy=policy)
    assert coverage.reasons.total() == 3
