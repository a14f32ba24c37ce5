"""Rock-paper-scissors, the options, and the hooks that rooms use around a match."""

import msgspec
import pytest

from fusefuda.engine import SPECTATOR, Outcome
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from tests.games.dungeon_desu.table import CLASSIC, GAME, Sitting


def throw(table, **shapes):
    for seat, shape in shapes.items():
        table.do("throw", by=seat, shape=shape)


@pytest.mark.parametrize(
    ("winning", "losing"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
)
def test_the_winner_of_the_throw_picks_a_side(winning, losing):
    table = Sitting()
    throw(table, p1=losing, p2=winning)
    assert table.asked == {"p2": "side"}


@pytest.mark.parametrize(("side", "other"), [("master", "heroes"), ("heroes", "master")])
def test_the_loser_gets_the_other_side(side, other):
    table = Sitting()
    throw(table, p1="rock", p2="scissors")
    table.do("side", side=side)
    assert [GAME.side(table.state, seat) for seat in ("p1", "p2")] == [side, other]


def test_a_throw_is_sealed_until_all_are_in():
    table = Sitting()
    throw(table, p1="rock")
    assert table.view("p1")["throws"] == {"p1": "rock"}
    assert table.view("p2")["throws"] == table.view(SPECTATOR)["throws"] == {"p1": "hidden"}
    assert not table.heard("p2") and not table.step.undoable
    throw(table, p2="paper")
    assert [event["shape"] for event in table.heard(kind="throw_shown")] == ["rock", "paper"]


@pytest.mark.parametrize("shapes", [("rock", "rock", "rock"), ("rock", "paper", "scissors")])
def test_a_tie_is_thrown_again(shapes):
    table = Sitting(players=3)
    throw(table, p1=shapes[0], p2=shapes[1], p3=shapes[2])
    assert table.heard(kind="throw_tied")
    assert table.asked == {"p1": "throw", "p2": "throw", "p3": "throw"}


def test_those_without_a_side_throw_again_until_there_is_a_master():
    table = Sitting(players=3)
    throw(table, p1="paper", p2="paper", p3="rock")
    assert table.asked == {"p1": "throw", "p2": "throw"}
    throw(table, p1="rock", p2="scissors")
    table.do("side", side="heroes")
    assert table.asked == {"p2": "throw", "p3": "throw"}
    throw(table, p2="rock", p3="scissors")
    table.do("side", side="heroes")
    assert table.view()["sides"] == {"p1": "heroes", "p2": "heroes", "p3": "master"}


def test_the_fifth_tie_in_a_row_is_settled_by_lot():
    table = Sitting()
    for _ in range(5):
        assert table.asked == {"p1": "throw", "p2": "throw"}
        throw(table, p1="rock", p2="rock")
    assert table.asked == {table.heard(kind="lots_drawn")[0]["seat"]: "side"}


def test_an_option_fixes_the_masters_seat():
    assert Sitting(players=4, master="p3").asked == {"p3": "build"}


@pytest.mark.parametrize(
    "options",
    [{"players": 1}, {"players": 6}, {"sheets": 5}, {"turn_limit": 100}, {"master": "p3"}, {"master": "me"}],
)
def test_an_option_out_of_range_is_refused(options):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(options, DungeonOptions)


def test_the_turn_limit_is_the_packs_unless_the_room_sets_one():
    assert Sitting(CLASSIC, sheets=4).view()["turn_limit"] == CLASSIC.pack.sizes["4"].turn_limit
    assert Sitting(turn_limit=7).view()["turn_limit"] == 7


@pytest.mark.parametrize(
    ("wishes", "master"),
    [
        ({"p2": "master"}, "p2"),
        ({"p1": "heroes"}, "p2"),
        ({"p1": "master", "p2": "heroes"}, "p1"),
        ({}, "throw"),
    ],
)
def test_wishes_for_sides_become_the_masters_seat(wishes, master):
    assert GAME.assign_sides(DungeonOptions(), wishes).master == master


@pytest.mark.parametrize("players", [2, 3, 5])
def test_passing_alone_plays_a_match_to_its_end(players):
    table = Sitting(players=players, turn_limit=2)
    for _ in range(100):
        for seat, prompt in list(table.prompts.items())[:1]:
            table.do(by=seat, **GAME.passing_action(table.state, seat, prompt))
    assert table.outcome.reason == "time_up"


def test_resigning_during_the_throw_gives_a_lone_opponent_the_win():
    table = Sitting()
    table.resign("p1")
    assert table.outcome == Outcome(("p2",), "resigned")


def test_the_others_throw_on_when_one_of_three_resigns():
    table = Sitting(players=3)
    throw(table, p1="rock", p2="paper")
    table.resign("p3")
    assert table.asked == {"p2": "side"}
    table.do("side", side="master")
    assert table.view()["sides"] == {"p1": "heroes", "p2": "master"}


def test_the_contest_starts_over_when_its_winner_resigns():
    table = Sitting(players=3)
    throw(table, p1="paper", p2="rock", p3="rock")
    table.resign("p1")
    assert table.asked == {"p2": "throw", "p3": "throw"}
