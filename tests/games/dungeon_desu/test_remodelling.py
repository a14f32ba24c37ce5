"""Later blocks, laying and swapping chips, and the reshuffle."""

from collections import Counter

from msgspec.structs import replace

from fusefuda.engine import REVEALED, SPECTATOR
from tests.games.dungeon_desu.table import HEROES, MASTER, dungeon, with_levers


def test_a_spare_block_goes_on_an_empty_square():
    table = dungeon("s ^ O E W .", turn="master", supply={"blocks": 1})
    assert not table.picks("place_block") & {"a1", "b1", "c1", "d1", "e1"}
    table.do("place_block", at="f1")
    assert table.view()["dungeon"]["blocks"] == ["f1"] and "place_block" not in table.choices


def test_a_later_block_walls_nothing_in():
    squares = dungeon(". #", turn="master", supply={"blocks": 1}).picks("place_block")
    assert "a2" not in squares and "b2" in squares


def test_a_later_block_puts_no_chip_out_of_walking_distance_whatever_the_chip():
    game = with_levers(chip_distance=3)
    for row in ("E . . *", "E . . ^"):
        table = dungeon(
            row, "." if "*" in row else "*", game=game, turn="master", cores_destroyed=3, supply={"blocks": 1}
        )
        assert table.picks("place_block") & {"b1", "c1", "c2"} == {"c2"}


def test_a_trap_chip_is_laid_on_an_empty_square_not_beside_a_hero_and_all_see_it_laid():
    table = dungeon("W . . s O $", turn="master", supply={"trap_chips": 1})
    assert table.picks("lay_chip") & {"b1", "b2", "c1", "d1", "e1", "f1"} == {"c1"}
    table.do("lay_chip", at="c1")
    assert table.heard(HEROES) == [{"kind": "chip_laid", "at": "c1"}]
    assert (table.view(HEROES)["chips"]["c1"], table.view(MASTER)["chips"]["c1"]) == ("hidden", "trap")
    assert "lay_chip" not in table.choices


def test_a_chip_is_laid_within_walking_distance():
    game = with_levers(chip_distance=3)
    table = dungeon("E *", game=game, turn="master", cores_destroyed=3, supply={"trap_chips": 1})
    assert table.picks("lay_chip") & {"d1", "e1"} == {"d1"}


def test_a_chip_just_laid_can_be_swapped_and_not_one_byte_changes_for_the_others():
    table = dungeon("*", turn="master", supply={"trap_chips": 1})
    assert "swap_chips" not in table.choices
    table.do("lay_chip", at="f3")
    before = [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)]
    table.do("swap_chips", first="f3", second="a1")
    assert (table.state.chips["a1"], table.state.chips["f3"]) == ("trap", "core")
    assert [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)] == before
    assert not table.heard(HEROES) and not table.heard(SPECTATOR)


def test_there_is_one_swap_a_turn_and_a_chip_with_itself_does_not_use_it():
    table = dungeon("*", turn="master", supply={"trap_chips": 3})
    table.do("lay_chip", at="f3")
    table.do("swap_chips", first="f3", second="f3")
    table.do("swap_chips", first="f3", second="a1")
    table.do("lay_chip", at="g3")
    assert "swap_chips" not in table.choices
    table.next_turn()
    table.do("lay_chip", at="h3")
    assert table.picks("swap_chips", "first") == {"h3"}


def test_no_chip_within_two_squares_of_a_hero_is_swapped():
    table = dungeon("W . * $", turn="master", supply={"trap_chips": 2})
    table.do("lay_chip", at="c3")
    assert "swap_chips" not in table.choices
    table.do("lay_chip", at="f3")
    assert table.picks("swap_chips", "second") & {"c1", "c3", "d1"} == {"d1"}


def test_a_reshuffle_needs_a_returned_chip():
    table = dungeon("W ^", turn="master")
    assert "reshuffle" not in table.choices
    table.end_turn()
    table.move("warrior", "b1")
    table.do("decline")
    table.end_turn()
    assert "reshuffle" in table.choices and "lay_chip" not in table.choices


def test_a_reshuffle_lays_out_all_chips_and_the_returned_ones_and_nobody_knows_them():
    table = dungeon("$ ^ . W", turn="master", supply={"returned_chips": 2})
    table.do("reshuffle")
    assert Counter(table.view(REVEALED)["chips"].values()) == {"core": 4, "chest": 1, "trap": 3}
    assert (
        table.view(MASTER)["chips"]
        == table.view(HEROES)["chips"]
        == dict.fromkeys(table.state.chips, "hidden")
    )
    assert table.state.supply.returned_chips == 0 and not table.step.undoable


def test_a_reshuffle_uses_empty_squares_not_beside_a_hero_and_is_not_offered_if_they_run_short():
    def cramped(returned):
        rows = ("E O * .", "s . .", ".", ". W")
        supply = {"returned_chips": returned}
        return dungeon(
            *rows, game=with_levers(chip_distance=3), turn="master", cores_destroyed=3, supply=supply
        )

    assert "reshuffle" not in cramped(4).choices
    table = cramped(3)
    table.do("reshuffle")
    assert list(table.state.chips) == ["c1", "d1", "b2", "c2"]


def test_a_reshuffle_cannot_recur_for_three_turns():
    table = dungeon(turn="master", supply={"returned_chips": 1}, game=with_levers(reshuffle_wait=3))
    table.do("reshuffle")
    table.state = replace(table.state, supply=replace(table.state.supply, returned_chips=1))
    table.next_turn(3)
    assert "reshuffle" not in table.choices
    table.next_turn()
    assert "reshuffle" in table.choices


def test_after_a_reshuffle_the_master_knows_a_new_chip_and_can_follow_it_through_a_swap():
    table = dungeon(turn="master", supply={"returned_chips": 1, "trap_chips": 1})
    table.do("reshuffle")
    old, new = (
        next(iter(table.state.chips)),
        min(table.picks("lay_chip") & {"j1", "k1", "l1", "j2", "k2", "l2"}),
    )
    table.do("lay_chip", at=new)
    table.do("swap_chips", first=new, second=old)
    known = {at: chip for at, chip in table.view(MASTER)["chips"].items() if chip != "hidden"}
    assert known == {old: "trap"}
