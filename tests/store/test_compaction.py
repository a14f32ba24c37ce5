"""A quiet journal is compacted by itself, and nobody who reads or writes it can tell."""

import asyncio
from random import Random

import pytest
from redis import Redis

from fusefuda.rooms.storage import records
from fusefuda.store import Entry, StoredJournal, StoreError, archive, store_at
from fusefuda.store.copying import copy
from fusefuda.store.interface import NewerFormat, StoreDamaged
from fusefuda.store.redis import RedisStore, layout
from tests.store.journals import CODE, DAY, entry, eventually, extend, head, write
from tests.store.measure_compaction import memory_of, play
from tests.support.player import http, new_room, seat_all
from tests.support.server import Server

KEYS = (layout.journal_key(CODE), layout.snapshots_key(CODE))


@pytest.fixture
def url(redis_url):
    return redis_url


@pytest.fixture
def client(url):
    with Redis.from_url(url) as client:
        yield client


@pytest.fixture
async def whole(store):
    """The entries of a journal that has just been compacted."""
    await write(store, 9, snapshots=(3, 6))
    entries = await store.read_all(CODE)
    assert await store.compact(CODE)
    return entries


async def until_compacted(client, code=CODE):
    async def is_compacted():
        return client.llen(layout.journal_key(code)) == 1

    await eventually(is_compacted)


async def test_every_read_gives_what_it_did_and_leaves_it_compacted(whole, other, client):
    assert await other.read_all(CODE) == whole
    assert await other.load(CODE) == whole[6:]
    for number in range(10):
        later = [entry(each) for each in range(number + 1, 10)]
        assert await other.read_after(CODE, head(number)) == later
        assert await other.read_after(CODE, head(number, by="b")) is None
    assert await other.read_after(CODE, head(10)) is None
    assert (await other.status(CODE)).head == (await other.statuses([CODE]))[CODE].head == head(9)
    assert await other.create(CODE, entry(0), DAY)
    assert not await other.create(CODE, entry(0, by="b"), DAY)
    assert not await other.compact(CODE)
    assert client.llen(KEYS[0]) == 1


@pytest.mark.parametrize(("number", "by", "stored"), [(4, "a", True), (9, "a", True), (9, "b", False)])
async def test_a_repeated_append_is_known_and_a_rival_is_refused(whole, other, number, by, stored):
    assert await extend(other, number, by=by) is stored
    assert await other.read_all(CODE) == whole


async def test_of_two_moves_into_a_compacted_room_one_is_stored(whole, store, other):
    stored = await asyncio.gather(extend(store, 10), extend(other, 10, by="b"))
    assert sorted(stored) == [False, True]
    assert await store.read_all(CODE) == [*whole, entry(10, by="a" if stored[0] else "b")]


async def test_compacting_and_rewriting_keep_the_expiry(store, client):
    await write(store, 3)
    expiry = [client.pexpiretime(key) for key in KEYS]
    assert await store.compact(CODE)
    assert [client.pexpiretime(key) for key in KEYS] == expiry
    new = [entry(number, by="b") for number in range(4)]
    assert not await store.rewrite(CODE, head(2).op, new)
    for _ in range(2):
        assert await store.compact(CODE)
        assert await store.rewrite(CODE, head(3).op, new)
    assert await store.read_all(CODE) == new
    assert [client.pexpiretime(key) for key in KEYS] == expiry


async def test_no_move_is_lost_to_a_compaction_at_the_same_instant(store, other):
    random, compacted = Random(1), 0
    await write(store, 1)

    for number in range(2, 60):
        compacting = asyncio.create_task(other.compact(CODE))
        # Every tenth move lets the compaction win, however slow the machine is.
        await asyncio.wait([compacting], timeout=random.random() * 0.012 if number % 10 else None)
        assert await extend(store, number)
        compacted += await compacting
    assert compacted
    assert await store.read_all(CODE) == [entry(number) for number in range(60)]


async def test_a_move_made_while_the_archive_is_packed_wins(store, other, monkeypatch):
    await write(store, 3)
    pack, loop = archive.pack, asyncio.get_running_loop()

    def pack_after_a_move(entries):
        assert asyncio.run_coroutine_threadsafe(extend(other, 4), loop).result(60)
        return pack(entries)

    monkeypatch.setattr(archive, "pack", pack_after_a_move)
    assert not await store.compact(CODE)
    assert await store.read_all(CODE) == [entry(number) for number in range(5)]


