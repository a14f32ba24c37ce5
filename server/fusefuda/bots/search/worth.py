"""What the end of a trial is worth to a seat."""

from math import inf
from typing import Final

from msgspec import Struct

from fusefuda.engine import Outcome, Seat

UNDECIDED: Final = 0.5


class Result(Struct, frozen=True):
    """`merit` is from 0 to 1, and counts only where there is no `score`."""

    merit: float
    score: float | None = None
    won: bool = False
    finished: bool = True


def result_of(outcome: Outcome, seat: Seat) -> Result:
    """A sole win is better than a shared one, that than nobody's, and that than another's."""
    won = seat in outcome.winners
    if won:
        merit = UNDECIDED + UNDECIDED / len(outcome.winners)
    elif not outcome.winners:
        merit = UNDECIDED
    elif outcome.ranks and seat in outcome.ranks:
        merit = UNDECIDED * (1 - outcome.ranks[seat] / (len(outcome.ranks) + 1))
    else:
        merit = 0.0
    return Result(merit, (outcome.scores or {}).get(seat), won)


class Scale:
    """Puts scores between 0 and 1, by the lowest and the highest that the search has met."""

    def __init__(self) -> None:
        self._low, self._high = inf, -inf

    def note(self, result: Result) -> None:
        if result.score is not None:
            self._low, self._high = min(self._low, result.score), max(self._high, result.score)

    def place(self, score: float) -> float:
        return (score - self._low) / (self._high - self._low) if self._high > self._low else UNDECIDED

    def worth(self, result: Result) -> float:
        return result.merit if result.score is None else self.place(result.score)


class Tally:
    """The results of one action. Scores are kept as they came, because the scale widens as trials go on."""

    __slots__ = ("_merits", "_scored", "_scores", "trials")

    def __init__(self) -> None:
        self.trials = self._scored = 0
        self._merits = self._scores = 0.0

    def add(self, result: Result) -> None:
        self.trials += 1
        if result.score is None:
            self._merits += result.merit
        else:
            self._scored += 1
            self._scores += result.score

    def mean(self, scale: Scale) -> float:
        scores = self._scored * scale.place(self._scores / self._scored) if self._scored else 0.0
        return (self._merits + scores) / self.trials
