"""Moving, on both sides."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.games.dungeon_desu.squares import PLACE, SQUARE_AT
from tests.games.dungeon_desu.table import CLASSIC, MASTER, dungeon, with_levers


def test_a_whole_sides_dice_are_rolled_at_once():
    table = dungeon(turn="master")
    table.end_turn(dice=[1, 2, 5, 6])
    assert [table[name].steps for name in ("hero", "warrior", "mage", "priest")] == [1, 2, 5, 6]
    assert table.heard(kind="rolled")[0]["dice"] == (1, 2, 5, 6)


def test_the_warrior_moves_orthogonally_and_the_hero_and_the_mage_diagonally_too():
    units = CLASSIC.pack.units
    assert [units[name].moves for name in ("warrior", "hero", "mage")] == ["orthogonal", "all", "all"]


def test_a_unit_goes_up_to_its_roll_turning_freely():
    table = dungeon("W")
    assert table.picks("move:warrior") == {"b1", "c1", "d1", "a2", "b2", "c2", "a3", "b3", "a4"}


def test_a_diagonal_mover_keeps_to_the_diagonals():
    table = dungeon("x", x="goblin_mage", turn="master")
    table.set("goblin_mage#1", steps=2)
    assert table.picks("move:goblin_mage#1") == {"b2", "c1", "a3", "c3"}


def test_a_unit_passes_allies_but_ends_on_a_free_square():
    table = dungeon("W P . .", "# # # .")
    assert table.picks("move:warrior") == {"c1", "d1"}


def test_a_unit_passes_no_enemy_and_no_block():
    assert "move" not in dungeon("W s . .", "# # # .").orders("warrior")


def test_a_diagonal_step_rounds_one_block_but_does_not_slip_between_two():
    table = dungeon(". . . .", ". H # .", ". # . .")
    table.set("hero", steps=1)
    assert table.picks("move:hero") == {"a1", "b1", "c1", "a2", "a3"}


def test_the_move_event_holds_the_path():
    table = dungeon("W # .", ". . .")
    table.move("warrior", "c2")
    assert table.heard(kind="moved")[0]["path"] == ("a1", "a2", "b2", "c2")


def test_a_hero_may_walk_step_by_step_and_earns_one_gold_for_the_whole_move():
    table = dungeon("W")
    for square in ("b1", "b2", "c2"):
        table.move("warrior", square)
    assert table.party.gold == 1 and "move" not in table.orders("warrior")


def test_a_hero_moves_once_so_turning_to_another_unit_ends_the_move():
    table = dungeon("W . s", "H")
    table.move("warrior", "b1")
    table.move("hero", "a3")
    assert "move" not in table.orders("warrior") and "attack" in table.orders("warrior")


def test_a_teammates_move_does_not_end_ones_own():
    table = dungeon("W", "H", players=3)
    table.move("warrior", "b1")
    table.move("hero", "a3")
    assert "move" in table.orders("warrior")


def test_a_monster_moves_once_and_earns_one_mana():
    table = dungeon("s", turn="master")
    table.move("slime#1", "b1")
    assert table.mana == 1 and "move" not in table.orders("slime#1")


def test_a_unit_that_stays_earns_nothing():
    table = dungeon("W")
    table.end_turn()
    assert table.party.gold == 0


def test_the_pack_caps_what_moving_earns_in_a_turn():
    table = dungeon("s s", turn="master", game=with_levers(mana_income_cap=1))
    table.move("slime#1", "a2")
    table.move("slime#2", "b2")
    assert table.mana == 1


def test_the_master_is_a_unit_that_moves_and_attacks():
    table = dungeon("D . W", turn="master")
    table.move("master", "b1")
    table.attack("master", "warrior")
    assert table.lost("warrior") == table["master"].atk


def test_a_move_halts_at_a_chip_and_goes_on_with_the_steps_left():
    table = dungeon("W ^ . . .", "# # # # .")
    assert table.picks("move:warrior") == {"b1"}
    table.move("warrior", "b1")
    assert table.asked == {MASTER: "trap"}
    table.do("decline")
    assert table.picks("move:warrior") == {"a1", "c1", "d1"}


def test_a_move_named_by_its_end_goes_round_chips():
    table = dungeon("H ^ .", ". . .")
    table.move("hero", "c1")
    assert table.heard(kind="moved")[0]["path"] == ("a1", "b2", "c1") and "b1" in table.state.chips


def test_monsters_pass_over_chips_and_cannot_stop_on_one():
    table = dungeon("s ^ . .", "# # # .", turn="master")
    assert table.picks("move:slime#1") == {"c1", "d1"}
    table.move("slime#1", "d1")
    assert table.state.chips["b1"] == "trap" and not table.heard(kind="chip_turned")


@pytest.mark.parametrize(("to", "undoable"), [("a2", True), ("b1", False)])
def test_a_move_can_be_taken_back_unless_it_turns_up_a_chip(to, undoable):
    table = dungeon("W *")
    table.move("warrior", to)
    assert table.step.undoable == undoable


@settings(max_examples=60, deadline=None, derandomize=True)
@given(marks=st.lists(st.sampled_from("....#^s"), min_size=35, max_size=35), steps=st.integers(1, 6))
def test_the_reachable_squares_are_those_that_a_plain_search_finds(marks, steps):
    marks[17] = "H"
    table = dungeon(*(" ".join(marks[row : row + 7]) for row in range(0, 35, 7)))
    table.set("hero", steps=steps)
    drawn = {(index % 7, index // 7): mark for index, mark in enumerate(marks)}

    def is_open(x, y):
        return 0 <= x < 12 and 0 <= y < 8 and drawn.get((x, y)) != "#"

    found = {PLACE["d3"]}
    for _ in range(steps):
        found |= {
            (x + east, y + south)
            for x, y in found
            for east in (-1, 0, 1)
            for south in (-1, 0, 1)
            if SQUARE_AT[x, y] not in table.state.chips and is_open(x + east, y + south)
            if drawn.get((x + east, y + south)) != "s" and (is_open(x + east, y) or is_open(x, y + south))
        }
    taken = {unit.at for unit in table.state.units.values()}
    assert table.picks("move:hero") == {SQUARE_AT[place] for place in found} - taken


def test_a_step_out_and_back_earns_nothing_and_a_step_out_again_does():
    table = dungeon("H")
    table.move("hero", "b1")
    assert table.results("move:hero")["a1"] == {"gold": (-1, -1)}
    table.move("hero", "a1")
    assert table.party.gold == 0
    table.move("hero", "a2")
    assert table.party.gold == 1


def test_a_hero_whose_pay_is_spent_cannot_walk_back():
    table = dungeon("H")
    table.move("hero", "b1")
    table.do("buy", card="potion")
    assert "a1" not in table.picks("move:hero") and "a2" in table.picks("move:hero")
