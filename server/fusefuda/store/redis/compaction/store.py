"""The Redis store, with quiet journals kept as archives. A read leaves an archive be; a write unpacks it."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from fusefuda.store import archive
from fusefuda.store.interface import Entry, Head, RoomStatus, StoreDamaged, StoredJournal
from fusefuda.store.redis import layout, scripts
from fusefuda.store.redis.address import Address
from fusefuda.store.redis.compaction.finder import KEYS_IN_A_PAGE, Finder
from fusefuda.store.redis.store import RedisStore
from fusefuda.tasks import supervise


class CompactingStore(RedisStore):
    def __init__(self, address: Address, *, compact_after: float, **settings: Any) -> None:
        """With `compact_after` 0 it makes no archives, but still reads them."""
        super().__init__(address, **settings)
        compacts = compact_after and not self._as_source
        self._finder = Finder(compact_after, self._codes, self._length, self.compact) if compacts else None
        self._finding: list[asyncio.Task[None]] = []

    async def open(self) -> list[str]:
        warnings = await super().open()
        if self._finder:
            self._finding = [
                supervise("compaction", self._finder.look_at_noted),
                supervise("compaction_search", self._finder.search),
            ]
        return warnings

    async def close(self) -> None:
        for task in self._finding:
            task.cancel()
        await asyncio.gather(*self._finding, return_exceptions=True)
        await super().close()

    async def compact(self, code: str) -> bool:
        """False if it is gone, is compacted already, or changed meanwhile."""
        journal = await super()._read_whole(code)
        if not journal or archive.is_archive(journal.entries[0]):
            return False
        last = journal.entries[-1]
        if not (packed := await asyncio.to_thread(archive.pack, journal.entries)):
            return False
        values = (layout.pack_head(last.number, last.op), packed.snapshot or b"", layout.pack_entry(packed))
        return await self._on_journal(bool, scripts.COMPACT, code, *values)

    # Writes

    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        if await super().create(code, first, lifetime):
            return True
        with suppress(StoreDamaged):
            if packed := await self._archive_of(code):
                return (await asyncio.to_thread(archive.unpack, packed))[0].op == first.op
        return False

    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        append = super().append
        return self._written(code, append(code, after, entry, lifetime), append, after, entry, lifetime)

    async def rewrite(self, code: str, after: bytes, entries: Sequence[Entry]) -> bool:
        rewrite = super().rewrite
        return await self._written(code, rewrite(code, after, entries), rewrite, after, entries)

    async def _written(
        self, code: str, first_try: Awaitable[bool], write: Callable[..., Awaitable[bool]], *values: object
    ) -> bool:
        if await first_try:
            return True
        # Try again even if there is no archive now, since another node may have just unpacked it.
        packed = await self._archive_of(code)
        while True:
            if packed:
                await super().rewrite(code, packed.op, await asyncio.to_thread(archive.unpack, packed))
                self._follow(code)
            if await write(code, *values):
                return True
            if not (packed := await self._archive_of(code)):
                return False

    # Reads

    async def load(self, code: str) -> list[Entry]:
        entries = await super().load(code)
        if not entries or not archive.is_archive(entries[0]):
            return entries
        entries = await asyncio.to_thread(archive.unpack, entries[0])
        return entries[max(entry.number for entry in entries if entry.snapshot is not None) :]

    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        if (entries := await super().read_after(code, head)) is not None:
            return entries
        if not (packed := await self._archive_of(code)):
            # Another node may have unpacked it between the two reads.
            return await super().read_after(code, head)
        if archive.head_within(Head(0, packed.op)) == head:
            return []
        entries = (await asyncio.to_thread(archive.unpack, packed))[head.number :]
        if not entries or entries[0].op != head.op:
            return None
        return [replace(entry, snapshot=None) for entry in entries[1:]]

    async def _read_whole(self, code: str) -> StoredJournal | None:
        journal = await super()._read_whole(code)
        return await archive.unpacked(journal) if journal else None

    async def statuses(self, codes: Sequence[str]) -> Mapping[str, RoomStatus]:
        return {code: _with_true_head(status) for code, status in (await super().statuses(codes)).items()}

    async def status(self, code: str) -> RoomStatus:
        return _with_true_head(await super().status(code))

    async def _archive_of(self, code: str) -> Entry | None:
        last = await self._redis.ask(lambda reply: reply, "LINDEX", layout.journal_key(code), -1)
        entry = layout.unpack_entries([last], {})[0] if last else None
        return entry if entry and archive.is_archive(entry) else None

    # Finding quiet journals

    def watch(self, code: str) -> None:
        super().watch(code)
        self._follow(code)

    def unwatch(self, code: str) -> None:
        super().unwatch(code)
        self._follow(code)

    def _follow(self, code: str) -> None:
        if self._finder:
            self._finder.follow(code)

    def _length(self, code: str) -> Awaitable[int]:
        return self._redis.ask(int, "LLEN", layout.journal_key(code))

    async def _codes(self) -> AsyncIterator[list[str]]:
        """Every room's code, a page at a time. It begins anywhere, so that nodes search different parts."""
        primaries = list(await self._redis.primaries())
        random.shuffle(primaries)
        journals = ("MATCH", layout.journal_key("*"), "COUNT", KEYS_IN_A_PAGE)
        for primary in primaries:
            for start in (random.getrandbits(32), 0):
                cursor: bytes | int = start
                while cursor != b"0":
                    cursor, keys = await primary.ask(tuple, "SCAN", cursor, *journals)
                    yield [layout.code_in(key) for key in keys]


def _with_true_head(status: RoomStatus) -> RoomStatus:
    within = status.head and archive.head_within(status.head)
    return replace(status, head=within) if within else status
