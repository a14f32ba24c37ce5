import asyncio
import time

import pytest

from fusefuda.bots import BotPool
from fusefuda.engine import Refusal
from fusefuda.library import Library
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import store_at
from fusefuda_protocol.bodies import NewRoom
from tests.support.example_game import SHELL


async def test_a_lagging_node_refuses_new_rooms_serves_its_own_and_recovers(tmp_path):
    store = store_at(f"sqlite:///{tmp_path}/rooms.db")
    await store.open()
    hub = Hub(Node(store, Library([SHELL]), BotPool(1), Policy(idle_after=3600)))
    running = await hub.create(NewRoom(game=SHELL.id))
    await hub.start()
    try:
        while hub.lag <= hub.node.policy.max_lag:
            await asyncio.sleep(0.01)
            time.sleep(0.6)  # noqa: ASYNC251 (the overload)
        with pytest.raises(Refusal) as refused:
            await hub.create(NewRoom(game=SHELL.id))
        assert refused.value.code == "unavailable"
        assert await hub.open(running.code) is running
        while hub.lag > hub.node.policy.max_lag:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        assert await hub.create(NewRoom(game=SHELL.id)) is not running
    finally:
        await hub.stop()
        hub.node.bot_pool.close()
        await store.close()
