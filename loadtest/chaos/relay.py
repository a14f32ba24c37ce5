"""Stands between the nodes and Redis, to lose replies to appends that went through."""

import asyncio
from contextlib import suppress

from deploy.processes import LOOPBACK
from fusefuda.store.redis import scripts

STORED = b":1\r\n"


class Relay:
    def __init__(self, redis_port: int) -> None:
        self.to_lose = 0
        """Set it, and it counts down as replies are lost."""
        self._redis_port = redis_port
        self._ends: set[asyncio.StreamWriter] = set()

    async def __aenter__(self) -> "Relay":
        self._server = await asyncio.start_server(self._join, LOOPBACK, 0)
        self.url = f"redis://{LOOPBACK}:{self._server.sockets[0].getsockname()[1]}/0"
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._server.close()
        for end in self._ends:
            end.close()
        while self._ends:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _join(self, from_node: asyncio.StreamReader, to_node: asyncio.StreamWriter) -> None:
        self._ends.add(to_node)
        try:
            with suppress(OSError):
                await self._carry(
                    from_node, to_node, *await asyncio.open_connection(LOOPBACK, self._redis_port)
                )
        finally:
            to_node.close()
            self._ends.discard(to_node)

    async def _carry(
        self,
        from_node: asyncio.StreamReader,
        to_node: asyncio.StreamWriter,
        from_redis: asyncio.StreamReader,
        to_redis: asyncio.StreamWriter,
    ) -> None:
        appending = False

        async def carry_commands() -> None:
            nonlocal appending
            with suppress(OSError):
                while (commands := await from_node.read(1 << 16)) and not to_redis.is_closing():
                    # Only a batch that opens with an append, so that the first reply is known to be its own.
                    appending = scripts.APPEND in commands[:80]
                    to_redis.write(commands)
            to_redis.close()

        carrying = asyncio.create_task(carry_commands())
        try:
            while (replies := await from_redis.read(1 << 16)) and not to_node.is_closing():
                if self.to_lose and appending and replies.startswith(STORED):
                    self.to_lose -= 1
                    return
                appending = False
                to_node.write(replies)
        finally:
            carrying.cancel()
            to_redis.close()
