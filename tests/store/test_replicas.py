"""With `replicas=N`, nothing is acknowledged or shown that only the primary has."""

import pytest

from deploy.redis_server import PROMPT_REPLICATION
from fusefuda.store import StoreUnavailable, store_at
from fusefuda.store.redis import layout
from tests.store.journals import CODE, DAY, entry, eventually, extend, head, write
from tests.support.redis_server import RedisServer


async def test_what_no_replica_has_is_neither_acknowledged_nor_read(opened, monkeypatch):
    with (
        RedisServer(*PROMPT_REPLICATION) as primary,
        RedisServer("--replicaof", "127.0.0.1", str(primary.port)) as replica,
    ):

        async def following():
            return primary.ask("WAIT", 1, 10) == 1

        await eventually(following)
        here, there = [await opened(primary.url + "?replicas=1") for _ in range(2)]
        await write(here, 1)
        assert replica.ask("LLEN", layout.journal_key(CODE)) == 2
        replica.freeze()
        with monkeypatch.context() as patch:
            patch.setattr("fusefuda.store.redis.batching.REPLICA_WAIT_MS", 30)
            for call in (
                lambda: extend(here, 2),
                lambda: extend(here, 2),  # The primary has it by now.
                lambda: extend(there, 2),
                lambda: there.read_after(CODE, head(1)),
                lambda: there.load(CODE),
                lambda: there.read_all(CODE),
                lambda: there.status(CODE),
                lambda: here.put("profiles", "ann", b"{}", DAY),
                lambda: there.get("profiles", "ann"),
            ):
                with pytest.raises(StoreUnavailable, match="replicas=1 is set, but 0 confirmed"):
                    await call()
        await here.heartbeat()
        replica.wake()
        await eventually(lambda: extend(here, 2))
        assert replica.ask("LLEN", layout.journal_key(CODE)) == 3
        assert await there.load(CODE) == [entry(number) for number in range(3)]

        third = store_at(primary.url + "?replicas=1")
        assert any("one to spare" in warning for warning in await third.open())
        await third.close()


async def test_a_copys_source_is_not_written_to_for_the_sake_of_replicas(redis_url, opened):
    await write(await opened(redis_url), 0)
    source = store_at(redis_url + "?replicas=1", as_source=True)
    await source.open()
    assert await source.load(CODE) == [entry(0)]
    await source.close()
