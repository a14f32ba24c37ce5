"""Set-up by the master: the dealt dungeon, the editor, and what makes a draft illegal."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.engine import SPECTATOR, Dice
from tests.games.dungeon_desu.hall import building
from tests.games.dungeon_desu.table import CLASSIC, HEROES, MASTER, Sitting, with_levers


def problems(table):
    found = table.view(MASTER)["draft"]["problems"]
    assert ("ready" in table.choices) == (not found)
    assert list(table.prompts[MASTER].about["problems"]) == list(found)
    return found


@settings(max_examples=30, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), sheets=st.sampled_from([4, 6]))
def test_the_master_is_dealt_a_legal_dungeon(seed, sheets):
    table = Sitting(CLASSIC, seed, master=MASTER, sheets=sheets)
    view, chips = table.view(MASTER), Counter(table.state.chips.values())
    assert not problems(table)
    assert len(view["dungeon"]["sheets"]) == len(view["dungeon"]["portals"]) == sheets
    assert (chips["core"], chips["chest"]) == (4, CLASSIC.pack.sizes[str(sheets)].chests)


def test_the_master_can_ask_for_another():
    table = Sitting(master=MASTER)
    before = table.state.dungeon
    table.do("new_dungeon")
    assert table.state.dungeon != before and not problems(table)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_the_others_see_nothing_of_any_edit(seed):
    table, dice = Sitting(master=MASTER, seed=seed), Dice.seeded(seed)
    before = [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)]
    assert "dungeon" not in table.view(HEROES) and table.view(HEROES)["chips"] == {}
    for _ in range(15):
        choice = dice.choice([each for name, each in table.choices.items() if name != "ready"])
        table.do(**choice.do, **{field: dice.choice(values) for field, values in choice.pick.items()})
        assert [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)] == before
        assert not table.heard(HEROES)


def test_there_are_twelve_blocks():
    table = building(blocks=[f"{column}7" for column in "abcdefghijk"])
    table.do("place", piece="block", at="j2")
    assert "place:block" not in table.choices and table.view(MASTER)["draft"]["stock"]["block"] == 0


def test_unused_blocks_and_trap_chips_are_kept_for_later():
    table = building(blocks=["f6", "g7"])
    table.do("ready")
    assert (table.state.supply.blocks, table.state.supply.trap_chips) == (10, 9)


def test_a_square_takes_one_piece():
    assert not building().picks("place:block") & {"a1", "l8", "d4", "e1", "e2", "e3"}


def test_walling_in_is_forbidden_even_where_a_diagonal_gap_is_left():
    table = building(blocks=["a7"])
    table.do("place", piece="block", at="b8")
    assert problems(table) == {"walled_in": ["a8"]}
    table.do("remove", at="a7")
    assert not problems(table)


def test_a_sheet_can_only_be_laid_along_two_squares_of_another_without_overlap():
    corners = building().picks("move_sheet:6")
    assert {"m1", "m3", "k5", "g9"} <= corners
    assert not {"m4", "l5", "h9", "h5", "q1"} & corners


def test_a_sheet_takes_its_pieces_with_it():
    table = building()
    table.do("move_sheet", sheet=6, corner="m1")
    assert table["master"].at == "p4" and "p1" in table.state.dungeon.portals and not problems(table)


def test_the_sheets_must_form_one_map():
    table = building()
    table.do("move_sheet", sheet=6, corner="m1")
    table.do("move_sheet", sheet=3, corner="a9")
    assert list(problems(table)) == ["sheets_apart"] and "m1" in problems(table)["sheets_apart"]


def test_each_sheet_has_one_portal():
    table = building()
    table.do("place", piece="portal", at="c3")
    assert "d4" not in table.state.dungeon.portals and not problems(table)
    table.do("move_piece", from_="c3", to="f4")
    assert list(problems(table)) == ["portals"]


def test_all_cores_and_chests_must_be_placed_but_no_trap():
    table = building()
    table.do("remove", at="e3")
    assert not problems(table)
    table.do("clear")
    assert list(problems(table)) == ["cores_missing", "chests_missing"]
    assert table.view(MASTER)["draft"]["stock"] == {"block": 12, "trap": 10, "chest": 4, "core": 4}


def test_no_chip_lies_within_two_steps_of_the_entrance():
    table = building()
    table.do("place", piece="trap", at="d1")
    assert not problems(table)
    table.do("place", piece="trap", at="b2")
    assert problems(table) == {"chip_at_start": ["b2"]}


@pytest.mark.parametrize("chip", ["e1", "e2", "e3"])
def test_every_chip_keeps_to_the_cores_walking_distance(chip):
    table = building(with_levers(chip_distance=9))
    table.do("move_piece", from_=chip, to="j1")
    assert not problems(table) and "k1" not in table.view(MASTER)["draft"]["chip_area"]
    table.do("move_piece", from_="j1", to="k1")
    assert problems(table) == {"chip_too_far": ["k1"]}


def test_there_must_be_room_for_four_heroes():
    table = building(blocks=["b1"])
    assert not problems(table)
    table.do("place", piece="block", at="b2")
    assert problems(table) == {"no_room": ["a1"]}


def test_the_master_and_the_entrance_can_be_moved():
    table = building()
    table.do("place", piece="master", at="k2")
    table.do("place", piece="entrance", at="a8")
    assert (table["master"].at, table.state.dungeon.entrance) == ("k2", "a8")


def test_two_chips_can_be_swapped_and_a_chip_with_itself_does_nothing():
    table = building()
    table.do("swap_chips", first="e1", second="e3")
    assert (table.view(MASTER)["chips"]["e1"], table.view(MASTER)["chips"]["e3"]) == ("trap", "core")
    before = table.state
    table.do("swap_chips", first="e1", second="e1")
    assert table.state == before


def test_the_master_starts_with_three_mana_two_poison_arrows_and_a_pitfall():
    table = Sitting(CLASSIC, master=MASTER)
    table.do("ready")
    secrets = table.view(MASTER)["secrets"]
    assert (secrets["mana"], secrets["hand"]) == (3, {"poison_arrow": 2, "pitfall": 1})
    assert set(table.view(HEROES)["chips"].values()) == {"hidden"}
