"""What both stores promise about journals."""

import asyncio
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fusefuda.store import Entry, Head, StoreUnavailable, store_at
from tests.store.journals import CODE, DAY, entry, eventually, extend, head, lifetimes, write


async def test_a_journal_reads_back_as_written_on_any_node(store, other):
    await write(store, 3)
    assert await other.read_all(CODE) == await other.load(CODE) == [entry(n) for n in range(4)]


async def test_a_code_is_taken_once_and_creating_may_be_repeated(store, other):
    await write(store, 1)
    assert await other.create(CODE, entry(0), DAY)
    assert not await other.create(CODE, entry(0, by="b"), DAY)
    assert await store.read_all(CODE) == [entry(0), entry(1)]


async def test_only_creation_makes_a_journal(store):
    assert not await extend(store, 1)
    assert await store.load(CODE) == await store.read_all(CODE) == []
    assert await store.read_after(CODE, head(0)) is None
    assert await lifetimes(store) == {}


async def test_a_repeated_append_is_stored_once_even_after_later_ones(store):
    await write(store, 3)
    assert await extend(store, 3)
    assert await extend(store, 1)
    assert len(await store.read_all(CODE)) == 4


@pytest.mark.parametrize(
    ("after", "number"), [(b"a1", 2), (b"b2", 3), (b"a", 3), (b"a22", 3), (b"a2", 4), (b"a2", 2), (b"", 0)]
)
async def test_an_append_must_follow_the_last_record(store, after, number):
    await write(store, 2)
    assert not await store.append(CODE, after, entry(number, by="b"), DAY)
    assert await store.read_all(CODE) == [entry(0), entry(1), entry(2)]


async def test_of_twenty_racing_appends_one_wins(store, other):
    await write(store, 0)
    rivals = [entry(1, by=f"rival {n} ", snapshot=n % 7 == 6) for n in range(20)]
    results = await asyncio.gather(
        *((store, other)[n % 2].append(CODE, b"a0", rival, DAY) for n, rival in enumerate(rivals))
    )
    assert results.count(True) == 1
    assert (await store.status(CODE)).head.op == rivals[results.index(True)].op


async def test_one_lost_race_does_not_touch_the_rest_of_a_large_group(store):
    codes = [f"R{n:05}" for n in range(600)]
    await asyncio.gather(*(write(store, 0, code=code) for code in codes))
    results = await asyncio.gather(
        *(store.append(code, b"no" if code == "R00070" else b"a0", entry(1), DAY) for code in codes)
    )
    assert [code for code, stored in zip(codes, results, strict=True) if not stored] == ["R00070"]
    statuses = await store.statuses(codes)
    assert [code for code in codes if statuses[code].head != head(1)] == ["R00070"]


async def test_loading_starts_at_the_latest_snapshot(store):
    await write(store, 6, snapshots={2, 4})
    assert await store.load(CODE) == [entry(4, snapshot=True), entry(5), entry(6)]
    whole = await store.read_all(CODE)
    assert whole[0] == entry(0)
    assert [item.record for item in whole] == [entry(n).record for n in range(7)]


async def test_reading_on_needs_the_very_record_that_was_seen(store):
    await write(store, 3, snapshots={2})
    assert await store.read_after(CODE, head(1)) == [entry(2), entry(3)]
    assert await store.read_after(CODE, head(3)) == []
    assert await store.read_after(CODE, head(1, by="b")) is None
    assert await store.read_after(CODE, head(4)) is None


async def test_an_expired_room_is_gone_and_its_code_comes_round_again(store):
    await write(store, 2, snapshots={1})
    assert await extend(store, 3, lifetime=0.01)

    async def gone():
        return await store.load(CODE) == []

    await eventually(gone)
    assert not await extend(store, 4)
    assert await store.create(CODE, entry(0, by="b"), DAY)
    assert await store.load(CODE) == [entry(0, by="b")]
    assert not await extend(store, 1)
    assert await store.read_after(CODE, head(0)) is None


async def test_an_append_sets_the_lifetime_anew(store):
    await write(store, 0, lifetime=1000)
    for number, lifetime in enumerate([DAY, DAY, 5000], start=1):
        await extend(store, number, lifetime=lifetime)
        assert lifetime - 60 < (await lifetimes(store))[CODE] < lifetime * 1.02


async def test_closing_finishes_the_writes_under_way(store, other):
    await write(store, 0)
    pending = store.append(CODE, b"a0", entry(1, size=200_000), DAY)
    await store.close()
    assert await pending
    assert await other.read_after(CODE, head(0)) == [entry(1, size=200_000)]
    for call in (store.ping(), extend(store, 2), store.load(CODE)):
        with pytest.raises(StoreUnavailable):
            await call


async def test_a_caller_that_gives_up_disturbs_no_other(store):
    await write(store, 0)
    await write(store, 0, code="SECOND")
    abandoned = asyncio.ensure_future(store.append(CODE, b"a0", entry(1), DAY))
    kept = store.append("SECOND", b"wrong", entry(1), DAY)
    abandoned.cancel()
    assert await kept is False
    assert await extend(store, 1, code="SECOND")


_rooms = count()
_attempts = st.tuples(st.integers(0, 1), st.integers(0, 2), st.binary(max_size=20), st.none() | st.binary())


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(attempts=st.lists(_attempts, max_size=12))
def test_two_nodes_with_stale_copies_behave_like_one_list(url, attempts):
    async def play():
        nodes, code, model = [store_at(url), store_at(url)], f"P{next(_rooms)}", [entry(0)]
        for node in nodes:
            await node.open()
        await nodes[0].create(code, model[0], DAY)
        for step, (node, behind, record, snapshot) in enumerate(attempts):
            seen = model[max(0, len(model) - 1 - behind)]
            new = Entry(seen.number + 1, b"op%d" % step, record, snapshot)
            assert await nodes[node].append(code, seen.op, new, DAY) == (seen is model[-1])
            if seen is model[-1]:
                model.append(new)
            latest = max(item.number for item in model if item.snapshot is not None)
            assert await nodes[1 - node].load(code) == model[latest:]
            assert (await nodes[1 - node].status(code)).head == Head(model[-1].number, model[-1].op)
        for node in nodes:
            await node.close()

    asyncio.run(play())
