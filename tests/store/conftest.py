from collections.abc import AsyncIterator, Iterator

import pytest
from redis import Redis

from deploy.redis_cluster import RedisCluster, running_redis_cluster
from fusefuda.store import Store, store_at
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="module")
def shared_redis() -> Iterator[RedisServer]:
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(shared_redis) -> str:
    with Redis.from_url(shared_redis.url) as client:
        client.flushall()
    return shared_redis.url


@pytest.fixture(scope="session")
def shared_cluster() -> Iterator[RedisCluster]:
    # With the usual short timeout, a server that stalls for a second would take the cluster down.
    with running_redis_cluster("--appendonly", "no", node_timeout=15) as cluster:
        yield cluster


@pytest.fixture
def cluster_url(shared_cluster) -> str:
    for server in shared_cluster.servers:
        server.ask("FLUSHALL")
    return shared_cluster.url


@pytest.fixture
def sqlite_url(tmp_path) -> str:
    return f"sqlite:///{tmp_path}/rooms.db"


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def url(request) -> str:
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def opened() -> AsyncIterator:
    """Opens stores, and closes them after the test."""
    stores = []

    async def open_store(url: str) -> Store:
        stores.append(store_at(url))
        await stores[-1].open()
        return stores[-1]

    yield open_store
    for store in stores:
        await store.close()


@pytest.fixture
async def store(url, opened) -> Store:
    return await opened(url)


@pytest.fixture
async def other(url, opened) -> Store:
    """A second node on the same store."""
    return await opened(url)
