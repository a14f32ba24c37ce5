"""What a run of matches adds up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import NormalDist, fmean, median

from msgspec import Struct

from fusefuda.simulation.match import MatchResult

_Z = NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    """`low` and `high` bound the 95% Wilson interval."""

    count: int
    rate: float
    low: float
    high: float


class Figure(Struct, frozen=True):
    """One line of a balance report: a measured rate, and the range that it should lie in."""

    name: str
    wins: Rate
    out_of: int
    target: tuple[float, float] | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and not self.target[0] <= self.wins.rate <= self.target[1]

    def __str__(self) -> str:
        wins = self.wins
        line = f"{self.name:<44}{wins.rate:>6.1%}  ({wins.low:.0%} to {wins.high:.0%}) of {self.out_of:<6}"
        if self.target is None:
            return line
        return f"{line}target {self.target[0]:.0%} to {self.target[1]:.0%}{'  MISSED' * self.missed}"


class Spread(Struct, frozen=True):
    min: int
    median: float
    mean: float
    p90: int
    max: int


class Tally(Struct, frozen=True):
    """How often a part of the game appeared in all, and in how many matches."""

    total: int
    matches: int


class Summary(Struct, frozen=True):
    """`wins` and `decisions` are by seat, then by side. `decisions["all"]` is the whole table's."""

    matches: int
    reasons: dict[str, int]
    wins: dict[str, Rate]
    turns: Spread | None
    decisions: dict[str, Spread]
    tallies: dict[str, Tally]
    fallbacks: int
    scores: dict[str, float] = {}
    """Each seat's mean, over the matches that gave it a score. So too `ranks`."""
    ranks: dict[str, float] = {}


def rate(count: int, out_of: int) -> Rate:
    share, pull = count / out_of, _Z**2 / out_of
    middle = (share + pull / 2) / (1 + pull)
    reach = _Z * sqrt(share * (1 - share) / out_of + pull / (4 * out_of)) / (1 + pull)
    return Rate(count, share, round(max(0.0, middle - reach), 4), round(min(1.0, middle + reach), 4))


def summarize(results: Sequence[MatchResult]) -> Summary:
    """Of one or more matches."""
    sides = sorted({side for result in results for side in result.sides.values()})
    parties = list(dict.fromkeys((*results[0].decisions, *sides)))
    totals: Counter[str] = Counter()
    appearances: Counter[str] = Counter()
    for result in results:
        totals.update(result.tally)
        appearances.update(name for name, count in result.tally.items() if count)
    turns = [result.tally["turns"] for result in results if "turns" in result.tally]
    decisions = {who: _spread([_decisions_of(who, result) for result in results]) for who in parties}
    return Summary(
        matches=len(results),
        reasons=dict(Counter(result.reason for result in results).most_common()),
        wins={who: rate(sum(result.won(who) for result in results), len(results)) for who in parties},
        turns=_spread(turns) if turns else None,
        decisions=decisions | {"all": _spread([sum(result.decisions.values()) for result in results])},
        tallies={name: Tally(totals[name], appearances[name]) for name in sorted(totals) if name != "turns"},
        fallbacks=sum(result.fallbacks for result in results),
        scores=_means(result.scores for result in results),
        ranks=_means(result.ranks for result in results),
    )


def _means(matches: Iterable[Mapping[str, float] | None]) -> dict[str, float]:
    figures: dict[str, list[float]] = {}
    for match in matches:
        for seat, figure in (match or {}).items():
            figures.setdefault(seat, []).append(figure)
    return {seat: round(fmean(figures[seat]), 4) for seat in sorted(figures, key=lambda s: (len(s), s))}


def _decisions_of(who: str, result: MatchResult) -> int:
    return sum(count for seat, count in result.decisions.items() if who in (seat, result.sides.get(seat)))


def _spread(values: list[int]) -> Spread:
    values.sort()
    return Spread(
        values[0], median(values), round(fmean(values), 2), values[len(values) * 9 // 10], values[-1]
    )
