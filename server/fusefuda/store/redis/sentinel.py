"""A Redis whose primary is whichever server the sentinels name."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from redis.asyncio import Sentinel
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import AuthenticationError, ConnectionError, ResponseError

from fusefuda.store.redis.address import FAILURES, Address, Place, listed

SENTINEL_TIMEOUT: Final = 1.0
"""How long one sentinel may take before the next is asked."""
WATCH_INTERVAL: Final = 0.5


class SentinelAddress(Address):
    """`options` are for the primary. `login` is the sentinels' own user and password, if they have any."""

    def __init__(
        self,
        sentinels: Sequence[Place],
        name: str,
        options: dict[str, Any],
        login: dict[str, str],
        *,
        replicas: int = 0,
    ) -> None:
        super().__init__(options, replicas=replicas)
        self._sentinels = sentinels
        self._name = name
        self._login = login

    def __str__(self) -> str:
        return f"{listed(self._sentinels)}/{self._name}"

    async def resolved(self) -> Address:
        async with self._sentinel() as sentinel:
            primary = await self._primary(sentinel)
        if await _is_replica(primary):
            raise ConnectionError(f"A sentinel names {primary}, which is now a replica.")
        return primary

    async def until_replaced(self, primary: Address) -> None:
        """A former primary that still runs takes writes for some seconds, all of which it then drops."""
        task = asyncio.current_task()
        assert task
        async with self._sentinel() as sentinel:
            # With a timeout, redis-py can swallow a cancellation.
            while not task.cancelling():
                await asyncio.sleep(WATCH_INTERVAL)
                # Play goes on without the sentinels for as long as the primary does.
                with suppress(*FAILURES):
                    if str(await self._primary(sentinel)) != str(primary):
                        return
        raise asyncio.CancelledError

    def _sentinel(self) -> Sentinel:
        shared = {key: value for key, value in self.client_options().items() if key.startswith("ssl")}
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), SENTINEL_TIMEOUT)
        return Sentinel(self._sentinels, sentinel_kwargs={"protocol": 2, **shared, **timeouts, **self._login})

    async def _primary(self, sentinel: Sentinel) -> Address:
        try:
            host, port = await sentinel.discover_master(self._name)
        except MasterNotFoundError:
            host, port = await self._ask_all(sentinel)
        return Address({**self._options, "host": host, "port": port})

    async def _ask_all(self, sentinel: Sentinel) -> Place:
        """A second try, which learns the cause of a failure. redis-py's message is the same for all."""
        asked = (each.sentinel_masters() for each in sentinel.sentinels)
        replies = await asyncio.gather(*asked, return_exceptions=True)
        for reply in replies:
            state = reply.get(self._name) if isinstance(reply, dict) else None
            if state and sentinel.check_master_state(state, self._name):
                return state["ip"], state["port"]
        raise ConnectionError(self._why_no_primary(replies))

    def _why_no_primary(self, replies: Sequence[object]) -> str:
        known = [reply for reply in replies if isinstance(reply, dict)]
        names = sorted({name for reply in known for name in reply})
        if self._name in names:
            return "The primary is down, and the sentinels have not yet promoted a replica."
        if known:
            return f"The sentinels know no primary of that name. They watch: {', '.join(names) or 'none'}."
        if any(isinstance(reply, AuthenticationError) for reply in replies):
            return "The sentinels refuse the login. Theirs goes in the setting sentinel_password."
        if any(isinstance(reply, ResponseError) and "unknown command" in str(reply) for reply in replies):
            return "That is a Redis, but no sentinel. Sentinels usually listen on port 26379."
        return f"No sentinel answers. {replies[0]}"


async def _is_replica(server: Address) -> bool:
    connection = server.connection()
    try:
        # HELLO tells the role, and unlike ROLE no ACL can forbid it.
        await connection.send_command("HELLO")
        return b"replica" in await connection.read_response()
    finally:
        await connection.disconnect(nowait=True)
