"""Who meets whom in the next round, and on which side. It is a maximum-weight matching."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Final, NamedTuple

from fusefuda.tournaments.rules.record import Tournament
from fusefuda.tournaments.rules.standings import standings

_BYE: Final = 0
"""Stands in for an opponent when the number of players is odd."""

# What a Swiss pair costs. Each outweighs all that the later ones can add up to over a whole round.
_MEETING_AGAIN: Final = 10**18
_ANOTHER_BYE: Final = 10**14
_LOPSIDED: Final = 10**10
_GAP_IN_POINTS: Final = 10**3
_SAME_SIDE_AGAIN: Final = 1

_Edge = tuple[int, int, int]


class Pairing(NamedTuple):
    """Each pair has its first player first, and the leaders have the first table."""

    pairs: list[tuple[int, int]]
    byes: list[int]


class _Due(NamedTuple):
    """The more a player is due to be first, the greater this is. Both are negative if she is due second."""

    by_count: int
    by_last_rounds: int

    @property
    def side(self) -> int:
        lean = self.by_count or self.by_last_rounds
        return (lean > 0) - (lean < 0)

    @property
    def urgent(self) -> bool:
        return abs(self.by_count) >= 2 or self.by_last_rounds * self.side >= 3


def pair_in_worker(_game: object, tournament: Tournament) -> Pairing:
    """A pool's job. It is here so that a new worker, which is short of time, need not import the rooms."""
    return pair(tournament)


def pair(tournament: Tournament) -> Pairing:
    met = Counter(
        (min(each.first, each.second), max(each.first, each.second)) for each in tournament.tables()
    )
    due, rows = _sides_due(tournament), standings(tournament)
    if tournament.terms.system == "swiss":
        circle = set()
        halves = {row.player: int(2 * row.points) for row in rows}
        edges = _swiss_edges(tournament, met, due, halves)
    else:
        circle = _circle(tournament)
        # A pair of the circle outweighs two others, so those who came late or were left over break none up.
        edges = [
            (one, other, 3 if {(one, other), (other, one)} & circle else 1)
            for one, other in combinations(tournament.active, 2)
            if (one, other) not in met
        ]
    place = {row.player: at for at, row in enumerate(rows)}

    def sided(one: int, other: int) -> tuple[int, int]:
        if {(one, other), (other, one)} & circle:
            return (one, other) if (one, other) in circle else (other, one)
        first, second = sorted((one, other), key=lambda player: (due[player], -place[player]), reverse=True)
        return first, second

    matched = _best_matching(len(tournament.entrants), edges, everyone=tournament.terms.system == "swiss")
    pairs = [sided(*each) for each in matched if _BYE not in each]
    pairs.sort(key=lambda each: min(place[player] for player in each))
    seated = {player for each in pairs for player in each}
    return Pairing(pairs, [player for player in tournament.active if player not in seated])


def _swiss_edges(
    tournament: Tournament, met: Counter[tuple[int, int]], due: dict[int, _Due], halves: dict[int, int]
) -> list[_Edge]:
    active = tournament.active
    side = {player: due[player].side for player in active}
    urgent = {player for player in active if due[player].urgent}
    costs = []
    for one, other in combinations(active, 2):
        cost = _MEETING_AGAIN * met.get((one, other), 0) + _GAP_IN_POINTS * (halves[one] - halves[other]) ** 2
        if side[one] and side[one] == side[other]:
            cost += _LOPSIDED if one in urgent and other in urgent else _SAME_SIDE_AGAIN
        costs.append((one, other, cost))
    if len(active) % 2:
        byes = Counter(player for each in tournament.rounds for player in each.byes)
        # The bye is an opponent who stands below the last player.
        below = min(halves[player] for player in active) - 2
        costs += [
            (_BYE, player, _ANOTHER_BYE * byes[player] + _GAP_IN_POINTS * (halves[player] - below) ** 2)
            for player in active
        ]
    ceiling = 1 + max(cost for _, _, cost in costs)
    return [(one, other, ceiling - cost) for one, other, cost in costs]


def _circle(tournament: Tournament) -> set[tuple[int, int]]:
    """This round's pairs, first player first, if those who began the round robin all stayed."""
    players = tournament.active
    if tournament.rounds:
        opening = tournament.rounds[0]
        players = sorted(
            [*opening.byes, *(each for table in opening.tables for each in table.seats.values())]
        )
    players = players + [_BYE] * (len(players) % 2)
    turning, fixed = players[:-1], players[-1]
    count, played = len(turning), len(tournament.rounds)
    pairs = set()
    for at, player in enumerate(turning if played < count else ()):
        across = (played - at) % count
        if across == at:
            pairs.add((player, fixed) if 2 * at < count else (fixed, player))
        elif at < across:
            pairs.add((player, turning[across]) if (at + across) % 2 else (turning[across], player))
    return pairs


def _sides_due(tournament: Tournament) -> dict[int, _Due]:
    had: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
    for table in tournament.tables():
        had[table.first].append(-1)
        had[table.second].append(1)
    return {each: _Due(sum(had[each]), 2 * had[each][-1] + had[each][-2]) for each in tournament.active}


def _best_matching(entrants: int, edges: list[_Edge], everyone: bool) -> set[tuple[int, int]]:
    # Only the process that pairs a round pays for this import.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(entrants + 1))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=everyone, weight_fn=int)
