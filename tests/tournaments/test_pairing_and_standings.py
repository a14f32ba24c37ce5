"""The pure rules of a tournament."""

import csv
import io
import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from fusefuda.engine import Refusal
from fusefuda.tournaments.rules import changes, views
from fusefuda.tournaments.rules.pairing import pair
from fusefuda.tournaments.rules.record import Table
from fusefuda.tournaments.rules.standings import standings
from tests.support.tournaments import ORGANISER, entered, played, with_newcomer


def meetings(tournament):
    return Counter(frozenset((each.first, each.second)) for each in tournament.tables())


def sides_of(tournament, player):
    return "".join(
        seat[1] for each in tournament.tables() for seat, who in each.seats.items() if who == player
    )


def fewest_repeats(players, met):
    """By trying every way to pair them."""
    if len(players) < 2:
        return 0
    one, *rest = players
    ways = [
        met[frozenset((one, other))] + fewest_repeats([p for p in rest if p != other], met) for other in rest
    ]
    return min(ways + [fewest_repeats(rest, met)] * (len(players) % 2))


@pytest.mark.parametrize("seed", range(20))
def test_nobody_meets_twice_while_that_can_be_avoided_whoever_comes_and_goes(seed):
    random = Random(seed)
    tournament = entered(random.randint(3, 7), last_round=9)
    for _ in range(8):
        if random.random() < 0.2 and len(tournament.active) < 9:
            tournament = with_newcomer(tournament)
        if random.random() < 0.2 and len(tournament.active) > 2:
            tournament = changes.remove(tournament, ORGANISER, random.choice(tournament.active))
        met, pairing = meetings(tournament), pair(tournament)
        assert sorted([*pairing.byes, *sum(pairing.pairs, ())]) == tournament.active
        assert len(pairing.byes) == len(tournament.active) % 2
        assert sum(met[frozenset(each)] for each in pairing.pairs) == fewest_repeats(tournament.active, met)
        tournament = played(tournament, random, pairing)


@pytest.mark.parametrize("seed", range(10))
def test_in_a_swiss_sides_alternate_and_byes_go_round(seed):
    tournament, random = entered(17 + seed, last_round=6), Random(seed)
    for _ in range(6):
        tournament = played(tournament, random)
    for player in tournament.active:
        sides = sides_of(tournament, player)
        assert "111" not in sides and "222" not in sides and abs(sides.count("1") - sides.count("2")) <= 2
    assert max(row.byes for row in standings(tournament)) <= 1
    assert tournament.phase == "over"


def test_winners_meet_winners_on_the_other_side_and_the_bye_goes_to_a_loser():
    tables = [Table(1, 2, "A", "first"), Table(3, 4, "B", "second"), Table(5, 6, "C", "first")]
    pairing = pair(changes.start(entered(9, last_round=3), [*tables, Table(7, 8, "D", "second")], [9]))
    winners = {1, 4, 5, 8, 9}
    assert sum((one in winners) != (other in winners) for one, other in pairing.pairs) == 1
    assert all(first not in (1, 3, 5, 7) and second % 2 for first, second in pairing.pairs)
    assert not winners & set(pairing.byes)


@pytest.mark.parametrize("players", [*range(2, 12), 32])
def test_a_round_robin_has_every_pair_once_in_the_fewest_rounds_with_even_sides(players):
    tournament, random = entered(players, "round_robin"), Random(players)
    planned = tournament.planned_rounds
    while tournament.phase != "over":
        tournament = played(tournament, random)
    assert len(tournament.rounds) == planned == players - 1 + players % 2
    assert meetings(tournament) == Counter(map(frozenset, combinations(tournament.active, 2)))
    for player in tournament.active:
        sides = sides_of(tournament, player)
        assert abs(sides.count("1") - sides.count("2")) <= 1 and "111" not in sides and "222" not in sides
    assert sum(row.points for row in standings(tournament)) == len(meetings(tournament))


@pytest.mark.parametrize("seed", range(10))
def test_a_round_robin_goes_on_until_a_late_arrival_has_met_all_who_stayed(seed):
    random = Random(seed)
    tournament = played(played(entered(5 + seed % 4, "round_robin"), random), random)
    tournament = changes.withdraw(with_newcomer(tournament), {f"profile {1 + seed % 5}"})
    while tournament.phase != "over":
        tournament = played(tournament, random)
    met = meetings(tournament)
    assert set(met.values()) == {1} and all(
        met[frozenset(each)] for each in combinations(tournament.active, 2)
    )


def test_those_who_are_level_share_a_rank():
    tables = [Table(1, 2, "A", "draw"), Table(3, 4, "B", "neither"), Table(5, 6, "C", "second_by_forfeit")]
    rows = standings(changes.start(entered(6), tables, []))
    assert [(row.rank, row.player, row.points) for row in rows] == [
        (1, 6, 1), (2, 1, 0.5), (2, 2, 0.5), (4, 5, 0), (5, 3, 0), (5, 4, 0),
    ]  # fmt: skip


@pytest.mark.parametrize(("system", "most"), [("swiss", 512), ("round_robin", 32)])
def test_an_event_takes_only_so_many(system, most):
    with pytest.raises(Refusal, match=f"all the {most} players"):
        with_newcomer(entered(most, system))


def test_in_the_spreadsheet_a_name_stays_text():
    plain = ["さくら", 'Ann, "the Bold"', "Player 2", "a;b"]
    risky = ["=1+1", "+1", "-1", "@SUM(A1)", "＝2+2", "007", "1e5", "May 5", "TRUE"]
    tournament = entered(0)
    for name in [*plain, *risky, "x;=1+1"]:
        tournament = with_newcomer(tournament, name)
    data = views.spreadsheet(tournament)
    assert data.startswith(b"\xef\xbb\xbf")
    names = [row["name"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]
    assert names == [*plain, *(f"'{name}" for name in risky), "x;'=1+1"]


def test_a_server_starts_without_the_matching_library():
    check = "import sys, fusefuda.app.serving; sys.exit(bool({'rustworkx', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
