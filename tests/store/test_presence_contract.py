"""What both stores promise about other nodes."""

import pytest

from fusefuda.store import RoomStatus
from tests.store.journals import CODE, eventually, extend, head, write


@pytest.fixture
def presence_lifetime(monkeypatch):
    def shorten(seconds):
        for kind in ("sqlite", "redis"):
            monkeypatch.setattr(f"fusefuda.store.{kind}.presence.PRESENCE_LIFETIME", seconds)

    shorten(600)
    return shorten


@pytest.fixture(autouse=True)
async def watched_like_one_room_of_thousands(presence_lifetime, store, monkeypatch):
    monkeypatch.setattr("fusefuda.store.redis.presence.ROOMS_IN_ROTATION", 0)
    store.watch(CODE)


async def test_statuses_leave_out_a_room_that_no_other_node_has_changed(store):
    await write(store, 0)
    await store.heartbeat()
    assert CODE in await store.statuses([CODE])
    await extend(store, 1)
    await store.heartbeat()
    assert await store.statuses([CODE]) == {}


async def test_statuses_show_another_nodes_move(store, other):
    await write(store, 1)
    assert await store.statuses([CODE, "ABSENT"]) == {CODE: RoomStatus(head(1)), "ABSENT": RoomStatus(None)}
    await extend(other, 2)
    assert await store.statuses([CODE]) == {CODE: RoomStatus(head(2))}
    assert await store.statuses([]) == {}


async def test_a_change_is_not_missed_by_a_room_left_out_of_one_round(store, other):
    await write(store, 0)
    await store.statuses([CODE])
    await extend(other, 1)
    await store.statuses(["ABSENT"])
    assert await store.statuses([CODE]) == {CODE: RoomStatus(head(1))}


async def test_a_change_while_the_room_was_not_watched_is_not_missed(store, other):
    await write(store, 0)
    await store.statuses([CODE])
    store.unwatch(CODE)
    await store.status(CODE)
    await extend(other, 1)
    store.watch(CODE)
    assert await store.statuses([CODE]) == {CODE: RoomStatus(head(1))}


async def test_statuses_show_that_a_room_expired(store, monkeypatch):
    monkeypatch.setattr("fusefuda.store.redis.presence.ROOMS_IN_ROTATION", 1)
    store.watch("FIRST")
    await write(store, 0)
    await store.statuses([CODE])
    await extend(store, 1, lifetime=0.2)

    async def gone():
        return (await store.statuses(["FIRST", CODE])).get(CODE) == RoomStatus(None)

    await eventually(gone)


async def test_a_node_sees_who_is_on_the_others(url, opened, store, other):
    await write(store, 0)
    await store.announce(CODE, ["p1"])
    await other.announce(CODE, ["p2", '観客 "1"'])
    await (await opened(url)).announce(CODE, {"p2", "p3"})
    assert (await store.status(CODE)).elsewhere == {"p2", "p3", '観客 "1"'}
    await store.statuses([CODE])
    await other.announce(CODE, [])
    assert (await store.statuses([CODE]))[CODE].elsewhere == {"p2", "p3"}


async def test_a_node_that_closes_takes_its_players_with_it(store, other):
    await write(store, 0)
    await other.announce(CODE, ["p2"])
    await other.close()
    assert await store.status(CODE) == RoomStatus(head(0))


async def test_presence_lapses_without_a_heartbeat_and_returns_with_one(store, other, presence_lifetime):
    await write(store, 0)
    await other.announce(CODE, ["p2"])
    assert (await store.statuses([CODE]))[CODE].elsewhere == {"p2"}
    presence_lifetime(0.1)
    await other.heartbeat()

    async def lapsed():
        return await store.statuses([CODE]) == {CODE: RoomStatus(head(0))}

    await eventually(lapsed)
    presence_lifetime(600)
    await store.heartbeat()
    if hasattr(store, "purge"):
        await store.purge()
    await other.heartbeat()
    assert (await store.statuses([CODE]))[CODE].elsewhere == {"p2"}
