"""What both stores promise about expiring keys."""

import asyncio

import pytest

from tests.store.journals import DAY, eventually


@pytest.mark.parametrize("key", ["plain", "", "'; DROP TABLE shelves; --", "}:key:*\r\n", "伏せ札"])
async def test_a_key_is_set_read_and_removed_on_its_own_namespace(store, other, key):
    await store.put("packs", key, b"\0\xff", DAY)
    assert await other.get("packs", key) == b"\0\xff"
    assert await other.get("profiles", key) is None
    assert [(item.namespace, item.key) async for item in other.stored_keys()] == [("packs", key)]
    await store.put("packs", key, None, DAY)
    assert await other.get("packs", key) is None
    assert await other.items("packs", 10) == {}


async def test_swapping_tells_an_absent_key_from_an_empty_one(store):
    assert not await store.swap("s", "k", b"", b"x", DAY)
    assert await store.swap("s", "k", None, b"", DAY)
    assert not await store.swap("s", "k", None, b"x", DAY)
    assert await store.swap("s", "k", b"", b"-", DAY)
    assert not await store.swap("s", "k", b"*", b"x", DAY)
    assert await store.swap("s", "k", b"-", None, DAY)
    assert await store.get("s", "k") is None


async def test_of_twenty_racing_swaps_one_wins(store, other):
    results = await asyncio.gather(
        *((store, other)[n % 2].swap("s", "k", None, b"%d" % n, DAY) for n in range(20))
    )
    assert results.count(True) == 1
    assert await store.get("s", "k") == b"%d" % results.index(True)


async def test_items_come_with_the_longest_lived_first(store):
    for key, lifetime in {"b": 2000, "c": 1000, "a": 3000}.items():
        await store.put("s", key, key.encode(), lifetime)
    assert list((await store.items("s", 2)).items()) == [("a", b"a"), ("b", b"b")]
    assert await store.items("s", 0) == {}


async def test_an_expired_key_is_absent(store):
    await store.put("s", "stays", b"1", DAY)
    await store.put("s", "goes", b"2", 0.01)

    async def gone():
        return await store.get("s", "goes") is None

    await eventually(gone)
    assert await store.items("s", 10) == {"stays": b"1"}
    assert await store.swap("s", "goes", None, b"3", DAY)
