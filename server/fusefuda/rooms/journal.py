"""One node's copy of a room, kept in step with the room's journal."""

import itertools
import secrets
from collections.abc import Sequence
from time import perf_counter
from typing import Final

from fusefuda import metrics
from fusefuda.engine import Event, Refusal
from fusefuda.engine.delta import apply_delta, delta_between
from fusefuda.rooms import records
from fusefuda.rooms.history import History
from fusefuda.rooms.live import Change, LiveRoom
from fusefuda.rooms.node import Node
from fusefuda.rooms.records import ROOM_FORMAT, Checkpoint, PlainRoom, Record
from fusefuda.store.interface import Entry, Head

SNAPSHOT_EVERY: Final = 200
MAX_RECORDS: Final = 100_000
"""Past this a room takes only moves and clock ticks, which have limits of their own."""

_PROCESS = secrets.token_bytes(8)
_operations = itertools.count()


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no room with that code; it may have expired.")


class Journal:
    """`live` and `history` are always those of the record at `head`. One caller at a time."""

    __slots__ = ("_node", "head", "history", "live", "unsure")

    def __init__(self, node: Node, live: LiveRoom, head: Head, history: History) -> None:
        self._node = node
        self.live = live
        self.head = head
        self.history = history
        self.unsure = False
        """Whether a write of ours may have gone in without our hearing of it."""

    @classmethod
    async def create(cls, node: Node, live: LiveRoom, change: Change) -> "Journal | None":
        """None if the room's code is taken."""
        events = change.events
        record = records.encode(Record(ROOM_FORMAT, {}, change.room_events, change.game_events, None))
        entry = Entry(0, _new_op(), record, records.encode(Checkpoint(ROOM_FORMAT, live.room, events)))
        await node.keep_pack(live.room.settings.pack)
        if not await node.store.create(live.room.code, entry, node.lifetime(live.room)):
            return None
        return cls(node, live, Head(0, entry.op), History(events))

    @classmethod
    async def load(cls, node: Node, code: str) -> "Journal":
        entries = await node.store.load(code)
        if not entries:
            raise no_such_room()
        checkpoint = records.read_checkpoint(entries[0])
        live, events = await _followed(node, checkpoint.room, entries[1:])
        await node.keep_pack(live.room.settings.pack)
        head = Head(entries[-1].number, entries[-1].op)
        return cls(node, live, head, History([*checkpoint.events, *events]))

    async def append(self, after: LiveRoom, change: Change) -> bool:
        """Store the step to `after`. False if another record came first."""
        node, room, number = self._node, after.room, self.head.number + 1
        if number > MAX_RECORDS and change.move is None and change.room_events:
            raise Refusal("not_allowed", "This room has been changed too often to take any more.")
        if room.settings.pack != self.live.room.settings.pack:
            await node.keep_pack(room.settings.pack)
        delta = delta_between(self.live.room, room) or {}
        record = Record(ROOM_FORMAT, delta, change.room_events, change.game_events, change.move)
        snapshot = None
        if number % SNAPSHOT_EVERY == 0:
            snapshot = records.encode(Checkpoint(ROOM_FORMAT, room, [*self.history.events(), *change.events]))
        entry = Entry(number, _new_op(), records.encode(record), snapshot)
        self.unsure = True
        started = perf_counter()
        stored = await node.store.append(room.code, self.head.op, entry, node.lifetime(room))
        metrics.store_seconds.note(perf_counter() - started)
        self.unsure = False
        if stored:
            self.live, self.head = after, Head(number, entry.op)
            self.history.add(change.events)
        return stored

    async def read_on(self) -> list[Event] | None:
        """Read to the end and return the new events; None if the copy had to be loaded afresh."""
        code = self.live.room.code
        entries = await self._node.store.read_after(code, self.head)
        events: list[Event] | None = []
        if entries is None:
            fresh = await Journal.load(self._node, code)
            self.live, self.head, self.history, events = fresh.live, fresh.head, fresh.history, None
        elif entries:
            self.live, events = await _followed(self._node, records.plain_room(self.live.room), entries)
            self.head = Head(entries[-1].number, entries[-1].op)
            self.history.add(events)
        self.unsure = False
        return events


async def _followed(node: Node, plain: PlainRoom, entries: Sequence[Entry]) -> tuple[LiveRoom, list[Event]]:
    events: list[Event] = []
    for entry in entries:
        record = records.read_record(entry)
        plain = apply_delta(plain, record.change)
        events += record.events
    game = await node.game_for(plain["settings"]["pack"])
    return LiveRoom(records.typed_room(plain, game), game), events


def _new_op() -> bytes:
    return _PROCESS + next(_operations).to_bytes(6, "big")
