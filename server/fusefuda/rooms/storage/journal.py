"""One node's copy of a room, kept in step with the room's journal."""

import itertools
import secrets
from time import perf_counter
from typing import Final

from fusefuda import logs, metrics
from fusefuda.engine import Event, Refusal
from fusefuda.engine.delta import delta_between
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import notices, rated
from fusefuda.rooms.rules.history import History
from fusefuda.rooms.rules.ledger import Ledger, charge
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.records import ROOM_FORMAT, Checkpoint, PlainRoom, Record
from fusefuda.store.interface import Entry, Head, StoreDamaged

SNAPSHOT_EVERY: Final = 200

_PROCESS = secrets.token_bytes(8)
_operations = itertools.count()


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no room with that code; it may have expired.")


def damaged_room(code: str, error: StoreDamaged) -> Refusal:
    """Log the damage, and return what the room's players are told."""
    logs.log.error("room_damaged", room=code, cause=str(error))
    return Refusal("damaged", "What the server stored of this room is damaged, so it cannot go on.")


class Journal:
    """`live`, `history` and `ledger` are always those of the record at `head`. One caller at a time."""

    __slots__ = ("_node", "_outdated", "head", "history", "ledger", "live", "unsure")

    def __init__(self, node: Node, live: LiveRoom, head: Head, history: History, ledger: Ledger) -> None:
        self._node = node
        self.live = live
        self.head = head
        self.history = history
        self.ledger = ledger
        self._outdated: PlainRoom | None = None
        """The room as it is stored, if that was under an earlier revision and `live` has been migrated."""
        self.unsure = False
        """Whether a write of ours may have gone in without our hearing of it."""

    @classmethod
    async def create(cls, node: Node, live: LiveRoom, change: Change) -> "Journal | None":
        """None if the room's code is taken."""
        events = change.events
        record = records.encode(Record(ROOM_FORMAT, {}, change.room_events, change.game_events, None))
        entry = Entry(0, new_op(), record, records.encode(Checkpoint(ROOM_FORMAT, live.room, events)))
        await node.keep_pack(live.room.settings.pack)
        if live.room.settings.pace and not live.room.free_seats:
            await node.set_backstop(live.room.code)
        if not await node.store.create(live.room.code, entry, node.lifetime(live.room)):
            return None
        return cls(node, live, Head(0, entry.op), History(events), {})

    @classmethod
    async def load(cls, node: Node, code: str) -> "Journal":
        entries = await node.store.load(code)
        if not entries:
            raise no_such_room()
        checkpoint = records.read_checkpoint(entries[0])
        plain, ledger, events = records.follow(
            checkpoint.room, checkpoint.ledger, entries[1:], entries[0].number
        )
        live = await _bound_to_game(node, plain)
        await node.keep_pack(live.room.settings.pack)
        head = Head(entries[-1].number, entries[-1].op)
        history = History(checkpoint.events, checkpoint.counts)
        history.add(events)
        journal = cls(node, live, head, history, ledger)
        journal._outdated = _if_outdated(plain, live)
        return journal

    async def append(self, after: LiveRoom, change: Change) -> bool:
        """Store the step to `after`. False if another record came first."""
        node, room, number = self._node, after.room, self.head.number + 1
        if room.settings.pack != self.live.room.settings.pack:
            await node.keep_pack(room.settings.pack)
        ends = self.live.room.outcome is None and rated.has_result(room)
        if ends or (room.settings.pace and notices.changes_what_is_due(self.live, after)):
            await node.set_backstop(room.code)
        if self._outdated is None:
            delta = delta_between(self.live.room, room) or {}
        else:
            delta = delta_between(self._outdated, records.plain_room(room)) or {}
        events = change.room_events, change.game_events
        record = records.encode(
            Record(ROOM_FORMAT, delta, *events, change.move, change.account, change.author)
        )
        ledger = dict(self.ledger)
        charge(ledger, change.account, change.move, len(record))
        snapshot = None
        if number % SNAPSHOT_EVERY == 0:
            history = History(self.history.events(), self.history.counts())
            history.add(change.events)
            snapshot = records.encode(
                Checkpoint(ROOM_FORMAT, room, history.events(), ledger, history.counts())
            )
        entry = Entry(number, new_op(), record, snapshot)
        self.unsure = True
        started = perf_counter()
        stored = await node.store.append(room.code, self.head.op, entry, node.lifetime(room))
        metrics.store_seconds.note(perf_counter() - started)
        self.unsure = False
        if stored:
            self.live, self.head, self.ledger = after, Head(number, entry.op), ledger
            self._outdated = None
            self.history.add(change.events)
        return stored

    async def catch_up(self) -> list[Event] | None:
        """Read to the end and return the new events; None if the copy had to be loaded afresh."""
        code = self.live.room.code
        entries = await self._node.store.read_after(code, self.head)
        events: list[Event] | None = []
        if entries is None:
            fresh = await Journal.load(self._node, code)
            self.live, self.head, self.history, events = fresh.live, fresh.head, fresh.history, None
            self.ledger, self._outdated = fresh.ledger, fresh._outdated
        elif entries:
            plain = self._outdated or records.plain_room(self.live.room)
            plain, ledger, events = records.follow(plain, self.ledger, entries, self.head.number)
            self.live, self.ledger = await _bound_to_game(self._node, plain), ledger
            self._outdated = _if_outdated(plain, self.live)
            self.head = Head(entries[-1].number, entries[-1].op)
            self.history.add(events)
        self.unsure = False
        return events


async def _bound_to_game(node: Node, plain: PlainRoom) -> LiveRoom:
    game = await node.game_for(records.pack_of(plain))
    room = records.typed_room(plain, game)
    if room.closed is not None:
        # Under this code every client knows that its place is gone, and every list drops the room.
        facts = {"variant": "closed_because" if room.closed else "closed", "reason": room.closed}
        raise Refusal("no_such_room", f"The operator closed this room. {room.closed}".strip(), facts)
    return LiveRoom(room, game)


def _if_outdated(plain: PlainRoom, live: LiveRoom) -> PlainRoom | None:
    return plain if plain["revision"] < live.room.revision else None


def new_op() -> bytes:
    return _PROCESS + next(_operations).to_bytes(6, "big")
