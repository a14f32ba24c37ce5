"""Faults of a Redis Cluster: a primary is lost, or slots move to another shard."""

import asyncio
import time
from collections.abc import Callable
from random import Random

from redis.crc import key_slot

from deploy.processes import wait_for
from deploy.redis_cluster import RedisCluster
from deploy.redis_server import RedisServer
from loadtest.chaos.faults import Fault
from loadtest.chaos.matches import MatchRunner, comes_true
from loadtest.chaos.transcript import Finding

ROOM_SLOTS = 12
OTHER_SLOTS = 4


class ShardFaults:
    def __init__(self, cluster: RedisCluster, runner: MatchRunner, random: Random) -> None:
        self.findings: list[Finding] = []
        self.failover_seconds: list[float] = []
        """For each promotion, how long it took until every player who was then to act had got further."""
        self._cluster = cluster
        self._runner = runner
        self._random = random

    def kinds(self) -> dict[str, Fault]:
        return {
            "kill-primary": lambda: self._fail_over(RedisServer.kill, RedisServer.start),
            "freeze-primary": lambda: self._fail_over(RedisServer.freeze, RedisServer.wake),
            "move-slots": self._move_slots,
        }

    async def _fail_over(
        self, strike: Callable[[RedisServer], None], heal: Callable[[RedisServer], None]
    ) -> bool:
        """The primary stays away until play has resumed. It has struck if it held rooms that are in play."""
        shard, room_slots, _ = await self._busy_shard()
        primary = await asyncio.to_thread(self._cluster.primary, shard)
        replicas = [server for server in self._cluster.shards[shard] if server is not primary]
        strike(primary)
        try:
            promoted_at = await asyncio.to_thread(_promotion_among, replicas)
            # At one instant there may be only bots' turns and rooms that are being made.
            await comes_true(lambda: any(each.asked is not None for each in self._runner.participants))
            waiting = {each: each.asked for each in self._runner.participants if each.asked is not None}

            def held_up() -> set[str]:
                return {each.code for each, prompt in waiting.items() if each.asked == prompt}

            await comes_true(lambda: not held_up())
            self.failover_seconds.append(time.monotonic() - promoted_at)
            self.findings += [Finding("stuck", code, "no play after a promotion") for code in held_up()]
        finally:
            await asyncio.to_thread(heal, primary)
        return bool(room_slots and waiting)

    async def _move_slots(self) -> bool:
        shard, room_slots, other_slots = await self._busy_shard()
        slots = self._some(room_slots, ROOM_SLOTS) + self._some(other_slots, OTHER_SLOTS)
        target = self._random.choice([other for other in range(len(self._cluster.shards)) if other != shard])
        await asyncio.to_thread(self._cluster.move_slots, slots, target)
        return bool(room_slots)

    async def _busy_shard(self) -> tuple[int, set[int], set[int]]:
        """A shard of the healed cluster, its slots with rooms in play, and its other slots with keys."""
        await asyncio.to_thread(self._cluster.wait_until_sound)
        await comes_true(lambda: any(each.is_playing for each in self._runner.participants))
        codes = {each.code for each in self._runner.participants if each.is_playing}
        count = len(self._cluster.shards)
        for shard in self._random.sample(range(count), count):
            primary = await asyncio.to_thread(self._cluster.primary, shard)
            keys = await asyncio.to_thread(primary.ask, "KEYS", "*")
            if rooms := {key_slot(key.encode()) for key in keys if any(code in key for code in codes)}:
                break
        return shard, rooms, {key_slot(key.encode()) for key in keys} - rooms

    def _some(self, slots: set[int], most: int) -> list[int]:
        return self._random.sample(sorted(slots), min(most, len(slots)))


def _promotion_among(replicas: list[RedisServer]) -> float:
    """The last moment at which none was yet seen as primary, so that a slow look cannot shorten a resume."""
    looks = [time.monotonic()]

    def promoted() -> bool:
        looks.append(time.monotonic())
        return any(each.is_primary for each in replicas)

    wait_for(promoted, "a promotion")
    return looks[-2]
