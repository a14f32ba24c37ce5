"""The store's interface on Redis."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from fusefuda.store.interface import (
    RENEWAL_SLACK,
    Entry,
    Head,
    Journal,
    OnDamage,
    Pulse,
    Shelved,
    Store,
    StoreDamaged,
    StoreError,
    StoreUnavailable,
    skip_key,
    skip_room,
    unbroken,
)
from fusefuda.store.redis import hints, inspection, layout, scripts
from fusefuda.store.redis.address import Address
from fusefuda.store.redis.line import Argument, Line
from fusefuda.store.redis.presence import Presence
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
        self._channels = layout.hint_channels(address.database)
        self._listener: asyncio.Task[None] | None = None

    async def open(self) -> list[str]:
        self._line = Line(self._address, self._gap)
        self._presence = Presence(self._line, self._channels, self._node)
        try:
            await self._line.ask(bool, "PING")
            warnings = await inspection.warnings_about(self._line, self._address)
            await inspection.check_format(self._line, self._address, as_source=self._as_source)
            # A store that is only copied from may be a replica, or out of memory.
            if not self._as_source:
                await self._presence.heartbeat()
        except (StoreUnavailable, StoreError) as error:
            await self._line.close()
            if isinstance(error, StoreError):
                raise
            raise StoreError(f"Cannot use {error}") from None
        subscribed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        channel = self._channels + self._node
        self._listener = supervise(
            "store_hints", lambda: hints.listen(self._address, channel, self._pass_on, subscribed)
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
            await self._line.close()

    async def ping(self) -> None:
        # A write, so that a Redis that is full or read-only shows.
        await self._presence.heartbeat()

    # Journals

    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        return await self._create(Journal(code, [first], lifetime * RENEWAL_SLACK)) != TAKEN

    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        return self._line.ask(
            bool,
            *(b"EVALSHA", scripts.APPEND, b"3"),
            *(layout.journal_key(code), layout.snapshots_key(code), layout.holders_key(code)),
            layout.pack_head(entry.number - 1, after),
            layout.pack_entry(entry),
            entry.number,
            layout.milliseconds(lifetime),
            *(self._channels, self._node, code),
            *(() if entry.snapshot is None else (entry.snapshot,)),
        )

    async def load(self, code: str) -> list[Entry]:
        if not (found := await self._on_journal(_unchanged, scripts.LOAD, code)):
            return []
        number, snapshot, packed = found
        return unbroken(layout.unpack_entries(packed, {number: snapshot}), number)

    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        packed = await self._line.ask(_unchanged, "LRANGE", layout.journal_key(code), head.number, -1)
        if not packed or layout.unpack_head(packed[0])[0] != head:
            return None
        return layout.unpack_entries(packed[1:], {})

    async def read_all(self, code: str) -> list[Entry]:
        journal = await self._read_whole(code)
        return journal.entries if journal else []

    async def _create(self, journal: Journal) -> int:
        first = journal.entries[0]
        latest = next(entry for entry in reversed(journal.entries) if entry.snapshot is not None)
        return await self._on_journal(
            int,
            scripts.CREATE,
            journal.code,
            layout.milliseconds(journal.lifetime),
            first.snapshot or b"",
            latest.number,
            (latest.snapshot or b"") if latest.number else b"",
            *map(layout.pack_entry, journal.entries),
        )

    async def _read_whole(self, code: str) -> Journal | None:
        if not (found := await self._on_journal(_unchanged, scripts.READ_WHOLE, code)):
            return None
        packed, left, first, number, latest = found
        if not (number and number.isdigit() and int(number) < len(packed) and latest is not None):
            raise StoreDamaged("Its latest snapshot is missing.")
        entries = layout.unpack_entries(packed, {int(number): latest} | {0: first})
        return Journal(code, unbroken(entries, 0), left / 1000)

    def _on_journal(
        self, read: Callable[[Any], T], script: bytes, code: str, *values: Argument
    ) -> Awaitable[T]:
        keys = (layout.journal_key(code), layout.snapshots_key(code))
        return self._line.ask(read, "EVALSHA", script, 2, *keys, *values)

    # Other nodes

    def watch(self, code: str) -> None:
        self._presence.watch(code)

    def unwatch(self, code: str) -> None:
        self._presence.unwatch(code)

    async def announce(self, code: str, present: Collection[str]) -> None:
        await self._presence.announce(code, present)

    async def heartbeat(self) -> None:
        await self._presence.heartbeat()

    async def pulses(self, codes: Sequence[str]) -> Mapping[str, Pulse]:
        return await self._presence.pulses(codes)

    async def pulse(self, code: str) -> Pulse:
        return await self._presence.pulse(code)

    def _pass_on(self, code: str) -> None:
        if self.on_hint and code in self._presence.watched:
            self.on_hint(code)

    # Expiring keys

    async def get(self, shelf: str, key: str) -> bytes | None:
        value: bytes | None = await self._line.ask(_unchanged, "GET", layout.value_key(shelf, key))
        return value

    async def put(self, shelf: str, key: str, value: bytes | None, lifetime: float) -> None:
        await self._swap(shelf, key, ANY_VALUE, value, lifetime)

    async def swap(self, shelf: str, key: str, old: bytes | None, new: bytes | None, lifetime: float) -> bool:
        return await self._swap(shelf, key, _marked(old), new, lifetime)

    async def items(self, shelf: str, limit: int) -> dict[str, bytes]:
        keys = await self._keys_of(shelf, limit) if limit > 0 else []
        if not keys:
            return {}
        values = await self._line.ask(_unchanged, "MGET", *[layout.value_key(shelf, key) for key in keys])
        return {key: value for key, value in zip(keys, values, strict=True) if value is not None}

    def _swap(self, shelf: str, key: str, old: bytes, new: bytes | None, lifetime: float) -> Awaitable[bool]:
        keys = (layout.value_key(shelf, key), layout.index_key(shelf), layout.SHELVES_KEY)
        values = (key, old, _marked(new), layout.milliseconds(lifetime), shelf)
        return self._line.ask(bool, "EVALSHA", scripts.SWAP, 3, *keys, *values)

    async def _keys_of(self, shelf: str, limit: int) -> list[str]:
        try:
            keys = await self._line.ask(_unchanged, "ZREVRANGE", layout.index_key(shelf), 0, limit - 1)
        except StoreDamaged:
            return []  # The next write to the shelf starts a new index.
        return [key.decode(errors="replace") for key in keys]

    # Copying

    async def journals(self, on_damage: OnDamage | None = None) -> AsyncIterator[Journal]:
        async for key in self._scan(layout.journal_key("*")):
            try:
                journal = await self._read_whole(layout.code_in(key))
            except StoreDamaged as damage:
                skip_room(layout.code_in(key), damage, on_damage)
                continue
            if journal:
                yield journal

    async def shelved(self, on_damage: OnDamage | None = None) -> AsyncIterator[Shelved]:
        async for stored_as in self._scan(layout.value_key("*", "*")):
            try:
                left, value = await asyncio.gather(
                    self._line.ask(int, "PTTL", stored_as), self._line.ask(_unchanged, "GET", stored_as)
                )
            except StoreDamaged as damage:
                skip_key(*layout.shelf_and_key(stored_as), damage, on_damage)
                continue
            if value is not None and left > 0:
                yield Shelved(*layout.shelf_and_key(stored_as), value, left / 1000)

    async def restore(self, journal: Journal) -> bool:
        return await self._create(journal) == MADE

    async def _scan(self, pattern: str) -> AsyncIterator[bytes]:
        seen: set[bytes] = set()  # SCAN may repeat itself.
        cursor = None
        while cursor != b"0":
            cursor, keys = await self._line.ask(
                _unchanged, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
            )
            for key in keys:
                if key not in seen:
                    seen.add(key)
                    yield key


def _unchanged(reply: Any) -> Any:
    return reply


def _marked(value: bytes | None) -> bytes:
    return b"-" if value is None else b"=" + value
