"""The store's interface on one SQLite file. Processes that share the file must poll for changes."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import apsw

from fusefuda import logs
from fusefuda.store.interface import (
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
    skip,
    skip_key,
    skip_room,
    unbroken,
)
from fusefuda.store.sqlite import file, journals, namespaces, presence, salvage
from fusefuda.store.sqlite.clock import Clock
from fusefuda.store.sqlite.repair import Repairer
from fusefuda.store.sqlite.threads import Call, ConnectionThread, Work, Writer
from fusefuda.tasks import supervise

T = TypeVar("T")

CHECKPOINT_INTERVAL = 1.0
CHECKPOINTS_PER_PURGE = 60
ROOMS_PER_PURGE = 20
KEYS_PER_PURGE = 500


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
        self._failures_at_last_statuses = 0
        self._unswept: set[tuple[int, str | None]] = set()

    async def open(self) -> list[str]:
        writing, reading, checkpointing = await asyncio.to_thread(self._prepare)
        repairer = Repairer(self._connect)
        self._clock = Clock(self._presence)
        self._writer = Writer(writing, self._gap, self._presence.recheck, self._clock, repairer)
        self._reader = ConnectionThread(reading, "store-reader", None if self._as_source else repairer)
        self._checkpointer = ConnectionThread(checkpointing, "store-checkpointer")
        self._is_open = True
        self._upkeep = None if self._as_source else supervise("store_upkeep", self._keep_up)
        return []

    def _prepare(self) -> list[apsw.Connection]:
        file.prepare(self._path, as_source=self._as_source)
        try:
            return [self._connect() for _ in range(3)]
        except apsw.Error as error:
            raise StoreError(f"Cannot use {self._path} as the store: {error}.") from error

    def _connect(self) -> apsw.Connection:
        if self._as_source:
            return file.connect_to_read(self._path)
        return file.connect(self._path, full_sync=self._full_sync)

    async def close(self) -> None:
        if not self._is_open:
            return
        if self._upkeep:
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
        self._reader.check()
        self._checkpointer.check()

    # Journals

    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        return await self._write(lambda database: journals.create(database, code, first, lifetime))

    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        if not self._is_open:
            return _closed()
        return self._writer.submit((code, after, entry, lifetime))

    async def rewrite(self, code: str, after: bytes, entries: Sequence[Entry]) -> bool:
        def work(database: apsw.Connection) -> bool:
            self._presence.recheck(code)
            return journals.rewrite(database, code, after, entries)

        unbroken(list(entries), 0)
        return await self._write(work)

    async def load(self, code: str) -> list[Entry]:
        return await self._read(lambda database: journals.load(database, code))

    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        await self._ready_to_read()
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

    async def statuses(self, codes: Sequence[str]) -> Mapping[str, RoomStatus]:
        failures = self._writer.failures + self._reader.failures
        trusted = failures == self._failures_at_last_statuses
        self._failures_at_last_statuses = failures
        return await self._on_writer(
            partial(self._presence.changed_statuses, codes=tuple(codes), trusted=trusted)
        )

    async def status(self, code: str) -> RoomStatus:
        return await self._on_writer(lambda database: self._presence.status(database, code))

    # Expiring keys

    async def get(self, namespace: str, key: str) -> bytes | None:
        return await self._read(lambda database: namespaces.get(database, namespace, key))

    async def put(self, namespace: str, key: str, value: bytes | None, lifetime: float) -> None:
        await self._write(lambda database: namespaces.put(database, namespace, key, value, lifetime))

    async def swap(
        self, namespace: str, key: str, old: bytes | None, new: bytes | None, lifetime: float
    ) -> bool:
        return await self._write(
            lambda database: namespaces.swap(database, namespace, key, old, new, lifetime)
        )

    async def items(self, namespace: str, limit: int, *, soonest: bool = False) -> dict[str, bytes]:
        return await self._read(lambda database: namespaces.items(database, namespace, limit, soonest))

    # Copying

    async def journals(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredJournal]:
        rooms, is_all = await self._read(salvage.rooms)
        if not is_all:
            skip("Rooms may be missing: part of their list is damaged.", on_damage)
        for room in rooms:
            try:
                journal = await self._read(partial(_journal_of, room=room))
            except StoreDamaged as damage:
                skip_room(room.code, damage, on_damage)
                continue
            if journal:
                yield journal

    async def stored_keys(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredKey]:
        keys, is_all = await self._read(salvage.keys)
        if not is_all:
            skip("Keys may be missing: part of their list is damaged.", on_damage)
        for row in keys:
            try:
                item = await self._read(partial(salvage.stored_key, row=row))
            except StoreDamaged as damage:
                skip_key(row.namespace, row.key, damage, on_damage)
                continue
            if item:
                yield item

    async def wipe_freed_space(self) -> list[str]:
        return await asyncio.to_thread(file.rebuild, self._path)

    async def flaws(self) -> list[str]:
        return await self._read(lambda database: list(salvage.flaws(database)))

    async def restore(self, journal: StoredJournal) -> bool:
        return await self._write(lambda database: journals.restore(database, journal))

    # Upkeep

    async def purge(self) -> None:
        """Delete what has expired, in steps small enough for moves to pass between them."""
        await self._purge_rooms()
        while await self._write(lambda database: namespaces.purge(database, KEYS_PER_PURGE)):
            pass
        await self._write(presence.purge)

    async def _purge_rooms(self) -> None:
        left: set[int] = set()
        while True:
            expired = await self._read(partial(journals.expired, limit=ROOMS_PER_PURGE + len(left)))
            if not (rooms := [room for room in expired if room not in left]):
                return
            # Each room is tried once in a sweep, so that one that cannot be deleted holds up no other.
            left = set(expired)
            if await self._purged(rooms):
                continue
            for room in rooms:
                if not await self._purged([room]):
                    code = await self._read(partial(journals.code_of, room=room))
                    if (room, code) not in self._unswept:
                        self._unswept.add((room, code))
                        logs.log.error("sweep_skipped", room=code)

    async def _purged(self, rooms: list[int]) -> bool:
        try:
            await self._on_writer(partial(journals.purge, rooms=rooms), writes=True, skip_repair=True)
        except StoreDamaged:
            return False
        return True

    async def _keep_up(self) -> None:
        while True:
            with suppress(StoreUnavailable, StoreDamaged):
                await self.purge()
            for _ in range(CHECKPOINTS_PER_PURGE):
                await asyncio.sleep(CHECKPOINT_INTERVAL)
                with suppress(StoreUnavailable):
                    await self._checkpointer.run(_checkpoint)

    def _write(self, work: Work[T]) -> Awaitable[T]:
        return self._on_writer(work, writes=True)

    def _on_writer(self, work: Work[T], *, writes: bool = False, skip_repair: bool = False) -> Awaitable[T]:
        return self._writer.submit(Call(work, writes, skip_repair)) if self._is_open else _closed()

    async def _read(self, work: Work[T]) -> T:
        await self._ready_to_read()
        return await self._reader.read(work)

    async def _ready_to_read(self) -> None:
        if self._is_open and not self._as_source and self._clock.step():
            # The writer moves the expiries before any job. Until then a live room could look expired.
            await self._on_writer(lambda _: None)
        if not self._is_open:
            await _closed()


def _journal_of(database: apsw.Connection, room: salvage.RoomRow) -> StoredJournal | None:
    # A server may have renewed or swept the room since it was listed, so its code is tried first.
    with suppress(*file.DAMAGE):
        return journals.read_whole(database, room.code)
    left = room.expires - time.time()
    return StoredJournal(room.code, journals.entries_of(database, room.id), left) if left > 0 else None


def _checkpoint(database: apsw.Connection) -> None:
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _closed() -> "asyncio.Future[T]":
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    future.set_exception(StoreUnavailable("The store is closed."))
    return future
