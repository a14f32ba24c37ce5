"""What a journal's bytes mean. Reading them runs no rules, and garbage raises StoreDamaged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.engine import AnyGame, Event
from fusefuda.engine.delta import Delta, apply_delta
from fusefuda.engine.referee import Move
from fusefuda.rooms.rules.history import Counts
from fusefuda.rooms.rules.ledger import Ledger, charge
from fusefuda.rooms.rules.room import Room
from fusefuda.store.interface import Entry, NewerFormat, StoreDamaged

ROOM_FORMAT: Final = 1

PlainRoom = dict[str, Any]
"""A `Room` in plain maps and lists."""

T = TypeVar("T")

_GARBAGE: Final = (
    msgspec.DecodeError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
)


class Record(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One step of a room: the change to its `Room`, what happened, the move if it was one, and who pays."""

    format: int
    change: Delta
    room_events: Sequence[Event]
    game_events: Sequence[Event]
    move: Move | None
    account: str | None = None
    author: str | None = None

    @property
    def events(self) -> list[Event]:
        return [*self.room_events, *self.game_events]


class Checkpoint(Struct, frozen=True, array_like=True):
    """What an entry's `snapshot` holds: the whole `Room`, its recent events, and its running totals."""

    format: int
    room: Any
    events: Sequence[Event]
    ledger: Ledger = {}
    counts: Counts = ()


encode = msgspec.msgpack.Encoder().encode


def read_record(entry: Entry) -> Record:
    with _reading(f"Record {entry.number}"):
        return _read(entry.record, Record)


def read_checkpoint(entry: Entry) -> Checkpoint:
    if entry.snapshot is None:
        raise StoreDamaged(f"The snapshot of record {entry.number} is missing.")
    with _reading(f"The snapshot of record {entry.number}"):
        return _read(entry.snapshot, Checkpoint)


def walk(entries: Sequence[Entry]) -> Iterator[tuple[Record, PlainRoom]]:
    """Each record, with the room after it. The first entry must have a snapshot."""
    if not entries:
        raise StoreDamaged("The journal has no records.")
    room = read_checkpoint(entries[0]).room
    yield read_record(entries[0]), room
    yield from _steps(room, entries[1:], entries[0].number)


def follow(
    plain: PlainRoom, ledger: Ledger, entries: Sequence[Entry], after: int
) -> tuple[PlainRoom, Ledger, list[Event]]:
    """The room and its ledger after `entries`, and their events. They follow record number `after`."""
    events: list[Event] = []
    ledger = dict(ledger)
    for entry, (record, room) in zip(entries, _steps(plain, entries, after), strict=True):
        plain = room
        events += record.events
        charge(ledger, record.account, record.move, len(entry.record))
    return plain, ledger, events


def last_room(entries: Sequence[Entry]) -> Room:
    """The room at the end of a journal, untyped. Only the entries from the last snapshot on are read."""
    last = max((place for place, entry in enumerate(entries) if entry.snapshot is not None), default=0)
    start = read_checkpoint(entries[last])
    return untyped_room(follow(start.room, {}, entries[last + 1 :], entries[last].number)[0])


def plain_room(room: Room) -> PlainRoom:
    plain: PlainRoom = msgspec.msgpack.decode(encode(room))
    return plain


def untyped_room(plain: PlainRoom) -> Room:
    """The room, with its match's state still in plain maps and lists, so that no game is needed."""
    with _reading("The room"):
        return msgspec.convert(plain, Room)


def pack_of(plain: PlainRoom) -> str:
    with _reading("The room"):
        return msgspec.convert(plain["settings"]["pack"], str)


def typed_room(plain: PlainRoom, game: AnyGame) -> Room:
    with _reading("The room"):
        if plain["revision"] > game.revision and plain["outcome"] is None:
            raise NewerFormat
    room = untyped_room(plain)
    if room.match is None:
        return room
    match = replace(room.match, state=typed_state(room.match.state, room.revision, game))
    if room.revision >= game.revision:
        return replace(room, match=match)
    if game.migrate_state(msgspec.to_builtins(room.match.state), room.revision) != room.match.state:
        # The ways back are changes to a state of the old shape.
        match = replace(match, undo_seat=None, undo={})
    return replace(room, match=match, revision=game.revision)


def typed_state(plain: Any, revision: int, game: AnyGame) -> Any:
    with _reading("The match's state"):
        if revision < game.revision:
            # A copy, since the journal's later records build on `plain`.
            plain = game.migrate_state(msgspec.to_builtins(plain), revision)
        return msgspec.convert(plain, game.state_type)


def _steps(room: PlainRoom, entries: Sequence[Entry], after: int) -> Iterator[tuple[Record, PlainRoom]]:
    for number, entry in enumerate(entries, after + 1):
        if entry.number != number:
            raise StoreDamaged(f"Record {number} is missing.")
        record = read_record(entry)
        with _reading(f"The change in record {number}"):
            room = apply_delta(room, record.change)
        yield record, room


def _read(data: bytes, kind: type[T]) -> T:
    plain = msgspec.msgpack.decode(data)
    if type(plain) is list and plain[0] > ROOM_FORMAT:
        raise NewerFormat
    return msgspec.convert(plain, kind)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _GARBAGE as error:
        # The cause's own message may quote a secret, so it is not repeated.
        raise StoreDamaged(f"{what} cannot be read.") from error
