"""A journal can be replaced at once, on the same condition as an append."""

from itertools import pairwise

import pytest

from fusefuda.store import Entry, Head

OLD = [Entry(0, b"a", b"0", b"first"), Entry(1, b"b", b"1"), Entry(2, b"c", b"2", b"latest")]


@pytest.fixture
async def journal(store):
    await store.create("ROOM", OLD[0], 100)
    for before, entry in pairwise(OLD):
        await store.append("ROOM", before.op, entry, 100)


@pytest.mark.parametrize("length", [1, 3, 5])
async def test_a_rewrite_replaces_every_entry_and_keeps_the_expiry(journal, store, other, length):
    new = [Entry(0, b"x0", b"new", b"anew"), *(Entry(at, b"x%d" % at, b"new") for at in range(1, length))]
    assert await store.rewrite("ROOM", b"c", new)
    assert await store.rewrite("ROOM", b"c", new), "a repeat is told that it is stored"
    assert await other.read_all("ROOM") == await other.load("ROOM") == new
    assert await other.read_after("ROOM", Head(2, b"c")) is None
    assert not await other.append("ROOM", b"c", Entry(3, b"d", b"3"), 100)
    assert 0 < (await anext(other.journals())).lifetime <= 101
    assert await other.append("ROOM", new[-1].op, Entry(length, b"d", b"3"), 100)


async def test_a_rewrite_that_lost_a_race_or_finds_no_room_changes_nothing(journal, store):
    assert not await store.rewrite("ROOM", b"b", [Entry(0, b"x", b"new", b"anew")])
    assert not await store.rewrite("ROOM", b"b", OLD[:2])
    assert not await store.rewrite("NONE", b"c", OLD)
    assert (await store.read_all("ROOM"), await store.read_all("NONE")) == (OLD, [])
