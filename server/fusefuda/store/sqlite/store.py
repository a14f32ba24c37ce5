"""The store's interface on one SQLite file. Processes that share the file get no hints, only pulses."""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from fusefuda.store.interface import Entry, Head, Journal, Pulse, Shelved, Store, StoreError, StoreUnavailable
from fusefuda.store.sqlite import file, journals, presence, shelves
from fusefuda.store.sqlite.threads import Call, Sideline, Work, Writer

T = TypeVar("T")

CHECKPOINT_INTERVAL = 1.0
CHECKPOINTS_PER_PURGE = 60
ROOMS_PER_PURGE = 20
KEYS_PER_PURGE = 500
PAGE = 100


class SqliteStore(Store):
    def __init__(self, path: Path, *, full_sync: bool, gap: float, as_source: bool = False) -> None:
        self._path = path
        self._full_sync = full_sync
        self._gap = gap
        self._as_source = as_source
        self._is_open = False
        self._presence = presence.Presence(secrets.token_hex(8))
        self._announced: dict[str, tuple[str, ...]] = {}
        self._presence_is_stored = False
        self._failures_at_last_pulses = 0

    async def open(self) -> list[str]:
        writing, reading, checkpointing = await asyncio.to_thread(self._connect)
        self._writer = Writer(writing, self._gap, self._presence.doubt)
        self._reader = Sideline(reading, "store-reader")
        self._checkpointer = Sideline(checkpointing, "store-checkpointer")
        self._is_open = True
        self._upkeep = asyncio.create_task(self._keep_up())
        return []

    def _connect(self) -> list[sqlite3.Connection]:
        file.prepare(self._path, as_source=self._as_source)
        try:
            return [file.connect(self._path, full_sync=self._full_sync) for _ in range(3)]
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use {self._path} as the store: {error}.") from error

    async def close(self) -> None:
        if not self._is_open:
            return
        self._upkeep.cancel()
        self._is_open = False
        if self._presence_is_stored:
            with suppress(StoreUnavailable):
                await self._writer.submit(Call(self._presence.withdraw, writes=True))
        await self._reader.close()
        await self._checkpointer.close()
        await self._writer.close()

    async def ping(self) -> None:
        # A write, so that a full disk or a stuck lock shows.
        await self.heartbeat()

    # Journals

    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        return await self._write(lambda database: journals.create(database, code, first, lifetime))

    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        if not self._is_open:
            return _closed()
        return self._writer.submit((code, after, entry, lifetime))

    async def load(self, code: str) -> list[Entry]:
        return await self._read(lambda database: journals.load(database, code))

    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        if not self._is_open:
            return await _closed()
        return await self._reader.run(lambda database: journals.read_after(database, code, head))

    async def read_all(self, code: str) -> list[Entry]:
        journal = await self._read(lambda database: journals.read_whole(database, code))
        return journal.entries if journal else []

    # Other nodes

    def watch(self, code: str) -> None:
        """SQLite has no way to tell another process."""

    def unwatch(self, code: str) -> None:
        """See `watch`."""

    async def announce(self, code: str, present: Collection[str]) -> None:
        names = tuple(present)
        if names:
            self._announced[code] = names
        else:
            self._announced.pop(code, None)
        if not self._presence_is_stored:
            await self._store_presence()
            return
        try:
            await self._write(lambda database: self._presence.announce(database, code, names))
        except StoreUnavailable:
            self._presence_is_stored = False
            raise

    async def heartbeat(self) -> None:
        if not (self._presence_is_stored and await self._write(self._presence.extend)):
            await self._store_presence()

    async def _store_presence(self) -> None:
        rooms = dict(self._announced)
        self._presence_is_stored = True
        try:
            await self._write(lambda database: self._presence.replace(database, rooms))
        except StoreUnavailable:
            self._presence_is_stored = False
            raise

    async def pulses(self, codes: Sequence[str]) -> Mapping[str, Pulse]:
        failures = self._writer.failures + self._reader.failures
        trusted = failures == self._failures_at_last_pulses
        self._failures_at_last_pulses = failures
        return await self._on_writer(
            partial(self._presence.changed_pulses, codes=tuple(codes), trusted=trusted)
        )

    async def pulse(self, code: str) -> Pulse:
        return await self._on_writer(lambda database: self._presence.pulse(database, code))

    # Expiring keys

    async def get(self, shelf: str, key: str) -> bytes | None:
        return await self._read(lambda database: shelves.get(database, shelf, key))

    async def put(self, shelf: str, key: str, value: bytes | None, lifetime: float) -> None:
        await self._write(lambda database: shelves.put(database, shelf, key, value, lifetime))

    async def swap(self, shelf: str, key: str, old: bytes | None, new: bytes | None, lifetime: float) -> bool:
        return await self._write(lambda database: shelves.swap(database, shelf, key, old, new, lifetime))

    async def items(self, shelf: str, limit: int) -> dict[str, bytes]:
        return await self._read(lambda database: shelves.items(database, shelf, limit))

    # Copying

    async def journals(self) -> AsyncIterator[Journal]:
        code = ""
        while page := await self._read(partial(journals.codes_after, code=code, limit=PAGE)):
            for code in page:
                if journal := await self._read(partial(journals.read_whole, code=code)):
                    yield journal

    async def shelved(self) -> AsyncIterator[Shelved]:
        shelf = key = ""
        while page := await self._read(partial(shelves.page_after, shelf=shelf, key=key, limit=PAGE)):
            for item in page:
                yield item
            shelf, key = page[-1].shelf, page[-1].key

    async def restore(self, journal: Journal) -> bool:
        return await self._write(lambda database: journals.restore(database, journal))

    # Upkeep

    async def purge(self) -> None:
        """Delete what has expired, in steps small enough for moves to pass between them."""
        while await self._write(lambda database: journals.purge(database, ROOMS_PER_PURGE)):
            pass
        while await self._write(lambda database: shelves.purge(database, KEYS_PER_PURGE)):
            pass
        await self._write(presence.purge)

    async def _keep_up(self) -> None:
        while not self._as_source:
            with suppress(StoreUnavailable):
                await self.purge()
            for _ in range(CHECKPOINTS_PER_PURGE):
                await asyncio.sleep(CHECKPOINT_INTERVAL)
                with suppress(StoreUnavailable):
                    await self._checkpointer.run(_checkpoint)

    def _write(self, work: Work[T]) -> Awaitable[T]:
        return self._on_writer(work, writes=True)

    def _on_writer(self, work: Work[T], *, writes: bool = False) -> Awaitable[T]:
        return self._writer.submit(Call(work, writes)) if self._is_open else _closed()

    def _read(self, work: Work[T]) -> Awaitable[T]:
        return self._reader.read(work) if self._is_open else _closed()


def _checkpoint(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _closed() -> "asyncio.Future[T]":
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    future.set_exception(StoreUnavailable("The store is closed."))
    return future
