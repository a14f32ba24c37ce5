"""The faults. Each strikes, lasts a while and heals; it returns False if it found nothing to strike."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from deploy.node import Node
from deploy.redis_server import RedisServer
from loadtest.chaos.matches import MatchRunner
from loadtest.chaos.participant import Participant
from loadtest.chaos.relay import Relay

Fault = Callable[[], Awaitable[bool]]

PATIENCE = 30
REPLIES_PER_FAULT = 3


class FaultInjector:
    """`longest` is the most seconds that a freeze or an outage lasts."""

    def __init__(self, nodes: Sequence[Node], runner: MatchRunner, random: Random, longest: float) -> None:
        self._nodes = nodes
        self._runner = runner
        self._random = random
        self._longest = longest

    def on_any_store(self) -> dict[str, Fault]:
        return {
            "kill": self._kill_node,
            "freeze": self._freeze_node,
            "drop-sockets": self._drop_sockets,
            "rolling-restart": self._restart_in_turn,
        }

    def on_redis(self, redis: RedisServer, relay: Relay) -> dict[str, Fault]:
        async def kill_redis() -> bool:
            await asyncio.to_thread(redis.kill)
            await asyncio.sleep(self._a_while() / 3)
            await asyncio.to_thread(redis.start)
            for node in self._nodes:
                await asyncio.to_thread(node.wait_until_ready)
            return True

        async def lose_replies() -> bool:
            relay.to_lose = REPLIES_PER_FAULT
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while relay.to_lose:  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
            left, relay.to_lose = relay.to_lose, 0
            return left < REPLIES_PER_FAULT

        return {"kill-redis": kill_redis, "lose-replies": lose_replies, **self.on_subscriptions([redis])}

    def on_subscriptions(self, servers: Sequence[RedisServer]) -> dict[str, Fault]:
        async def cut_notifications() -> bool:
            cut = 0
            for _ in range(1 + int(self._a_while() * 5)):
                for server in servers:
                    cut += await asyncio.to_thread(server.ask, "CLIENT", "KILL", "TYPE", "pubsub")
                await asyncio.sleep(0.1)
            return cut > 0

        return {"cut-pubsub": cut_notifications}

    def on_sqlite(self, file: Path) -> dict[str, Fault]:
        async def hold_lock() -> bool:
            with closing(sqlite3.connect(file, timeout=PATIENCE, check_same_thread=False)) as intruder:
                await asyncio.to_thread(intruder.execute, "BEGIN IMMEDIATE")
                await asyncio.sleep(self._a_while())
            return True

        return {"lock-file": hold_lock}

    async def _kill_node(self) -> bool:
        node = self._busy_node()
        for participant in self._participants_on(node):
            participant.note_death_of_node()
        node.kill()
        # Starting a process takes a core for a second or two, which would be charged to the resume.
        await asyncio.sleep(min(2, self._longest))
        await asyncio.to_thread(node.start)
        return True

    async def _freeze_node(self) -> bool:
        node, seconds = self._busy_node(), self._a_while()
        node.freeze()
        await asyncio.sleep(seconds / 3)
        # These play on elsewhere, so that the node wakes to a stale room and to actions already answered.
        for participant in self._participants_on(node)[::2]:
            participant.cut()
        await asyncio.sleep(seconds * 2 / 3)
        node.wake()
        return True

    async def _drop_sockets(self) -> bool:
        connected = [participant for participant in self._runner.participants if participant.node]
        for participant in self._random.sample(connected, (len(connected) + 1) // 2):
            participant.cut()
        return bool(connected)

    async def _restart_in_turn(self) -> bool:
        for node in self._nodes:
            await asyncio.to_thread(node.stop)
            await asyncio.to_thread(node.start)
        return True

    def _busy_node(self) -> Node:
        busy = [node for node in self._nodes if any(each.is_playing for each in self._participants_on(node))]
        return self._random.choice(busy or self._nodes)

    def _participants_on(self, node: Node) -> list[Participant]:
        return [participant for participant in self._runner.participants if participant.node == node.url]

    def _a_while(self) -> float:
        return self._longest * self._random.uniform(0.2, 1)
