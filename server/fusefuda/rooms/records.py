"""What a journal's bytes mean. Reading them runs no rules."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.engine import AnyGame, Event
from fusefuda.engine.delta import Delta, apply_delta
from fusefuda.engine.referee import Move
from fusefuda.rooms.room import Room
from fusefuda.store.interface import Entry

ROOM_FORMAT: Final = 1

PlainRoom = dict[str, Any]
"""A `Room` in plain maps and lists."""

T = TypeVar("T")


class NewerFormat(Exception):
    """A later version of the server, or of the game's rules, wrote this room."""


class Record(Struct, frozen=True, array_like=True):
    """One step of a room: the change to its `Room`, what happened, and the move if it was one."""

    format: int
    change: Delta
    room_events: Sequence[Event]
    game_events: Sequence[Event]
    move: Move | None

    @property
    def events(self) -> list[Event]:
        return [*self.room_events, *self.game_events]


class Checkpoint(Struct, frozen=True, array_like=True):
    """What an entry's `snapshot` holds: the whole `Room`, and its recent events."""

    format: int
    room: Any
    events: Sequence[Event]


encode = msgspec.msgpack.Encoder().encode


def read_record(entry: Entry) -> Record:
    return _read(entry.record, Record)


def read_checkpoint(entry: Entry) -> Checkpoint:
    assert entry.snapshot is not None
    return _read(entry.snapshot, Checkpoint)


def walk(entries: Sequence[Entry]) -> Iterator[tuple[Record, PlainRoom]]:
    """Each record, with the room after it. The first entry must have a snapshot."""
    room = read_checkpoint(entries[0]).room
    yield read_record(entries[0]), room
    for entry in entries[1:]:
        record = read_record(entry)
        room = apply_delta(room, record.change)
        yield record, room


def plain_room(room: Room) -> PlainRoom:
    plain: PlainRoom = msgspec.msgpack.decode(encode(room))
    return plain


def typed_room(plain: PlainRoom, game: AnyGame) -> Room:
    if plain["revision"] > game.revision and plain["outcome"] is None:
        raise NewerFormat
    room = msgspec.convert(plain, Room)
    if room.match is None:
        return room
    return replace(room, match=replace(room.match, state=msgspec.convert(room.match.state, game.state_type)))


def _read(data: bytes, kind: type[T]) -> T:
    plain = msgspec.msgpack.decode(data)
    if plain[0] > ROOM_FORMAT:
        raise NewerFormat
    return msgspec.convert(plain, kind)
