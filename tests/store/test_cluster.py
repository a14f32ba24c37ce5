"""What the Redis store has to get right on a cluster: spreading, moving slots, failovers and wrong setups."""

import asyncio
import random
from contextlib import suppress
from functools import partial

import pytest
import trustme
from redis.crc import key_slot

from deploy.processes import free_port
from deploy.redis_cluster import running_redis_cluster
from fusefuda.store import StoreError, StoreUnavailable
from fusefuda.store.copying import copy_between
from tests.store.journals import CODE, DAY, entry, eventually, extend, head, write
from tests.store.test_redis import watching
from tests.support.redis_server import RedisServer

CODES = [f"ROOM{number:02}" for number in range(12)]


def slot_of(tag: str) -> int:
    return key_slot(tag.encode())


def next_shard(cluster, slot: int) -> int:
    return (cluster.shard_of(slot) + 1) % len(cluster.shards)


async def move(cluster, slot: int) -> None:
    await asyncio.to_thread(cluster.move_slots, [slot], next_shard(cluster, slot))


async def test_rooms_and_a_namespace_reach_every_shard(shared_cluster, cluster_url, opened):
    store = await opened(cluster_url)
    for code in CODES:
        await write(store, 0, code=code)
        await store.put("profiles", code, b"{}", DAY)
    for server in shared_cluster.servers:
        assert server.ask("KEYS", "*:journal")
        assert server.ask("KEYS", "*profiles*:key:*")


async def test_a_namespace_is_listed_in_order_of_expiry_across_its_parts(cluster_url, opened):
    store = await opened(cluster_url)
    minutes = random.Random(1).sample(range(1, 200), 80)
    await asyncio.gather(*[store.put("due#1", f"k{n}", b"%d" % n, n * 60) for n in minutes])
    in_order = [(f"k{n}", b"%d" % n) for n in sorted(minutes)]
    for limit in (1, 7, 500):
        assert list((await store.items("due#1", limit, soonest=True)).items()) == in_order[:limit]
        assert list((await store.items("due#1", limit)).items()) == in_order[::-1][:limit]
    assert {key.namespace async for key in store.stored_keys()} == {"due#1"}


async def test_no_move_fails_while_its_rooms_slot_moves(shared_cluster, cluster_url, opened):
    here, there = await opened(cluster_url), await opened(cluster_url)
    await watching(there, CODE)
    await write(here, 0)

    async def reshard():
        for _ in shared_cluster.shards:
            await move(shared_cluster, slot_of(CODE))

    moving, last = asyncio.create_task(reshard()), 0
    while not moving.done():
        last += 1
        assert await extend(here, last)
    await moving
    assert await there.load(CODE) == [entry(number) for number in range(last + 1)]
    assert (await there.statuses([CODE]))[CODE].head == head(last)


async def test_a_half_moved_slot_is_served_but_not_copied(shared_cluster, cluster_url, opened, sqlite_url):
    store = await opened(cluster_url)
    await write(store, 1)
    await store.announce(CODE, ["p1"])
    slot = slot_of(CODE)
    to_shard = next_shard(shared_cluster, slot)
    source, target = shared_cluster.primary(shared_cluster.shard_of(slot)), shared_cluster.primary(to_shard)
    target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.ask("CLUSTER", "MYID"))
    source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.ask("CLUSTER", "MYID"))
    try:
        for key in source.ask("CLUSTER", "GETKEYSINSLOT", slot, 9):
            source.ask("MIGRATE", "127.0.0.1", target.port, key, 0, 10000)
        target.ask("SCRIPT", "FLUSH")
        assert await extend(store, 2)
        with pytest.raises(StoreUnavailable, match="slots are being moved"):
            await copy_between(cluster_url, sqlite_url)
    finally:
        shared_cluster.move_slots([slot], to_shard)


async def test_notifications_follow_their_channels_slot(shared_cluster, cluster_url, opened):
    here = await opened(cluster_url)
    [channel] = [name for each in shared_cluster.servers for name in each.ask("PUBSUB", "SHARDCHANNELS")]
    there = await opened(cluster_url)
    notifications = await watching(here, CODE)
    await write(there, 1)
    assert await notifications.get() == CODE
    await move(shared_cluster, slot_of(channel))

    async def notified():
        await there.announce(CODE, ["p1"])
        await there.announce(CODE, [])
        return not notifications.empty()

    await eventually(notified)


