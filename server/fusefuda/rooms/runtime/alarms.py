"""Wakes slow rooms. A waiting match is in no node's memory: it has one alarm in the store.

A match that has just ended has one too, in case its node died before the result was counted.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from fusefuda import logs
from fusefuda.engine import Refusal
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import notices
from fusefuda.rooms.runtime.room_tasks import RoomTasks
from fusefuda.store.interface import NewerFormat, StoreUnavailable
from fusefuda.store.schedule import Job

_POLL_SECONDS: Final = 1
_AT_ONCE: Final = 32
_LEASE_MS: Final = 30_000
_PATIENCE_SECONDS: Final = 2
"""A room whose bots think for longer goes on by itself, and is looked at again when the lease runs out."""
_RETRY_MS: Final = 10 * 60 * 1000


class Alarms:
    def __init__(self, node: Node, open_room: Callable[[str], Awaitable[RoomTasks]]) -> None:
        self._node = node
        self._open_room = open_room

    async def run(self) -> None:
        while True:
            try:
                rung = await self.ring()
            except StoreUnavailable:
                rung = 0
            if not rung:
                await asyncio.sleep(_POLL_SECONDS)

    async def ring(self) -> int:
        """Wake one batch of the rooms that are due, and say how many."""
        jobs = await self._node.alarms.claim_due(self._node.now(), _LEASE_MS, _AT_ONCE)
        await asyncio.gather(*map(self._answer, jobs))
        return len(jobs)

    async def _answer(self, job: Job) -> None:
        node = self._node
        try:
            again_at = await self._wake(job.key)
        except (StoreUnavailable, NewerFormat, TimeoutError):
            # The lease runs out, and then some node tries again.
            return
        except Refusal as refusal:
            # A game that is missing may be installed again. A room that is gone or damaged stays so.
            again_at = node.now() + _RETRY_MS if refusal.code == "game_missing" else None
        except Exception as error:
            logs.fault("alarm_failed", error, room=job.key)
            again_at = node.now() + _RETRY_MS
        await node.alarms.finish(job, again_at, node.now())

    async def _wake(self, code: str) -> int | None:
        room_tasks = await self._open_room(code)
        runner = room_tasks.runner
        await runner.refresh()
        now = runner.now()
        room_tasks.schedule()
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await room_tasks.finished()
        if runner.closed:
            raise StoreUnavailable("This node has given the room up.")
        return notices.next_look(runner.live, now)
