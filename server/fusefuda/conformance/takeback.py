"""A takeback restores the state, and lets nobody roll again, peek, or notice a secret action."""

from fusefuda.conformance.trial import Fault, Transition, Trial, encode, require_same
from fusefuda.engine.referee import TakebackMove


def check_takeback(trial: Trial, transition: Transition) -> None:
    before, after, seat = transition.before, transition.after, transition.move.seat
    if after.match.undo_seat is None:
        return
    trial.coverage.checks["takeback"] += 1
    if after.match.undo_seat != seat or after.match.draws != before.match.draws:
        raise Fault("takeback", "it is offered after a roll, or to a seat that did not act")
    undone = trial.referee.play(after, TakebackMove(seat))
    require_same(
        "takeback", "the state is not restored", encode(before.match.state), encode(undone.match.state)
    )
    for viewer in trial.viewers:
        if (
            viewer != seat
            and trial.unnoticed(before, after, viewer)
            and not trial.unnoticed(after, undone, viewer)
        ):
            raise Fault("takeback", f"{viewer} did not see the action, but is told of its undoing")
    for viewer in dict.fromkeys((seat, trial.dice.choice(trial.viewers))):
        result = trial.try_move(trial.with_state(before, trial.scrambled(before, viewer)), transition.move)
        if result is not None:
            what = f"an undoable action lets {viewer} learn a secret"
            require_same("takeback", what, trial.shown(after, viewer), trial.shown(result, viewer))
            require_same("takeback", what, trial.heard(after, viewer), trial.heard(result, viewer))
            if viewer == seat and result.match.undo_seat != seat:
                raise Fault("takeback", f"whether {seat} may take the action back depends on a secret")


def check_takeback_kept(trial: Trial, transition: Transition) -> None:
    """Another seat's action may cancel a takeback only if the seat that loses it can see that action."""
    loser = transition.before.match.undo_seat
    if (
        loser is not None
        and loser != transition.move.seat
        and trial.unnoticed(transition.before, transition.after, loser)
    ):
        raise Fault(
            "takeback",
            f"{loser} loses a takeback to {transition.move.seat}'s secret action, which tells of it",
        )
