"""Points, tie-breaks and ranks."""

from collections import Counter, defaultdict
from typing import Final

from fusefuda.tournaments.rules.record import Tournament
from fusefuda_protocol.tournaments import TableResult, TournamentStanding

_POINTS: Final[dict[TableResult, tuple[float, float]]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "first_by_forfeit": (1, 0),
    "second_by_forfeit": (0, 1),
    "neither": (0, 0),
}


def standings(tournament: Tournament) -> list[TournamentStanding]:
    """The best first. Those who are level on points and on both tie-breaks share a rank."""
    games: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for table in tournament.tables():
        if table.result:
            first, second = _POINTS[table.result]
            games[table.first].append((table.second, first))
            games[table.second].append((table.first, second))
    byes = Counter(player for each in tournament.rounds for player in each.byes)
    # In a round robin a bye is only a rest: everyone still meets everyone.
    for_a_bye = 1.0 if tournament.terms.system == "swiss" else 0.0
    players = range(1, len(tournament.entrants) + 1)
    points = {player: for_a_bye * byes[player] + sum(won for _, won in games[player]) for player in players}
    merits = {
        player: (
            points[player],
            float(sum(points[other] for other, _ in games[player])),
            float(sum(points[other] * won for other, won in games[player])),
        )
        for player in players
    }
    ranks: dict[tuple[float, float, float], int] = {}
    rows = []
    for place, player in enumerate(sorted(players, key=merits.__getitem__, reverse=True), 1):
        entrant, merit = tournament.entrant(player), merits[player]
        scored = [won for _, won in games[player]]
        record = scored.count(1), scored.count(0.5), scored.count(0), byes[player]
        rank = ranks.setdefault(merit, place)
        rows.append(TournamentStanding(rank, player, entrant.name, entrant.status, *merit, *record))
    return rows
