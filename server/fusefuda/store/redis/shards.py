"""Sends each command to the primary that has its key. A single Redis is one shard that has them all."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from fusefuda.store.redis.address import Address
from fusefuda.store.redis.batching import Argument, BatchingConnection

T = TypeVar("T")

SLOTS_MOVING = "The cluster's slots are being moved, so some keys could be missed. Try again afterwards."


class Shards(Protocol):
    @property
    def connections_made(self) -> int: ...

    async def open(self) -> None: ...

    async def close(self) -> None: ...

    def ask(self, read: Callable[[Any], T], *command: Argument) -> "asyncio.Future[T]":
        """Queue a command that names a key. `read` turns its reply into the result."""

    async def primaries(self) -> list[BatchingConnection]:
        """For the commands that name no key."""

    async def arrangement(self) -> list[str]:
        """Differs from an earlier answer if keys have changed shards since. Fails while they are moving."""

    def address_of(self, channel: str) -> Address:
        """Where to subscribe to a channel."""


class OneShard(BatchingConnection):
    async def open(self) -> None:
        await self.ask(bool, "PING")

    async def primaries(self) -> list[BatchingConnection]:
        return [self]

    async def arrangement(self) -> list[str]:
        return []

    def address_of(self, channel: str) -> Address:
        return self.address