async def test_a_full_redis_can_still_be_compacted(store, client):
    await write(store, 3)
    client.config_set("maxmemory", 1)
    try:
        assert await store.compact(CODE)
    finally:
        client.config_set("maxmemory", "1gb")


async def test_a_copy_holds_the_whole_journal(whole, store, opened, sqlite_url):
    target = await opened(sqlite_url)
    assert (await copy(store, target)).rooms == 1
    assert await target.read_all(CODE) == whole


async def test_an_archive_in_an_older_versions_backup_is_restored_whole(whole, opened, sqlite_url):
    backup, target = await opened(sqlite_url), await opened(f"{sqlite_url}2")
    assert await backup.restore(StoredJournal(CODE, [archive.pack(whole)], DAY))
    await copy(backup, target)
    assert await target.read_all(CODE) == whole


async def test_on_a_cluster_every_shard_is_searched_and_its_rooms_go_on(cluster_url, opened):
    store, codes = await opened(f"{cluster_url}?compact_after=0.05"), [f"ROOM{n:02}" for n in range(12)]
    writer = await opened(cluster_url)
    for code in codes:
        await write(writer, 3, code=code)

    async def all_are_compacted():
        return all([archive.is_archive((await RedisStore.load(store, code))[0]) for code in codes])

    await eventually(all_are_compacted)
    for code in codes:
        assert await extend(writer, 4, code=code)
        assert await writer.read_all(code) == [entry(number) for number in range(5)]


async def test_a_node_that_knows_no_archives_takes_it_for_a_newer_format(whole, store):
    with pytest.raises(NewerFormat):
        records.read_checkpoint((await RedisStore.load(store, CODE))[0])
    assert await RedisStore.read_after(store, CODE, head(9)) is None
    assert not await RedisStore.append(store, CODE, head(9).op, entry(10), DAY)


async def test_damage_is_that_rooms_alone(whole, store, client):
    await write(store, 3, code="SOUND1")
    assert await store.compact("SOUND1")
    client.lset(KEYS[0], 0, client.lindex(KEYS[0], 0)[:-9])
    for call in (store.load(CODE), store.read_all(CODE), extend(store, 10)):
        with pytest.raises(StoreDamaged, match="compacted journal"):
            await call
    lines = []
    assert [journal.code async for journal in store.journals(lines.append)] == ["SOUND1"]
    assert lines == [f"Room {CODE} is damaged. Its compacted journal cannot be read."]


def test_an_archive_with_any_byte_changed_is_damaged_or_the_same():
    random = Random(2)
    entries = [
        Entry(n, random.randbytes(random.randint(1, 20)), random.randbytes(n), None if n % 5 else b"s")
        for n in range(12)
    ]
    packed = archive.pack(entries)
    assert archive.unpack(packed) == entries
    for place in range(len(packed.record)):
        changed = bytearray(packed.record)
        changed[place] ^= 1 << random.randrange(8)
        try:
            found = archive.unpack(Entry(0, packed.op, bytes(changed)))
        except StoreDamaged:
            continue
        assert found == entries


async def test_the_room_of_a_dead_node_is_found(url, opened, client):
    await write(await opened(f"{url}?compact_after=0"), 3)
    client.set(layout.journal_key("BROKEN"), "not a list")
    assert client.llen(KEYS[0]) == 4
    await opened(f"{url}?compact_after=0.05")
    await until_compacted(client)


@pytest.mark.parametrize("text", ["", "-1", "soon", "1e3", "1000000"])
def test_a_wrong_setting_is_named(text):
    with pytest.raises(StoreError, match="compact_after is a number of seconds"):
        store_at(f"redis://127.0.0.1/0?compact_after={text}")


async def test_real_matches_shrink_to_a_quarter_keep_their_replay_and_go_on(url, client):
    with Server(store=url) as server:
        code = await play(server.url, "maidens-quest", {"mode": "coop", "players": 2})
        replay = http(f"{server.url}/api/rooms/{code}/replay")
        assert replay[0] == 200
        before = memory_of(url, code)
        server.kill()
    with Server(store=f"{url}?compact_after=0.1") as server:
        await until_compacted(client, code)
        assert memory_of(url, code) <= before / 4
        assert http(f"{server.url}/api/rooms/{code}/replay") == replay
        held = new_room(server.url)
        players = await seat_all(server.url, held)
        await until_compacted(client, held)
        assert all(await asyncio.gather(*(player.play() for player in players)))
        for player in players:
            await player.leave()
