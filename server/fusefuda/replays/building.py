"""From a journal's stored states to a replay file. Of the rules, only the views are run."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from fusefuda.engine import REVEALED, SPECTATOR, AnyGame, Event, Outcome, Seat, Table, Viewer
from fusefuda.engine.dice import commitment
from fusefuda.engine.referee import Move
from fusefuda.library import texts_of
from fusefuda.replays.file import FORMAT, VERSION, HeardEvent, Replay, ReplayStep, SeenPatch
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
    steps: Sequence[RecordedStep]


def build_replay(game: AnyGame, record: MatchRecord) -> bytes:
    """This builds every view of the match, so keep it off the event loop."""
    table = record.table
    replay = Replay(
        format=FORMAT,
        version=VERSION,
        game=game.id,
        revision=record.steps[0].revision,
        code=record.code,
        seed=record.seed.hex(),
        commitment=commitment(record.seed),
        entropy=dict(record.entropy),
        seats=table.seats,
        names=dict(record.names),
        options=plain(table.options),
        unlocks=table.unlocks,
        outcome=record.outcome,
        pack=plain(game.pack),
        texts=plain(texts_of(game)),
        perspectives=(*table.seats, SPECTATOR, REVEALED),
        steps=[],
    )
    replay.steps.extend(_steps(Gallery(game, replay), record.steps))
    return msgspec.json.encode(replay)


class Gallery:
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


def _steps(gallery: Gallery, steps: Sequence[RecordedStep]) -> Iterator[ReplayStep]:
    shown: dict[Viewer, View] = {}
    revision = steps[0].revision
    for number, step in enumerate(steps, 1):
        views = gallery.views(step.state, last=number == len(steps))
        alike: dict[bytes, tuple[View, list[Viewer]]] = {}
        for viewer, view in views.items():
            if patch := merge_patch.diff(shown.get(viewer, {}), view):
                alike.setdefault(msgspec.json.encode(patch), (patch, []))[1].append(viewer)
        patches = tuple(SeenPatch(patch, gallery.audience(viewers)) for patch, viewers in alike.values())
        new_revision = None if step.revision == revision else step.revision
        yield ReplayStep(step.move, patches, gallery.heard(step.events), new_revision)
        shown, revision = views, step.revision
