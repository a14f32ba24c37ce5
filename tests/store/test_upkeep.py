"""The stores' tasks and threads log what goes wrong in them, and go on."""

import asyncio
import resource

import pytest
from structlog.testing import capture_logs

from fusefuda.store import StoreUnavailable
from fusefuda.store.redis import notifications
from fusefuda.store.sqlite import SqliteStore, journals
from tests.store.journals import CODE, entry, eventually, extend, write
from tests.support.player import Player, http, new_room
from tests.support.server import Server


def fail_once(monkeypatch, owner, name):
    """The event is set when the function is called again."""
    real, again = getattr(owner, name), asyncio.Event()

    def recovered(*arguments):
        again.set()
        return real(*arguments)

    def fail(*_):
        monkeypatch.setattr(owner, name, recovered)
        raise ZeroDivisionError

    monkeypatch.setattr(owner, name, fail)
    return again


def faults(log):
    return [line["event"] for line in log if line.get("exception_type") == "ZeroDivisionError"]


async def test_the_sweep_starts_again(sqlite_url, opened, monkeypatch):
    again = fail_once(monkeypatch, SqliteStore, "purge")
    with capture_logs() as log:
        await opened(sqlite_url)
        await asyncio.wait_for(again.wait(), 30)
    assert faults(log) == ["task_failed"]


@pytest.mark.parametrize("function", ["append_together", "load"])
async def test_a_fault_on_a_thread_fails_one_call(function, sqlite_url, opened, monkeypatch):
    store = await opened(sqlite_url)
    await write(store, 0)
    fail_once(monkeypatch, journals, function)
    with capture_logs() as log, pytest.raises(StoreUnavailable):
        await (store.load(CODE) if function == "load" else extend(store, 1))
    assert faults(log) == ["store_thread_failed"]
    assert await extend(store, 1)
    assert await store.load(CODE) == [entry(0), entry(1)]


async def test_the_listener_for_notifications_starts_again(redis_url, opened, monkeypatch):
    again = fail_once(monkeypatch, notifications, "_relay")
    with capture_logs() as log:
        here = await opened(redis_url)
        await asyncio.wait_for(again.wait(), 30)
    assert faults(log) == ["task_failed"]
    heard = asyncio.Queue()
    here.on_notification = heard.put_nowait
    here.watch(CODE)
    await here.ping()
    await write(await opened(redis_url), 1)
    assert await asyncio.wait_for(heard.get(), 30) == CODE


async def test_a_server_resumes_after_its_store_and_its_log_could_not_be_written():
    with Server() as server:
        code = new_room(server.url)
        roomy = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
        assert http(f"{server.url}/api/rooms", {"game": "shell-game"})[0] == 503
        await asyncio.sleep(2.5)  # Heartbeats and checkpoints fail meanwhile.
        assert http(f"{server.url}/readyz")[0] == 503
        file = server.folder / "rooms.db"
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, roomy)

        async def ready():
            return http(f"{server.url}/readyz")[0] == 200

        await eventually(ready)
        await (await Player().join(server.url, code)).leave()
        later = new_room(server.url)

        async def checkpointed():
            return later.encode() in file.read_bytes()

        await eventually(checkpointed)
        assert http(f"{server.url}/healthz")[0] == 200
