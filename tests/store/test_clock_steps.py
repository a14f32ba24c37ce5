"""When the system clock is set back, what should lapse still does."""

import time

import pytest

from tests.store.journals import CODE, DAY, client_of, eventually, extend, lifetimes, write

HOUR = 3600


@pytest.fixture
def step(url, monkeypatch):
    """Sets the store's clock. Redis's own is out of reach, so all its expiries move the other way."""

    def on_sqlite(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    def on_redis(seconds):
        with client_of(url) as client:
            for key in list(client.scan_iter()):
                if (moment := client.pexpiretime(key)) > 0:
                    client.pexpireat(key, moment - seconds * 1000)
                for member in client.zrange(key, 0, -1) if client.type(key) == b"zset" else ():
                    client.zincrby(key, -seconds * 1000, member)

    return on_sqlite if url.startswith("sqlite") else on_redis


async def test_a_silent_nodes_players_still_go_offline(store, other, step, monkeypatch):
    async def heartbeats(lifetime):
        for kind in ("sqlite", "redis"):
            monkeypatch.setattr(f"fusefuda.store.{kind}.presence.PRESENCE_LIFETIME", lifetime)
        await store.heartbeat()
        await other.heartbeat()

    await write(store, 0)
    await other.announce(CODE, ["p1"])
    await heartbeats(600)
    assert (await store.status(CODE)).elsewhere == {"p1"}
    await heartbeats(1)
    step(-HOUR)

    async def offline():
        await store.heartbeat()
        return not (await store.status(CODE)).elsewhere

    await eventually(offline)


@pytest.mark.parametrize("url", ["sqlite", "redis"], indirect=True)
async def test_a_place_in_a_queue_still_lapses(store, step):
    await store.heartbeat()
    await store.put("profiles", "ann", b"{}", DAY)
    await store.put("queue", "ann", b"waiting", 1)
    step(-HOUR)

    async def lapsed():
        await store.heartbeat()
        return await store.get("queue", "ann") is None and not await store.items("queue", 9)

    await eventually(lapsed)
    assert await store.get("profiles", "ann") == b"{}"


async def test_a_move_gives_its_room_the_usual_lifetime_again(store, step):
    await write(store, 0)
    step(-HOUR)
    assert await extend(store, 1)
    assert DAY < (await lifetimes(store))[CODE] < DAY + HOUR / 2


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seconds", [-HOUR, HOUR])
async def test_on_a_shared_file_a_room_keeps_the_time_that_it_had_left(store, other, step, seconds):
    await write(store, 0, lifetime=600)
    for node in (store, other):
        await node.heartbeat()
    step(seconds)
    for node in (store, other):
        assert 500 < (await lifetimes(node))[CODE] < 610
