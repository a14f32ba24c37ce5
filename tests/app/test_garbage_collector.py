"""The collector runs seldom, which is sound only while rooms and sockets leave no cycles."""

import asyncio
import gc
import socket
import sys
import weakref

import pytest

from fusefuda.app.garbage_collector import LEAST_GROWTH, OBJECTS_PER_ROOM, GarbageCollector
from fusefuda.app.serving import Config, NodeServer
from fusefuda.bots import BotPool
from fusefuda.library import Library, builtin_game
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import store_at
from loadtest.bench.matches.fusefuda import SkirmishMatch
from loadtest.bench.matches.match import Tally
from loadtest.bench.skirmish import Skirmish
from tests.support.server import Server
from tests.support.waiting import eventually

FAILING_ONCE = """
from fusefuda import logs
from fusefuda.app.garbage_collector import GarbageCollector
from fusefuda.command import main
def fail(_):
    GarbageCollector.collect_if_due = lambda _: logs.log.info("looked_again")
    raise MemoryError
GarbageCollector.collect_if_due = fail
main()
"""


@pytest.fixture(autouse=True)
def no_collections_unasked():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


class Knot:
    def __init__(self):
        self.end = self


def test_cycles_are_collected_once_they_have_piled_up():
    collector, first = GarbageCollector(rooms=[]), weakref.ref(Knot())
    collector.collect_if_due()
    assert first() is not None
    for _ in range(2 * LEAST_GROWTH):
        Knot()
    collector.collect_if_due()
    assert first() is None


def test_a_node_that_fills_with_rooms_is_not_stalled_until_they_leave():
    rooms = [[[] for _ in range(OBJECTS_PER_ROOM // 2)] for _ in range(1000)]
    collector, first = GarbageCollector(rooms), weakref.ref(Knot())
    for _ in range(2 * LEAST_GROWTH):
        Knot()
    collector.collect_if_due()
    assert first() is not None
    rooms.clear()
    collector.collect_if_due()
    assert first() is None


async def test_a_collector_that_fails_is_logged_and_started_again():
    with Server(command=[sys.executable, "-c", FAILING_ONCE]) as server:
        await eventually(lambda: "looked_again" in server.log)
        assert server.log.count('"task": "collector"') == 1


async def test_a_room_and_its_sockets_are_freed_without_a_collection(tmp_path):
    store = store_at(f"sqlite:///{tmp_path}/rooms.db")
    await store.open()
    hub = Hub(Node(store, Library([builtin_game(Skirmish)]), BotPool(1), Policy(idle_after=0.5, max_lag=0)))
    await hub.start()
    ready, listener = asyncio.Event(), socket.create_server(("127.0.0.1", 0))
    server = NodeServer(hub, Config(store=""), ready.set)
    serving = asyncio.create_task(server.serve([listener]))
    await ready.wait()
    try:
        match = SkirmishMatch(listener.getsockname()[1], Tally(), 0)
        await match.sit()
        held = [weakref.ref(each) for each in (await hub.open(match.code), *server.server_state.connections)]
        assert len(held) >= 3
        match.leave()
        async with asyncio.timeout(60):
            while any(each() for each in held):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    finally:
        server.should_exit = True
        await serving
        await hub.stop()
        hub.node.bot_pool.close()
        await store.close()
