"""Which rooms this node holds and who is connected to them, and the same of other nodes."""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain

from fusefuda.store.interface import PRESENCE_LIFETIME, RoomStatus, StoreDamaged, StoreUnavailable
from fusefuda.store.redis import layout, scripts
from fusefuda.store.redis.hints import Hints
from fusefuda.store.redis.shards import Shards

# A dead node's entries stop counting with its heartbeat, and leave Redis this much later.
ENTRY_LIFETIME = 3600.0
ROOMS_PER_CALL = 250
ROOMS_IN_ROTATION = 100
CALLS_PER_ROTATION = 30
LIVE_NODES_KEPT = 1.0
END_OF_NAME = "\0"
GONE = RoomStatus(None)


class Presence:
    def __init__(self, redis: Shards, names: layout.Names, hints: Hints, node: str) -> None:
        self.watched: set[str] = set()
        self._redis = redis
        self._names = names
        self._hints = hints
        self._node = node
        self._announced: dict[str, str] = {}
        self._unconfirmed: set[str] = set()
        self._stored_on_connection = 0
        self._renew_at = 0.0
        self._maybe_changed: set[str] = set()
        self._live_nodes: dict[str, set[bytes]] = {key: set() for key in names.node_lists}
        self._live_nodes_read_at = 0.0
        self._rotation = 0
        self._format_due = False

    def watch(self, code: str) -> None:
        self.watched.add(code)
        self._store(code)

    def unwatch(self, code: str) -> None:
        self.watched.discard(code)
        self._store(code)

    async def announce(self, code: str, present: Collection[str]) -> None:
        if present:
            self._announced[code] = "".join(name + END_OF_NAME for name in sorted(present))
        else:
            self._announced.pop(code, None)
        await self._store(code)

    async def heartbeat(self) -> None:
        keys = (self._names.node_list(self._node), *self._names.namespaces)
        values = (self._node, layout.milliseconds(PRESENCE_LIFETIME))
        lapsed = await self._redis.ask(bool, "EVALSHA", scripts.HEARTBEAT, len(keys), *keys, *values)
        codes, self._unconfirmed = self._unconfirmed, set()
        # After a new connection Redis may have restarted, and lost its last writes.
        reconnected = self._stored_on_connection != self._redis.connections_made
        if lapsed or reconnected or time.monotonic() > self._renew_at:
            self._stored_on_connection = self._redis.connections_made
            self._renew_at = time.monotonic() + ENTRY_LIFETIME / 2
            codes |= self.watched | self._announced.keys()
        self._format_due |= lapsed
        # What fails is tried again, and one shard's failure must not make every node look unwell.
        await asyncio.gather(self._hints.catch_up(), *map(self._store, codes), return_exceptions=True)
        if self._format_due:
            await self._redis.ask(bool, "SET", layout.FORMAT_KEY, layout.FORMAT, "NX")
            self._format_due = False

    async def withdraw(self) -> None:
        codes = self.watched | self._announced.keys()
        self.watched.clear()
        self._announced.clear()
        await asyncio.gather(
            self._redis.ask(bool, "ZREM", self._names.node_list(self._node), self._node),
            *map(self._store, codes),
        )

    async def statuses(self, codes: Sequence[str]) -> dict[str, RoomStatus]:
        statuses: dict[str, RoomStatus] = {}
        try:
            due = await self._due(codes)
            # One call at a time, so that moves pass between them.
            for start in range(0, len(due), ROOMS_PER_CALL):
                some = due[start : start + ROOMS_PER_CALL]
                statuses.update(zip(some, await self._read(some), strict=True))
        except BaseException:
            self._maybe_changed |= self.watched
            raise
        return statuses

    async def _due(self, codes: Sequence[str]) -> list[str]:
        """The rooms that may have changed, so that Redis's work follows the moves and not the rooms.

        Some others are checked in rotation, which is how an expired or deleted journal is noticed.
        """
        changed, _ = await asyncio.gather(
            self._redis.ask(tuple, "EVALSHA", scripts.TAKE_CHANGES, 1, self._names.changed(self._node)),
            self._read_live_nodes(self._names.node_lists if codes else ()),
        )
        self._maybe_changed.update(code.decode(errors="replace") for code in changed)
        start = self._rotation if self._rotation < len(codes) else 0
        self._rotation = start + ROOMS_IN_ROTATION + len(codes) // CALLS_PER_ROTATION
        self._maybe_changed.update(codes[start : self._rotation])
        maybe_changed, watched = self._maybe_changed, self.watched
        due = [code for code in codes if code in maybe_changed or code not in watched]
        self._maybe_changed = maybe_changed.difference(due) & watched
        return due

    async def status(self, code: str) -> RoomStatus:
        return (await self._read([code]))[0]

    async def _read(self, codes: Sequence[str]) -> list[RoomStatus]:
        keys = [(layout.journal_key(code), layout.holders_key(code)) for code in codes]
        calls = keys if self._names.spread else [tuple(chain.from_iterable(keys))]
        replies = await asyncio.gather(
            *[
                self._redis.ask(list, "EVALSHA", scripts.STATUSES, len(some), *some, self._node)
                for some in calls
            ]
        )
        found: list[list[bytes]] = list(chain.from_iterable(replies))
        lists = {
            node: self._names.node_list(node.decode(errors="replace")) for row in found for node in row[1::2]
        }
        stale = time.monotonic() > self._live_nodes_read_at + LIVE_NODES_KEPT
        unsure = {key for node, key in lists.items() if stale or node not in self._live_nodes[key]}
        # A shard that has failed must not stop the rooms of the others, so what was last known will do.
        with suppress(StoreUnavailable):
            await self._read_live_nodes(unsure)
        live = {node for node, key in lists.items() if node in self._live_nodes[key]}
        return [_unpack(row, live) for row in found]

    async def _read_live_nodes(self, lists: Collection[str]) -> None:
        longest = [layout.milliseconds(PRESENCE_LIFETIME)] if self._names.spread else []
        asked = [self._redis.ask(set, "EVALSHA", scripts.LIVE_NODES, 1, key, *longest) for key in lists]
        if len(lists) == len(self._live_nodes):
            self._live_nodes_read_at = time.monotonic()
        for key, nodes in zip(lists, await asyncio.gather(*asked), strict=True):
            if nodes != self._live_nodes[key]:
                self._live_nodes[key] = nodes
                self._maybe_changed |= self.watched

    def _entry(self, code: str) -> tuple[str, ...]:
        """Who is connected to the room here, or nothing if this node does not hold it."""
        return (self._announced.get(code, ""),) if code in self.watched or code in self._announced else ()

    def _store(self, code: str) -> "asyncio.Future[bool]":
        """Write this node's entry for a room. If that fails, the next heartbeat tries again."""
        if entry := self._entry(code):
            # Other nodes report changes only once this entry is stored, so check the room again.
            self._maybe_changed.add(code)
        values = (*self._hints.sender, code, str(layout.milliseconds(ENTRY_LIFETIME)), *entry)

        def check(stored: "asyncio.Future[bool]") -> None:
            if stored.cancelled() or isinstance(stored.exception(), StoreUnavailable):
                self._unconfirmed.add(code)
            elif self._names.spread and entry != self._entry(code):
                # A redirection may have let a later write overtake this one.
                self._unconfirmed.add(code)

        stored = self._hints.after(code, "EVALSHA", scripts.HOLD, 1, layout.holders_key(code), *values)
        stored.add_done_callback(check)
        return stored


def _unpack(status: list[bytes], live: set[bytes]) -> RoomStatus:
    try:
        head, _ = layout.unpack_head(status[0])
    except StoreDamaged:
        return GONE
    names = b"".join([there for node, there in zip(status[1::2], status[2::2], strict=True) if node in live])
    return RoomStatus(head, frozenset(names.decode(errors="replace").split(END_OF_NAME)[:-1]))
