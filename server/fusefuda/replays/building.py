"""From a journal's stored states to a replay file. Of the rules, only the views are run."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from fusefuda.engine import REVEALED, SPECTATOR, AnyGame, Event, Outcome, Seat, Table, Viewer
from fusefuda.engine.dice import commitment
from fusefuda.engine.referee import Move
from fusefuda.library import entries_of
from fusefuda.replays.abridging import MoveList
from fusefuda.replays.file import (
    FORMAT,
    MAX_REPLAY_BYTES,
    MAX_STEPS,
    VERSION,
    HeardEvent,
    Replay,
    ReplayError,
    ReplayStep,
    SeenPatch,
)
from fusefuda_protocol import merge_patch

View = dict[str, Any]


class RecordedStep(Struct, frozen=True):
    """`move` is None for the set-up. `state` and `events` are the referee's, after the move."""

    move: Move | None
    state: Any
    events: Sequence[Event]
    revision: int


class MatchRecord(Struct, frozen=True):
    code: str
    seed: bytes
    entropy: Mapping[Seat, str]
    table: Table[Any]
    names: Mapping[Seat, str]
    outcome: Outcome
    steps: Iterable[RecordedStep]
    """It is iterated more than once, so it cannot be an iterator."""
    ending: Sequence[dict[str, Any]] = ()


def build_replay(
    game: AnyGame, record: MatchRecord, *, max_bytes: int = MAX_REPLAY_BYTES, max_steps: int = MAX_STEPS
) -> bytes:
    """A file within the limits: whole if that fits, and otherwise abridged.

    This builds every view of the match, so keep it off the event loop. Raises ReplayError if the first
    and the last views alone are too large.
    """
    table = record.table
    replay = Replay(
        format=FORMAT,
        version=VERSION,
        game=game.id,
        revision=next(iter(record.steps)).revision,
        code=record.code,
        seed=record.seed.hex(),
        commitment=commitment(record.seed),
        entropy=dict(record.entropy),
        seats=table.seats,
        names=dict(record.names),
        options=plain(table.options),
        unlocks=table.unlocks,
        outcome=record.outcome,
        ending=list(record.ending),
        pack=plain(game.pack),
        texts=entries_of(game),
        perspectives=(*table.seats, SPECTATOR, REVEALED),
        steps=[],
    )
    perspectives = Perspectives(game, replay)
    space = max_bytes - len(msgspec.json.encode(replay))
    steps, whole = _as_many_as_fit(_steps(perspectives, record.steps), space, max_steps)
    if whole:
        return msgspec.json.encode(replace(replay, steps=steps))
    fitted = len(steps)
    steps.clear()
    # Only moves can be verified, so they get the space first. A part is kept back for views.
    moves = MoveList((step.move for step in record.steps if step.move), space - space // 8)
    replay = replace(replay, abridged=moves.abridgement)
    space = max_bytes - len(msgspec.json.encode(replay))
    stride = 2 * moves.count // (fitted + 1) + 2
    while True:
        steps, whole = _as_many_as_fit(
            _steps(perspectives, record.steps, stride, moves.places), space, max_steps
        )
        if whole:
            return msgspec.json.encode(replace(replay, steps=steps))
        if stride >= moves.count:
            raise ReplayError("This match's first and last views alone are larger than a replay may be.")
        steps.clear()
        stride *= 4


class Perspectives:
    """What each perspective of a replay is shown. Building and verifying share it."""

    def __init__(self, game: AnyGame, replay: Replay) -> None:
        self._game = game
        self._replay = replay
        self._room = {
            "code": replay.code,
            "game": replay.game,
            "commitment": replay.commitment,
            "seats": list(replay.seats),
            "options": {name: value for name, value in replay.options.items() if value is not None},
            "pack": hash_of_pack(replay),
            "listed": False,
            "spectators": True,
        }

    def views(self, state: Any, *, last: bool) -> dict[Viewer, View]:
        members = {}
        for seat in self._replay.seats:
            side = self._game.side(state, seat)
            member = {"name": self._replay.names.get(seat, ""), "connected": True}
            members[seat] = member | ({"side": side} if side else {})
        room = {**self._room, "phase": "over" if last else "playing", "members": members}
        ending = {"outcome": plain(self._replay.outcome)} if last else {}
        return {
            viewer: {"room": room, "game": plain(self._game.view(state, viewer)), **ending}
            for viewer in self._replay.perspectives
        }

    def heard(self, events: Sequence[Event]) -> tuple[HeardEvent, ...]:
        return tuple(
            HeardEvent(event.data, self.audience([v for v in self._replay.perspectives if event.reaches(v)]))
            for event in events
        )

    def audience(self, viewers: Sequence[Viewer]) -> tuple[Viewer, ...] | None:
        return None if len(viewers) == len(self._replay.perspectives) else tuple(viewers)


def hash_of_pack(replay: Replay) -> str:
    """The room's pack hash, from the file alone: a later version's pack types may have other fields."""
    return hashlib.sha256(msgspec.json.encode(replay.pack)).hexdigest()


def plain(value: Any) -> Any:
    """The value as a reader of the file gets it."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _as_many_as_fit(steps: Iterable[ReplayStep], space: int, most: int) -> tuple[list[Raw], bool]:
    """The steps, encoded, and whether that is all of them."""
    encoded: list[Raw] = []
    for step in steps:
        data = msgspec.json.encode(step)
        space -= len(data) + bool(encoded)
        if space < 0 or len(encoded) == most:
            return encoded, False
        encoded.append(Raw(data))
    return encoded, True


def _steps(
    perspectives: Perspectives,
    steps: Iterable[RecordedStep],
    stride: int = 1,
    places: Sequence[int] | None = None,
) -> Iterator[ReplayStep]:
    """A step for the set-up, every `stride`th move, each change of revision, and the last move.

    `places` has the place of each move in an abridged file's list, as far as the list reaches.
    """
    shown: dict[Viewer, View] = {}
    revision = None
    shown_at = 0
    for number, (step, following) in enumerate(pairwise(chain(steps, [None]))):
        assert step is not None
        new_revision = None if revision in (None, step.revision) else step.revision
        revision = step.revision
        due = number % stride == 0 or new_revision is not None
        if following is not None and not (due and (places is None or number <= len(places))):
            continue
        views = perspectives.views(step.state, last=following is None)
        alike: dict[bytes, tuple[View, list[Viewer]]] = {}
        for viewer, view in views.items():
            if patch := merge_patch.diff(shown.get(viewer, {}), view):
                alike.setdefault(msgspec.json.encode(patch), (patch, []))[1].append(viewer)
        patches = tuple(SeenPatch(patch, perspectives.audience(viewers)) for patch, viewers in alike.values())
        earlier = tuple(places[shown_at : number - 1]) if places and number else ()
        yield ReplayStep(step.move, patches, perspectives.heard(step.events), new_revision, earlier)
        shown, shown_at = views, number
