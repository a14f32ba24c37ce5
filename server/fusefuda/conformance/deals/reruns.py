"""Plays one step again, with other dice or from other secrets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import to_builtins

from fusefuda.conformance.deals.parts import Place, facts_in
from fusefuda.conformance.deals.rigged import RiggedDice, SortingDice, Tape
from fusefuda.conformance.trial import Trial
from fusefuda.engine import Dice, Viewer, heard_by
from fusefuda.engine.referee import ActMove, Match, Position, ResignMove


@dataclass
class Rerun:
    secrets: Tape | None
    """The draws with which `scramble` made the state before the step, or None for the true state."""
    rolls: Tape
    before: Any
    after: Position

    @cached_property
    def state(self) -> Any:
        return to_builtins(self.after.match.state)


@dataclass
class Reruns:
    """One step as one viewer meets it. With no `before` and no `move`, the step is set-up."""

    trial: Trial
    dice: Dice
    viewer: Viewer
    before: Position | None
    move: ActMove | ResignMove | None

    def play(self, secrets: Tape | None, rolls: Tape) -> Rerun | None:
        """None if the move cannot be made from those secrets, or if it ends the match."""
        game, dice = self.trial.game, RiggedDice(rolls, self.dice)
        state = self.before and self.before.match.state
        try:
            if secrets is not None:
                redraw = RiggedDice(secrets, self.dice)
                state, secrets = game.scramble(state, self.viewer, redraw), redraw.tape
            if self.move is None:
                step = game.setup(self.trial.table, dice)
            elif isinstance(self.move, ResignMove):
                step = game.resign(state, self.move.seat, dice)
            elif secrets is None or game.prompts(state)[self.move.seat].offered(self.move.action):
                step = game.apply(state, self.move.seat, self.move.action, dice)
            else:
                return None
            after = self.trial.referee.position(Match(self.trial.table.seats, step.state), step.events)
        except Exception:
            return None  # A scrambled state need not be one that play could reach.
        return None if after.outcome else Rerun(secrets, dice.tape, state, after)

    def heard(self, run: Rerun) -> dict[Place, Any]:
        forgotten = self.trial.game.forgotten_reveals
        events = heard_by(self.viewer, run.after.events)
        return facts_in([event for event in events if event["kind"] not in forgotten])

    def alike(self, one: Any, other: Any) -> bool:
        """Whether two states differ only in what `scramble` hides from the viewer."""
        scramble = self.trial.game.scramble
        for key in (b"1", b"2", b"3"):
            if scramble(one, self.viewer, SortingDice(key)) == scramble(other, self.viewer, SortingDice(key)):
                return True
        return False
