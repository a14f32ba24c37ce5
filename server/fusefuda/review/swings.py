"""Whether luck or a choice moved the graph."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final

from fusefuda.engine import AnyGame, Dice, Seat
from fusefuda.engine.referee import ActMove, Move
from fusefuda.review.playouts import Chances, chances_at
from fusefuda_protocol.review import ReviewSwing

_LEAST_SWING: Final = 0.1
_REDRAWS: Final = 12
_PLAYOUTS_A_REDRAW: Final = 4


def swing_of(
    game: AnyGame, state: Any, move: Move, step: int, before: Chances, after: Chances
) -> ReviewSwing | None:
    """The choice's part is what the move brings on average. What the dice and the secrets added is luck."""
    change = {seat: round(after[seat] - before[seat], 3) for seat in before}
    most_moved = max(change, key=lambda seat: abs(change[seat]))
    if abs(change[most_moved]) < _LEAST_SWING:
        return None
    chosen = change[most_moved]
    if isinstance(move, ActMove):
        seats = [most_moved, *(seat for seat in before if seat != most_moved)]
        chosen = _usual_change(game, state, move, seats, before[most_moved])
    lucky = abs(change[most_moved] - chosen) > abs(chosen)
    return ReviewSwing(step, move.seat, "luck" if lucky else "choice", change)


def _usual_change(game: AnyGame, state: Any, move: ActMove, seats: Sequence[Seat], before: float) -> float:
    """For the first of `seats`, over other dice and other secrets than those that the mover met."""
    afterwards = []
    for number in range(_REDRAWS):
        dice = Dice.seeded(f"swing/{number}")
        other = game.apply(game.scramble(state, move.seat, dice), move.seat, move.action, dice).state
        afterwards.append(chances_at(game, other, seats, _PLAYOUTS_A_REDRAW)[seats[0]])
    return fmean(afterwards) - before
