"""Real sentinels, and a store that follows them."""

import asyncio
import socket
from contextlib import suppress

import pytest
import trustme

from deploy.processes import LOOPBACK, free_port, wait_for
from deploy.redis_sentinel import NAME, SentinelServer, running_sentinels
from deploy.redis_server import RedisServer
from fusefuda.store import StoreError, StoreUnavailable, store_at


async def until_stored(store, key):
    async with asyncio.timeout(60):
        while True:
            with suppress(StoreUnavailable):
                return await store.put("tests", key, b"kept", 600)
            await asyncio.sleep(0.05)


@pytest.fixture(scope="module")
def guarded():
    with running_sentinels("--requirepass", "hunter2", replicas=0, sentinels=1) as watched:
        yield watched


async def test_a_killed_primary_is_followed_with_all_that_was_acknowledged(opened):
    with running_sentinels(replicas=2) as watched:
        store = await opened(f"{watched.url}?replicas=1")
        await until_stored(store, "before")
        primary, *replicas = watched.servers
        primary.kill()
        await until_stored(store, "after")
        assert any(each.is_primary for each in replicas)
        watched.sentinels[0].freeze()
        late = await opened(watched.url)
        assert [await late.get("tests", key) for key in ("before", "after")] == [b"kept"] * 2


async def test_a_primary_that_is_replaced_while_it_runs_is_left(opened):
    with running_sentinels(sentinels=1) as watched:
        store = await opened(watched.url)
        former, promoted = watched.servers
        # It must not be told of its demotion, so that only the sentinel's word can move the store.
        former.ask("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
        watched.sentinels[0].ask("SENTINEL", "FAILOVER", NAME)
        await asyncio.to_thread(wait_for, lambda: promoted.is_primary, "the promotion")
        async with asyncio.timeout(60):
            while not promoted.ask("KEYS", "*moved*"):
                await until_stored(store, "moved")
                await asyncio.sleep(0.05)
        assert former.is_primary


async def test_the_store_works_while_no_sentinel_does(guarded, opened):
    store = await opened(guarded.url.replace("//", "//:hunter2@") + "/3?sentinel_password=hunter2")
    guarded.sentinels[0].kill()
    try:
        await asyncio.sleep(0.7)
        await store.put("tests", "key", b"kept", 600)
    finally:
        guarded.sentinels[0].start()
    assert list(guarded.servers[0].ask("INFO", "keyspace")) == ["db3"]


async def test_tls_covers_the_sentinels_and_the_primary_and_is_checked(tmp_path, opened):
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "redis.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(pem)
    tls = f"--tls-cert-file {pem} --tls-key-file {pem} --tls-ca-cert-file {ca} --tls-auth-clients no".split()
    primary_port, port = str(free_port()), str(free_port())
    watching = [f"monitor {NAME} {LOOPBACK} {primary_port} 1"]
    options = (*tls, "--tls-port", port, "--tls-replication", "yes")
    with (
        RedisServer(*tls, "--tls-port", primary_port),
        SentinelServer(watching, *options, name="sentinel", directory=None),
    ):
        url = f"rediss+sentinel://{LOOPBACK}:{port}/{NAME}"
        await (await opened(f"{url}?ssl_ca_certs={ca}")).ping()
        with pytest.raises(StoreError, match="certificate verify failed"):
            await store_at(url).open()


@pytest.mark.parametrize(
    ("form", "advice"),
    [
        (":hunter2@{sentinel}/other?sentinel_password=hunter2", "no primary of that name. They watch: rooms"),
        (":hunter2@{sentinel}/rooms", "setting sentinel_password"),
        (":hunter2@{sentinel}/rooms?sentinel_password=hunter3", "setting sentinel_password"),
        (":hunter3@{sentinel}/rooms?sentinel_password=hunter2", "invalid username-password"),
        (":hunter2@{primary}/rooms?sentinel_password=hunter2", "a Redis, but no sentinel"),
        (":hunter2@{closed}/rooms?sentinel_password=hunter2", "No sentinel answers"),
    ],
)
async def test_a_wrong_address_gets_one_clear_line_without_a_password(guarded, form, advice):
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        ports = {
            "sentinel": guarded.sentinels[0].port,
            "primary": guarded.servers[0].port,
            "closed": closed.getsockname()[1],
        }
        url = "redis+sentinel://" + form.format_map(
            {key: f"{LOOPBACK}:{port}" for key, port in ports.items()}
        )
        with pytest.raises(StoreError, match=advice) as refusal:
            await store_at(url).open()
    assert "hunter" not in str(refusal.value)
    assert "\n" not in str(refusal.value)
