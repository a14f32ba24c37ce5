"""Runs any game: checks each move, counts the dice, and keeps what a takeback needs."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import msgspec
from msgspec import Struct

from fusefuda.engine.delta import apply_delta, delta_between
from fusefuda.engine.dice import Dice
from fusefuda.engine.events import SPECTATOR, Event, Seat, private
from fusefuda.engine.game import AnyGame, Outcome, Step, Table
from fusefuda.engine.prompts import Action, Prompt, not_offered
from fusefuda.engine.refusal import Refusal

MAX_TAKEBACKS: Final = 30
_NO_WAY_BACK: Final[dict[str, bytes]] = {}
"""One object for all matches, so that a delta passes over it."""


class ActMove(Struct, frozen=True, tag="act", tag_field="move"):
    seat: Seat
    action: Action


class ResignMove(Struct, frozen=True, tag="resign", tag_field="move"):
    seat: Seat


class TakebackMove(Struct, frozen=True, tag="takeback", tag_field="move"):
    seat: Seat


class LoadMove(Struct, frozen=True, tag="load", tag_field="move"):
    seat: Seat
    text: str


Move = ActMove | ResignMove | TakebackMove | LoadMove
"""Everything that changes a match. With the key and the table, the moves reproduce it."""


class Match(Struct, frozen=True):
    """The stored part of a match. `undo` holds the ways back for `undo_seat`, oldest first."""

    seats: tuple[Seat, ...]
    state: Any
    draws: int = 0
    resigned: tuple[Seat, ...] = ()
    undo_seat: Seat | None = None
    undo: dict[str, bytes] = {}


class Position(Struct, frozen=True):
    """A match with what follows from it, worked out once, and the events that led here."""

    match: Match
    prompts: Mapping[Seat, Prompt]
    outcome: Outcome | None
    events: Sequence[Event] = ()


class Referee:
    def __init__(self, game: AnyGame, key: bytes) -> None:
        self.game = game
        self._key = key

    def start(self, table: Table[Any]) -> Position:
        dice = Dice(self._key)
        step = _checked(self.game.setup(table, dice), "setup")
        return self.position(Match(table.seats, step.state, dice.draws), step.events)

    def position(self, match: Match, events: Sequence[Event] = ()) -> Position:
        outcome = self.game.outcome(match.state)
        return Position(match, {} if outcome else self.game.prompts(match.state), outcome, events)

    def play(self, position: Position, move: Move, *, offered: bool = False) -> Position:
        """The position after `move`. Raises Refusal if the move is not allowed.

        `offered` says that an act's action is what `Prompt.offered` gave in this very position.
        """
        match, seat = position.match, move.seat
        if position.outcome is not None:
            raise Refusal("not_allowed", "The match is over.", {"variant": "over"})
        if seat in match.resigned:
            raise Refusal("not_allowed", "You have resigned.", {"variant": "resigned"})
        dice = Dice(self._key, match.draws)
        if isinstance(move, ActMove):
            prompt = position.prompts.get(seat)
            action = move.action if offered else prompt.offered(move.action) if prompt else None
            if action is None:
                raise prompt.refusal_of(move.action) if prompt else not_offered()
            step = _checked(self.game.apply(match.state, seat, action, dice), "apply")
        elif isinstance(move, LoadMove):
            step = self.game.load_draft(match.state, seat, move.text)
        elif isinstance(move, ResignMove):
            step = _checked(self.game.resign(match.state, seat, dice), "resign")
            left = Match(match.seats, step.state, dice.draws, (*match.resigned, seat))
            return self.position(left, step.events)
        else:
            return self._take_back(match, seat)
        moved = Match(match.seats, step.state, dice.draws, match.resigned, None, _NO_WAY_BACK)
        after = self.position(moved, step.events)
        return _with_way_back(position, after, seat, step) if step.undoable else after

    def _take_back(self, match: Match, seat: Seat) -> Position:
        if match.undo_seat != seat:
            raise Refusal(
                "not_allowed", "There is nothing that you can take back.", {"variant": "no_takeback"}
            )
        undo = dict(match.undo)
        _, way_back = undo.popitem()
        plain = apply_delta(msgspec.to_builtins(match.state), msgspec.msgpack.decode(way_back))
        state = msgspec.convert(plain, self.game.state_type)
        # Only those who see something change are told, so undoing a secret action stays a secret.
        witnesses = [
            viewer
            for viewer in (*match.seats, SPECTATOR)
            if viewer == seat or self.game.view(state, viewer) != self.game.view(match.state, viewer)
        ]
        before = Match(match.seats, state, match.draws, match.resigned, seat if undo else None, undo)
        return self.position(before, [private(witnesses, "takeback", seat=seat)])


def _checked(step: Step[Any], method: str) -> Step[Any]:
    if not (hasattr(step, "state") and hasattr(step, "events")):
        raise TypeError(f"`{method}` returned {type(step).__name__}. It must return Step(state, events).")
    return step


def _with_way_back(before: Position, after: Position, seat: Seat, step: Step[Any]) -> Position:
    match = before.match
    if after.match.draws != match.draws or not _same_questions(before.prompts, after.prompts, seat):
        return after
    kept = list(match.undo.items())[1 - MAX_TAKEBACKS :] if match.undo_seat == seat else []
    number = int(kept[-1][0]) + 1 if kept else 1
    way_back = msgspec.msgpack.encode(delta_between(step.state, match.state) or {})
    undo = {**dict(kept), str(number): way_back}
    undoable = Match(match.seats, step.state, match.draws, match.resigned, seat, undo)
    return Position(undoable, after.prompts, after.outcome, after.events)


def _same_questions(before: Mapping[Seat, Prompt], after: Mapping[Seat, Prompt], actor: Seat) -> bool:
    """Whether the actor is still asked something, and everyone else what they were asked before."""
    return before.keys() == after.keys() and all(
        (prompt.key, prompt.topic) == (after[seat].key, after[seat].topic)
        for seat, prompt in before.items()
        if seat != actor
    )
