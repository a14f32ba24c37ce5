"""Small journals for the store's tests."""

import asyncio
from contextlib import suppress

from redis import Redis, RedisCluster

from fusefuda.rooms.rules.room import Room, Settings
from fusefuda.rooms.storage.records import ROOM_FORMAT, Checkpoint, Record, encode
from fusefuda.store import Entry, Head, Store, StoredJournal, StoreUnavailable

DAY = 86400.0
CODE = "ABC123"


def client_of(url: str) -> Redis | RedisCluster:
    if url.startswith("redis+cluster"):
        return RedisCluster.from_url(url.replace("+cluster", "").partition(",")[0])
    return Redis.from_url(url)


def entry(number: int, *, by: str = "a", snapshot: bool = False, size: int = 1) -> Entry:
    state = b"state %d" % number if snapshot or number == 0 else None
    return Entry(number, f"{by}{number}".encode(), b"\0\xff%d" % number * size, state)


def head(number: int, by: str = "a") -> Head:
    return Head(number, entry(number, by=by).op)


async def extend(store: Store, number: int, *, code: str = CODE, lifetime: float = DAY, **kind) -> bool:
    return await store.append(code, entry(number - 1).op, entry(number, **kind), lifetime)


async def write(store: Store, last: int, *, code: str = CODE, snapshots=(), lifetime: float = DAY) -> None:
    assert await store.create(code, entry(0), lifetime)
    for number in range(1, last + 1):
        assert await extend(store, number, code=code, snapshot=number in snapshots, lifetime=lifetime)


async def lifetimes(store: Store) -> dict[str, float]:
    return {journal.code: journal.lifetime async for journal in store.journals()}


async def eventually(holds) -> None:
    async with asyncio.timeout(60):
        while True:
            with suppress(StoreUnavailable):
                if await holds():
                    return
            await asyncio.sleep(0.02)


def room_entry(code: str, number: int) -> Entry:
    """An entry that decodes as a room's does."""
    record = encode(Record(ROOM_FORMAT, {"seed": [f"{code}:{number} " * 20]}, (), (), None))
    room = Room(code, "game", 1, "seed", Settings({"players": 2}, "pack"))
    snapshot = None if number else encode(Checkpoint(ROOM_FORMAT, room, ()))
    return Entry(number, entry(number).op, record, snapshot)


async def write_room(store: Store, code: str, last: int, lifetime: float = DAY) -> None:
    assert await store.restore(StoredJournal(code, [room_entry(code, n) for n in range(last + 1)], lifetime))
