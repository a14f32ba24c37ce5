"""Which rooms this node holds and who is connected to them, and the same of other nodes."""

import asyncio
import time
from collections.abc import Collection, Sequence

from fusefuda.store.interface import PRESENCE_LIFETIME, RoomStatus, StoreDamaged, StoreUnavailable
from fusefuda.store.redis import layout, scripts
from fusefuda.store.redis.batching import BatchingConnection

# A dead node's entries stop counting with its heartbeat, and leave Redis this much later.
ENTRY_LIFETIME = 3600.0
ROOMS_PER_CALL = 250
ROOMS_IN_ROTATION = 100
CALLS_PER_ROTATION = 30
END_OF_NAME = "\0"
GONE = RoomStatus(None)


class Presence:
    def __init__(self, redis: BatchingConnection, channels: str, node: str) -> None:
        self.watched: set[str] = set()
        self._redis = redis
        self._channels = channels
        self._node = node
        self._announced: dict[str, str] = {}
        self._unconfirmed: set[str] = set()
        self._stored_on_connection = 0
        self._renew_at = 0.0
        self._maybe_changed: set[str] = set()
        self._live_nodes: set[bytes] = set()
        self._rotation = 0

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
        keys = (layout.NODES_KEY, layout.FORMAT_KEY)
        values = (self._node, layout.milliseconds(PRESENCE_LIFETIME), layout.FORMAT)
        lapsed = await self._redis.ask(bool, "EVALSHA", scripts.HEARTBEAT, 2, *keys, *values)
        codes, self._unconfirmed = self._unconfirmed, set()
        # After a new connection Redis may have restarted, and lost its last writes.
        reconnected = self._stored_on_connection != self._redis.connections_made
        if lapsed or reconnected or time.monotonic() > self._renew_at:
            self._stored_on_connection = self._redis.connections_made
            self._renew_at = time.monotonic() + ENTRY_LIFETIME / 2
            codes |= self.watched | self._announced.keys()
        await asyncio.gather(*map(self._store, codes))

    async def withdraw(self) -> None:
        codes = self.watched | self._announced.keys()
        self.watched.clear()
        self._announced.clear()
        await asyncio.gather(
            self._redis.ask(bool, "ZREM", layout.NODES_KEY, self._node), *map(self._store, codes)
        )

    async def statuses(self, codes: Sequence[str]) -> dict[str, RoomStatus]:
        statuses: dict[str, RoomStatus] = {}
        try:
            due = await self._due(codes)
            # One call at a time, so that moves pass between them.
            for start in range(0, len(due), ROOMS_PER_CALL):
                some = due[start : start + ROOMS_PER_CALL]
                statuses.update(zip(some, map(_unpack, await self._read(some)), strict=True))
        except BaseException:
            self._maybe_changed |= self.watched
            raise
        return statuses

    async def _due(self, codes: Sequence[str]) -> list[str]:
        """The rooms that may have changed, so that Redis's work follows the moves and not the rooms.

        Some others are checked in rotation, which is how an expired or deleted journal is noticed.
        """
        keys = (layout.NODES_KEY, layout.CHANGED_PREFIX + self._node)
        nodes, changed = await self._redis.ask(tuple, "EVALSHA", scripts.TAKE_CHANGES, 2, *keys)
        self._maybe_changed.update(code.decode(errors="replace") for code in changed)
        if set(nodes) != self._live_nodes:
            self._live_nodes = set(nodes)
            self._maybe_changed |= self.watched
        start = self._rotation if self._rotation < len(codes) else 0
        self._rotation = start + ROOMS_IN_ROTATION + len(codes) // CALLS_PER_ROTATION
        self._maybe_changed.update(codes[start : self._rotation])
        maybe_changed, watched = self._maybe_changed, self.watched
        due = [code for code in codes if code in maybe_changed or code not in watched]
        self._maybe_changed = maybe_changed.difference(due) & watched
        return due

    async def status(self, code: str) -> RoomStatus:
        return _unpack((await self._read([code]))[0])

    def _read(self, codes: Sequence[str]) -> "asyncio.Future[list[bytes]]":
        keys = [layout.NODES_KEY]
        for code in codes:
            keys += (layout.journal_key(code), layout.holders_key(code))
        return self._redis.ask(list, "EVALSHA", scripts.STATUSES, len(keys), *keys, self._node)

    def _store(self, code: str) -> "asyncio.Future[bool]":
        """Write this node's entry for a room. If that fails, the next heartbeat tries again."""
        values = [self._channels, self._node, code, str(layout.milliseconds(ENTRY_LIFETIME))]
        if code in self.watched or code in self._announced:
            values.append(self._announced.get(code, ""))
            # Other nodes report changes only once this entry is stored, so check the room again.
            self._maybe_changed.add(code)

        def check(stored: "asyncio.Future[bool]") -> None:
            if stored.cancelled() or isinstance(stored.exception(), StoreUnavailable):
                self._unconfirmed.add(code)

        stored = self._redis.ask(bool, "EVALSHA", scripts.HOLD, 1, layout.holders_key(code), *values)
        stored.add_done_callback(check)
        return stored


def _unpack(packed: bytes) -> RoomStatus:
    if not packed:
        return GONE
    try:
        head, names = layout.unpack_head(packed)
    except StoreDamaged:
        return GONE
    return RoomStatus(head, frozenset(names.decode(errors="replace").split(END_OF_NAME)[:-1]))
