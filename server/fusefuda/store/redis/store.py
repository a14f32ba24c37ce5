"""The store's interface on Redis."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from fusefuda.store.interface import (
    RENEWAL_SLACK,
    Entry,
    Head,
    OnDamage,
    RoomStatus,
    Store,
    StoreDamaged,
    StoredJournal,
    StoredKey,
    StoreError,
    StoreUnavailable,
    skip_key,
    skip_room,
    unbroken,
)
from fusefuda.store.redis import inspection, layout, notifications, scripts
from fusefuda.store.redis.address import Address, ClusterAddress
from fusefuda.store.redis.batching import Argument
from fusefuda.store.redis.cluster import Cluster
from fusefuda.store.redis.hints import Hints
from fusefuda.store.redis.presence import Presence
from fusefuda.store.redis.shards import SLOTS_MOVING, OneShard, Shards
from fusefuda.tasks import supervise

T = TypeVar("T")

TAKEN, MADE, ALREADY_MADE = range(3)
ANY_VALUE = b"*"


class RedisStore(Store):
    def __init__(self, address: Address, *, gap: float, as_source: bool = False) -> None:
        self._address = address
        self._gap = gap
        self._as_source = as_source
        self._node = secrets.token_hex(8)
        self._names = layout.Names(address.database, spread=isinstance(address, ClusterAddress))
        if as_source:
            address.replicas = 0  # Waiting for replicas takes a write.
        self._listener: asyncio.Task[None] | None = None

    async def open(self) -> list[str]:
        address, names = self._address, self._names
        self._redis: Shards = (
            Cluster(address, self._gap)
            if isinstance(address, ClusterAddress)
            else OneShard(address, self._gap)
        )
        self._hints = Hints(self._redis, names, self._node)
        self._presence = Presence(self._redis, names, self._hints, self._node)
        try:
            await self._redis.open()
            warnings = await inspection.warnings_about(self._redis, clustered=names.spread)
            await inspection.check_format(self._redis, self._address, as_source=self._as_source)
            # A store that is only copied from may be a replica, or out of memory.
            if not self._as_source:
                await self._presence.heartbeat()
        except (StoreUnavailable, StoreError) as error:
            await self._redis.close()
            if isinstance(error, StoreError):
                raise
            raise StoreError(f"Cannot use {error}") from None
        subscribed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        channel = names.channel(self._node)
        source, command = (
            self._redis.address_of(channel),
            ("SSUBSCRIBE" if names.spread else "SUBSCRIBE", channel),
        )
        self._listener = supervise(
            "store_hints", lambda: notifications.listen(source, command, self._pass_on, subscribed)
        )
        if not await subscribed:
            warnings.append(
                "Redis refused a subscription, so moves will reach other nodes up to a second late. "
                "Allow the channels fusefuda:*."
            )
        return warnings

    async def close(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.cancel()
            await asyncio.wait([listener])
            with suppress(StoreUnavailable):
                await self._presence.withdraw()
            await self._redis.close()

    async def ping(self) -> None:
        # A write, so that a Redis that is full or read-only shows.
        await self._presence.heartbeat()

    # Journals

    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        return await self._create(StoredJournal(code, [first], lifetime * RENEWAL_SLACK)) != TAKEN

    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        return self._hints.after(
            code,
            *(b"EVALSHA", scripts.APPEND, b"3"),
            *(layout.journal_key(code), layout.snapshots_key(code), layout.holders_key(code)),
            layout.pack_head(entry.number - 1, after),
            layout.pack_entry(entry),
            entry.number,
            layout.milliseconds(lifetime),
            *(*self._hints.sender, code),
            *(() if entry.snapshot is None else (entry.snapshot,)),
        )

    async def rewrite(self, code: str, after: bytes, entries: Sequence[Entry]) -> bool:
        return await self._hints.after(
            code,
            *(b"EVALSHA", scripts.REWRITE, b"3"),
            *(layout.journal_key(code), layout.snapshots_key(code), layout.holders_key(code)),
            *(after, *self._hints.sender, code),
            *_whole(unbroken(list(entries), 0)),
        )

    async def load(self, code: str) -> list[Entry]:
        if not (found := await self._on_journal(_unchanged, scripts.LOAD, code)):
            return []
        number, snapshot, packed = found
        return unbroken(layout.unpack_entries(packed, {number: snapshot}), number)

    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        packed = await self._redis.ask(_unchanged, "LRANGE", layout.journal_key(code), head.number, -1)
        if not packed or layout.unpack_head(packed[0])[0] != head:
            return None
        return layout.unpack_entries(packed[1:], {})

    async def read_all(self, code: str) -> list[Entry]:
        journal = await self._read_whole(code)
        return journal.entries if journal else []

    async def _create(self, journal: StoredJournal) -> int:
        lifetime = layout.milliseconds(journal.lifetime)
        return await self._on_journal(int, scripts.CREATE, journal.code, lifetime, *_whole(journal.entries))

    async def _read_whole(self, code: str) -> StoredJournal | None:
        if not (found := await self._on_journal(_unchanged, scripts.READ_WHOLE, code)):
            return None
        packed, left, first, number, latest = found
        if not (number and number.isdigit() and int(number) < len(packed) and latest is not None):
            raise StoreDamaged("Its latest snapshot is missing.")
        entries = layout.unpack_entries(packed, {int(number): latest} | {0: first})
        return StoredJournal(code, unbroken(entries, 0), left / 1000)

    def _on_journal(
        self, read: Callable[[Any], T], script: bytes, code: str, *values: Argument
    ) -> Awaitable[T]:
        keys = (layout.journal_key(code), layout.snapshots_key(code))
        return self._redis.ask(read, "EVALSHA", script, 2, *keys, *values)

    # Other nodes

    def watch(self, code: str) -> None:
        self._presence.watch(code)

    def unwatch(self, code: str) -> None:
        self._presence.unwatch(code)

    async def announce(self, code: str, present: Collection[str]) -> None:
        await self._presence.announce(code, present)

    async def heartbeat(self) -> None:
        await self._presence.heartbeat()

    async def statuses(self, codes: Sequence[str]) -> Mapping[str, RoomStatus]:
        return await self._presence.statuses(codes)

    async def status(self, code: str) -> RoomStatus:
        return await self._presence.status(code)

    def _pass_on(self, code: str) -> None:
        if self.on_notification and code in self._presence.watched:
            self.on_notification(code)

    # Expiring keys

    async def get(self, namespace: str, key: str) -> bytes | None:
        value: bytes | None = await self._redis.ask(_unchanged, "GET", self._names.value(namespace, key))
        return value

    async def put(self, namespace: str, key: str, value: bytes | None, lifetime: float) -> None:
        await self._swap(namespace, key, ANY_VALUE, value, lifetime)

    async def swap(
        self, namespace: str, key: str, old: bytes | None, new: bytes | None, lifetime: float
    ) -> bool:
        return await self._swap(namespace, key, _marked(old), new, lifetime)

    async def items(self, namespace: str, limit: int, *, soonest: bool = False) -> dict[str, bytes]:
        if limit <= 0:
            return {}
        indexes = [self._index_of(part, limit, soonest) for part in self._names.parts(namespace)]
        # By expiry and then by name, as each index is.
        first = sorted(chain.from_iterable(await asyncio.gather(*indexes)), reverse=not soonest)[:limit]
        keys = [key.decode(errors="replace") for _, key in first]
        by_part = defaultdict(list)
        for key in keys:
            by_part[self._names.part(namespace, key)].append(key)
        replies = await asyncio.gather(
            *[
                self._redis.ask(list, "MGET", *[layout.value_key(part, key) for key in some])
                for part, some in by_part.items()
            ]
        )
        values = dict(zip(chain.from_iterable(by_part.values()), chain.from_iterable(replies), strict=True))
        return {key: values[key] for key in keys if values[key] is not None}

    def _swap(
        self, namespace: str, key: str, old: bytes, new: bytes | None, lifetime: float
    ) -> Awaitable[bool]:
        part = self._names.part(namespace, key)
        keys = (layout.value_key(part, key), layout.index_key(part), *self._names.namespaces)
        values = (key, old, _marked(new), layout.milliseconds(lifetime), namespace)
        return self._redis.ask(bool, "EVALSHA", scripts.SWAP, len(keys), *keys, *values)

    async def _index_of(self, part: str, limit: int, soonest: bool) -> list[tuple[float, bytes]]:
        command = "ZRANGE" if soonest else "ZREVRANGE"
        try:
            found = await self._redis.ask(list, command, layout.index_key(part), 0, limit - 1, "WITHSCORES")
        except StoreDamaged:
            return []  # The next write to the namespace starts a new index.
        return list(zip(map(float, found[1::2]), found[::2], strict=True))

    # Copying

    async def journals(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredJournal]:
        async for key in self._scan(layout.journal_key("*")):
            try:
                journal = await self._read_whole(layout.code_in(key))
            except StoreDamaged as damage:
                skip_room(layout.code_in(key), damage, on_damage)
                continue
            if journal:
                yield journal

    async def stored_keys(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredKey]:
        async for stored_as in self._scan(layout.value_key("*", "*")):
            try:
                left, value = await asyncio.gather(
                    self._redis.ask(int, "PTTL", stored_as), self._redis.ask(_unchanged, "GET", stored_as)
                )
            except StoreDamaged as damage:
                skip_key(*self._names.namespace_and_key(stored_as), damage, on_damage)
                continue
            if value is not None and left > 0:
                yield StoredKey(*self._names.namespace_and_key(stored_as), value, left / 1000)

    async def restore(self, journal: StoredJournal) -> bool:
        return await self._create(journal) == MADE

    async def wipe_freed_space(self) -> list[str]:
        return ["Redis's files keep deleted bytes until they are written anew: run BGREWRITEAOF and BGSAVE."]

    async def _scan(self, pattern: str) -> AsyncIterator[bytes]:
        seen: set[bytes] = set()  # SCAN may repeat itself.
        arrangement = await self._redis.arrangement()
        for primary in await self._redis.primaries():
            cursor = None
            while cursor != b"0":
                cursor, keys = await primary.ask(
                    _unchanged, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                )
                for key in keys:
                    if key not in seen:
                        seen.add(key)
                        yield key
        if await self._redis.arrangement() != arrangement:
            raise StoreUnavailable(SLOTS_MOVING)


def _whole(entries: Sequence[Entry]) -> list[Argument]:
    """A journal as the scripts take it: the first snapshot, the latest's number, the latest, the entries."""
    latest = next(entry for entry in reversed(entries) if entry.snapshot is not None)
    return [
        entries[0].snapshot or b"",
        latest.number,
        (latest.snapshot or b"") if latest.number else b"",
        *map(layout.pack_entry, entries),
    ]


def _unchanged(reply: Any) -> Any:
    return reply


def _marked(value: bytes | None) -> bytes:
    return b"-" if value is None else b"=" + value