async def test_a_site_is_copied_onto_a_cluster_and_back(redis_url, cluster_url, sqlite_url, opened):
    store = await opened(redis_url)
    for code in CODES:
        await write(store, 2, code=code)
        await store.put("profiles", code, code.encode(), DAY)
    assert await copy_between(redis_url, cluster_url) == (len(CODES), len(CODES))
    await copy_between(cluster_url, sqlite_url)
    back = await opened(sqlite_url)
    assert await back.items("profiles", 99) == await store.items("profiles", 99)
    for code in CODES:
        assert await back.read_all(code) == await store.read_all(code)


@pytest.mark.parametrize("fault", ["kill", "freeze"])
async def test_a_failover_loses_no_acknowledged_move(opened, fault):
    with running_redis_cluster("--appendonly", "no", replicas=2, node_timeout=0.5) as cluster:
        store = await opened(cluster.url + "?replicas=1")
        last = dict.fromkeys(CODES, 0)
        for code in CODES:
            await eventually(partial(store.create, code, entry(0), DAY))

        async def play(code, until):
            while last[code] < until:
                with suppress(StoreUnavailable):
                    assert await extend(store, last[code] + 1, code=code)
                    last[code] += 1

        async with asyncio.timeout(60):
            playing = asyncio.gather(*[play(code, 30) for code in CODES])
            await asyncio.sleep(0.02)
            getattr(cluster.primary(0), fault)()
            await playing
            await asyncio.gather(*[play(code, 31) for code in CODES])

        # At so short a timeout a stall is a failover too, and the store is away for it.
        async def check(code):
            assert await store.load(code) == [entry(number) for number in range(32)]
            return True

        for code in CODES:
            await eventually(partial(check, code))
        await store.close()


async def test_a_single_redis_given_as_a_cluster_is_refused(redis_url, opened):
    with pytest.raises(StoreError, match=r"is not a cluster\. Begin its URL with redis://"):
        await opened(redis_url.replace("redis", "redis+cluster"))


async def test_a_cluster_that_is_down_is_named(opened):
    with RedisServer() as redis:
        redis.kill()
        with pytest.raises(StoreError, match=f"Cannot use Redis at 127.0.0.1:{redis.port}"):
            await opened(f"redis+cluster://127.0.0.1:{redis.port}")


async def test_missing_slots_and_a_wrong_password_are_named(opened):
    options = ("--cluster-enabled", "yes", "--cluster-port", str(free_port()), "--requirepass", "hunter2")
    with RedisServer(*options) as redis:
        url = f"redis+cluster://:hunter2@127.0.0.1:{redis.port}"
        with pytest.raises(StoreError, match="no primary for 16384 of its 16384 slots"):
            await opened(url)
        redis.ask("CLUSTER", "ADDSLOTSRANGE", 0, 15999)
        with pytest.raises(StoreError, match=r"no primary for 384 of its 16384 slots.* slot 16000"):
            await opened(url)
        for wrong in (url.replace("hunter2", "hunter3"), url.replace(":hunter2@", "")):
            with pytest.raises(StoreError, match=r"(?i)auth|password") as refusal:
                await opened(wrong)
            assert "hunter" not in str(refusal.value)


async def test_tls_checks_a_clusters_certificate(tmp_path, opened):
    authority, port, pem = trustme.CA(), free_port(), str(tmp_path / "redis.pem")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    with RedisServer(
        *("--cluster-enabled", "yes", "--cluster-port", str(free_port()), "--tls-cluster", "yes"),
        *("--tls-port", str(port), "--tls-auth-clients", "no", "--tls-cert-file", pem, "--tls-key-file", pem),
        *("--tls-ca-cert-file", str(tmp_path / "ca.pem")),
    ) as redis:
        redis.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        url = f"rediss+cluster://127.0.0.1:{port}"
        with pytest.raises(StoreError, match="certificate verify failed"):
            await opened(url)

        async def serving():
            return "cluster_state:ok" in redis.ask("CLUSTER", "INFO")

        await eventually(serving)
        await write(await opened(f"{url}?ssl_ca_certs={tmp_path}/ca.pem"), 1)
