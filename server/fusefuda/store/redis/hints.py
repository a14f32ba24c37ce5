"""Tells other nodes of a change on a cluster, where a room's script cannot reach their keys."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda.store.redis import layout, scripts
from fusefuda.store.redis.batching import Argument
from fusefuda.store.redis.shards import Shards

PATIENCE = 0.25
"""How long a write waits for its hints, which may be on their way to a shard that has failed."""


class Hints:
    def __init__(self, redis: Shards, names: layout.Names, node: str) -> None:
        self._redis = redis
        self._names = names
        self._node = node
        self._untold: set[str] = set()
        self.sender = ("" if names.spread else names.channels, node)
        """The arguments that a script passes to `notify`."""

    def after(self, code: str, *command: Argument) -> "asyncio.Future[bool]":
        """Run a script that changes a room, and see that the room's other nodes are told."""
        if not self._names.spread:
            return self._redis.ask(bool, *command)
        return asyncio.ensure_future(self._pass_on(code, self._redis.ask(_unchanged, *command)))

    async def catch_up(self) -> None:
        """Tell of the writes whose answer or hint was lost."""
        codes, self._untold = self._untold, set()
        with suppress(StoreUnavailable, StoreDamaged):
            await asyncio.gather(
                *[
                    self._pass_on(code, self._redis.ask(list, "HKEYS", layout.holders_key(code)))
                    for code in codes
                ]
            )

    async def _pass_on(self, code: str, answer: Awaitable[Any]) -> bool:
        try:
            reply = await answer
        except (StoreUnavailable, asyncio.CancelledError):
            self._untold.add(code)
            raise
        if isinstance(reply, list):
            nodes = {node.decode(errors="replace") for node in reply} - {self._node}
            if told := [self._tell(node, code) for node in nodes]:
                await asyncio.wait(told, timeout=PATIENCE)
        return bool(reply)

    def _tell(self, node: str, code: str) -> "asyncio.Future[bool]":
        def check(told: "asyncio.Future[bool]") -> None:
            if told.cancelled() or told.exception():
                self._untold.add(code)

        names = self._names
        told = self._redis.ask(
            bool, "EVALSHA", scripts.TELL, 1, names.changed(node), names.channel(node), code
        )
        told.add_done_callback(check)
        return told


def _unchanged(reply: Any) -> Any:
    return reply
