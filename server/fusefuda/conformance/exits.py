"""A seat may resign or run out of time at any point, and the match goes on or ends."""

from typing import Final

from fusefuda.conformance.legality import check_sound
from fusefuda.conformance.texts import TextCheck
from fusefuda.conformance.trial import Fault, Trial
from fusefuda.engine import Seat
from fusefuda.engine.referee import ActMove, Position, ResignMove

MAX_PASSES: Final = 3000
ACTIONS_AFTER_RESIGNING: Final = 3


def check_resigning(trial: Trial, position: Position, texts: TextCheck) -> None:
    """The seats resign one by one, with a little play in between."""
    for seat in trial.dice.shuffled(trial.table.seats):
        if position.outcome is None and seat not in position.match.resigned:
            try:
                position = trial.referee.play(position, ResignMove(seat))
                for _ in range(ACTIONS_AFTER_RESIGNING):
                    check_sound(trial, position)
                    texts.note(position)
                    if position.outcome is not None:
                        break
                    position = trial.referee.play(position, trial.random_move(position))
                trial.shown(position, seat)
            except Exception as error:
                raise Fault("resign", f"after {seat} resigned: {error!r}") from error
    if position.outcome is None:
        raise Fault("resign", "every seat has resigned, and there is no outcome")


def check_passing(trial: Trial, position: Position, seat: Seat, *, to_the_end: bool) -> None:
    """The passing action is legal and, repeated, ends the seat's turn."""
    for _ in range(MAX_PASSES):
        prompt = position.prompts.get(seat)
        if prompt is None:
            return
        action = trial.game.passing_action(position.match.state, seat, prompt)
        if prompt.offered(action) is None:
            raise Fault("passing", f"{action} is not offered by {prompt.key!r}")
        if not to_the_end:
            return
        position = trial.referee.play(position, ActMove(seat, action))
    raise Fault("passing", f"{seat} is still asked after {MAX_PASSES} passing actions")
