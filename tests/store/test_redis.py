"""What only the Redis store has to get right: notifications, outages, passwords, TLS and warnings."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trustme
from redis import Redis

from deploy.processes import free_port
from fusefuda.store import RoomStatus, StoreError, StoreUnavailable, store_at
from tests.store.journals import CODE, DAY, entry, eventually, extend, head, write
from tests.support.redis_server import RedisServer


def tell(url, *command):
    with Redis.from_url(url) as client:
        return client.execute_command(*command)


@asynccontextmanager
async def in_front_of(ports, rewrite=lambda data: data):
    """A URL whose new connections go to the last of `ports`, as to an address that can be moved."""

    async def pass_on(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(rewrite(data))

    async def serve(reader, writer):
        answers, commands = await asyncio.open_connection("127.0.0.1", ports[-1])
        await asyncio.gather(pass_on(reader, commands), pass_on(answers, writer))

    with closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as front:
        yield f"redis://127.0.0.1:{front.sockets[0].getsockname()[1]}/0"


async def watching(store, *codes) -> asyncio.Queue:
    notifications = asyncio.Queue()
    store.on_notification = notifications.put_nowait
    for code in codes:
        store.watch(code)
    await store.ping()
    return notifications


async def test_a_watcher_is_notified_of_other_nodes_moves_and_presence(redis_url, opened):
    here, there = await opened(redis_url), await opened(redis_url)
    notifications = await watching(here, CODE, "SECOND")
    await write(there, 1)
    assert await notifications.get() == CODE
    await there.announce("SECOND", ["p1"])
    assert await notifications.get() == "SECOND"


async def test_no_notification_comes_of_own_moves_unwatched_rooms_or_other_databases(redis_url, opened):
    here, there = await opened(redis_url), await opened(redis_url)
    neighbour = await opened(redis_url.replace("/0", "/1"))
    notifications = await watching(here, "OWN", "LEFT", "TWIN", "LAST")
    here.unwatch("LEFT")
    await write(here, 1, code="OWN")
    await write(there, 1, code="LEFT")
    await write(neighbour, 1, code="TWIN")
    await write(there, 1, code="LAST")
    assert await notifications.get() == "LAST"


async def test_notifications_resume_after_their_connection_is_cut(redis_url, opened):
    here, there = await opened(redis_url), await opened(redis_url)
    notifications = await watching(here, CODE)
    assert tell(redis_url, "CLIENT", "KILL", "TYPE", "pubsub") == 2

    async def notified():
        await there.announce(CODE, ["p1"])
        await there.announce(CODE, [])
        return not notifications.empty()

    await eventually(notified)


async def test_a_rooms_keys_share_a_hash_tag_and_nothing_is_kept_for_ever(redis_url, opened):
    store = await opened(redis_url)
    await write(store, 2, snapshots={1})
    await extend(store, 3, lifetime=5000)
    await store.announce(CODE, ["p1"])
    await store.put("s", "k", b"v", DAY)
    expiry = {key.decode(): tell(redis_url, "PEXPIRETIME", key) for key in tell(redis_url, "KEYS", "*")}
    assert {key for key, moment in expiry.items() if moment < 0} == {"fusefuda:format", "fusefuda:nodes"}
    assert expiry["fusefuda:room:{ABC123}:journal"] == expiry["fusefuda:room:{ABC123}:snapshots"]


async def test_a_killed_redis_is_unavailable_and_then_has_every_move(opened):
    with RedisServer() as redis:
        store = await opened(redis.url)
        await write(store, 5)
        redis.kill()
        for call in (extend(store, 6), store.ping(), store.load(CODE)):
            with pytest.raises(StoreUnavailable):
                await call
        redis.start()
        await eventually(lambda: extend(store, 6))
        assert await store.load(CODE) == [entry(n) for n in range(7)]


async def test_presence_and_notifications_return_after_redis_forgot_them(opened, monkeypatch):
    monkeypatch.setattr("fusefuda.store.redis.presence.PRESENCE_LIFETIME", 600)
    with RedisServer("--appendonly", "no") as redis:
        here, there = await opened(redis.url), await opened(redis.url)
        notifications = await watching(here, CODE)
        await here.announce(CODE, ["p1"])
        redis.restart()

        async def restored():
            await here.heartbeat()
            await there.create(CODE, entry(0), DAY)
            await there.announce(CODE, ["p2"])
            await there.announce(CODE, [])
            return (await there.status(CODE)).elsewhere == {"p1"} and not notifications.empty()

        await eventually(restored)


async def test_after_a_new_connection_every_room_is_checked_again(redis_url, opened, monkeypatch):
    monkeypatch.setattr("fusefuda.store.redis.presence.ROOMS_IN_ROTATION", 0)
    monkeypatch.setattr("fusefuda.store.redis.presence.PRESENCE_LIFETIME", 600)
    store = await opened(redis_url)
    await watching(store, CODE)
    await write(store, 2)
    await store.statuses([CODE])
    # What a promoted replica that was behind looks like.
    tell(redis_url, "RPOP", "fusefuda:room:{ABC123}:journal")
    tell(redis_url, "CLIENT", "KILL", "TYPE", "normal")

    async def noticed():
        await store.heartbeat()
        return await store.statuses([CODE]) == {CODE: RoomStatus(head(1))}

    await eventually(noticed)


async def test_a_frozen_redis_fails_calls_in_time_and_a_retry_is_stored_once(opened, monkeypatch):
    with RedisServer() as redis:
        store = await opened(redis.url)
        await write(store, 0)
        redis.freeze()
        with monkeypatch.context() as patch, pytest.raises(StoreUnavailable, match="no answer in time"):
            patch.setattr("fusefuda.store.redis.batching.TIMEOUT", 0.2)
            await extend(store, 1)
        redis.wake()
        await eventually(lambda: extend(store, 1))
        assert await store.load(CODE) == [entry(0), entry(1)]


async def test_a_node_that_stalls_does_not_take_redis_for_gone(opened, monkeypatch):
    with RedisServer() as redis:
        store = await opened(redis.url)
        await write(store, 0)
        monkeypatch.setattr("fusefuda.store.redis.batching.TIMEOUT", 2)
        redis.freeze()
        stored = asyncio.ensure_future(extend(store, 1))
        await asyncio.sleep(0.05)
        redis.wake()
        time.sleep(2.1)  # noqa: ASYNC251 (the stall)
        assert await stored


async def test_a_full_redis_refuses_moves_and_loses_none(opened):
    with RedisServer() as redis:
        store = await opened(redis.url)
        await write(store, 1)
        tell(redis.url, "CONFIG", "SET", "maxmemory", "1")
        for call in (extend(store, 2, snapshot=True), store.ping(), store.create("SECOND", entry(0), DAY)):
            with pytest.raises(StoreUnavailable, match="maxmemory"):
                await call
        assert await store.load(CODE) == [entry(0), entry(1)]
        tell(redis.url, "CONFIG", "SET", "maxmemory", "0")
        assert await extend(store, 2)


async def test_a_node_leaves_a_demoted_primary_for_the_new_one(opened):
    with RedisServer("--repl-diskless-sync-delay", "0") as old, RedisServer() as new:
        ports = [old.port]
        async with in_front_of(ports) as url:
            store = await opened(url)
            await write(store, 1)
            tell(new.url, "REPLICAOF", "127.0.0.1", old.port)

            async def replicated():
                return tell(new.url, "INFO")["master_link_status"] == "up"

            await eventually(replicated)
            tell(new.url, "REPLICAOF", "NO", "ONE")
            tell(old.url, "REPLICAOF", "127.0.0.1", new.port)
            ports.append(new.port)
            with pytest.raises(StoreUnavailable, match="read only"):
                await extend(store, 2)
            await eventually(lambda: extend(store, 2))
            await store.close()
        assert tell(new.url, "LLEN", "fusefuda:room:{ABC123}:journal") == 3


async def test_a_redis_before_7_is_refused(shared_redis, redis_url, opened):
    def as_version_6(data):
        return re.sub(rb"redis_version:\d", b"redis_version:6", data)

    async with in_front_of([shared_redis.port], as_version_6) as url:
        with pytest.raises(StoreError, match=r"is version 6\..* needs 7\.0 or later"):
            await opened(url)
    assert tell(redis_url, "DBSIZE") == 0


async def test_flushed_scripts_are_loaded_again(redis_url, opened):
    store = await opened(redis_url)
    await write(store, 0)
    tell(redis_url, "SCRIPT", "FLUSH")
    await eventually(lambda: extend(store, 1))


async def test_a_password_is_used_and_never_shown(opened):
    with RedisServer("--requirepass", "open/sesame") as redis:
        await write(await opened(redis.url.replace("//", "//:open%2Fsesame@")), 1)
        await opened(redis.url.replace("//", "//default:open%2Fsesame@"))
        for credentials in ("", ":hunter2@"):
            with pytest.raises(StoreError, match=r"(?i)auth|password") as refusal:
                await opened(redis.url.replace("//", f"//{credentials}"))
            assert "hunter2" not in str(refusal.value)


async def test_tls_checks_the_certificate_and_the_name(tmp_path, opened):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    files = ("--tls-cert-file", f"{tmp_path}/redis.pem", "--tls-key-file", f"{tmp_path}/redis.pem")
    with RedisServer("--tls-port", str(port), "--tls-auth-clients", "no", *files):
        trusted = f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={tmp_path}/ca.pem"
        notifications = await watching(await opened(trusted), CODE)
        await write(await opened(trusted), 1)
        assert await notifications.get() == CODE
        for url in (trusted.partition("?")[0], trusted.replace("127.0.0.1", "localhost")):
            with pytest.raises(StoreError, match="certificate verify failed"):
                await opened(url)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ((), []),
        (("--appendonly", "no", "--maxmemory-policy", "volatile-lru"), ["appendonly yes", "noeviction"]),
        (("--maxmemory", "0"), ["Set maxmemory."]),
        (("--appendfsync", "everysec"), ["appendfsync always"]),
        (("--rename-command", "CONFIG", ""), []),
        (("--rename-command", "INFO", ""), ["will not tell"]),
        (("--user", "default", "on", "nopass", "~fusefuda:*", "resetchannels", "+@all"), ["channels"]),
    ],
)
async def test_a_redis_that_could_lose_journals_or_notifications_is_warned_of(options, advice):
    with RedisServer("--maxmemory", "1gb", *options) as redis:
        store = store_at(redis.url)
        warnings = await store.open()
        await store.close()
    assert all(words in warning for words, warning in zip(advice, warnings, strict=True))


async def test_a_cluster_given_as_a_single_redis_is_refused(opened):
    cluster = RedisServer("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    with cluster, pytest.raises(StoreError, match=r"Begin its URL with redis\+cluster://"):
        await opened(cluster.url)


async def test_a_newer_format_is_refused(redis_url, opened):
    tell(redis_url, "SET", "fusefuda:format", 2)
    with pytest.raises(StoreError, match=r"format 2, newer .* Upgrade"):
        await opened(redis_url)


async def test_a_redis_that_is_down_is_named(opened):
    with RedisServer() as redis:
        redis.kill()
        with pytest.raises(StoreError, match=f"Cannot use Redis at 127.0.0.1:{redis.port}/0"):
            await opened(redis.url)
