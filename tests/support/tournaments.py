"""Tournaments played on paper, with no store and no rooms."""

from fusefuda.tournaments.rules import changes
from fusefuda.tournaments.rules.pairing import pair
from fusefuda.tournaments.rules.record import TOURNAMENT_FORMAT, Table, Terms, Tournament

ORGANISER = {"organiser"}


def entered(players, system="swiss", last_round=None):
    terms = Terms("Club night", "shell-game", {"players": 2}, "", (), system, 300)
    tournament = Tournament(TOURNAMENT_FORMAT, "AAAAAA", terms, "organiser", 0, last_round)
    for _ in range(players):
        tournament = with_newcomer(tournament)
    return tournament


def with_newcomer(tournament, name=None):
    number = len(tournament.entrants) + 1
    return changes.join(tournament, (), f"profile {number}", name or f"Player {number}")


def played(tournament, random, pairing=None):
    """After one more round, with results drawn at random."""
    pairs, byes = pairing or pair(tournament)
    results = ("first", "second") * 4 + ("draw",)
    tables = [Table(*each, f"T{at}", random.choice(results)) for at, each in enumerate(pairs)]
    return changes.open_round(changes.start(tournament, tables, byes), len(tournament.rounds) + 1, 1)
