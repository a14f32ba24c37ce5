"""A Redis whose primary is whichever server the sentinels name."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from redis.asyncio import Connection, Sentinel, SSLConnection
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import AuthenticationError, ConnectionError, ResponseError

from fusefuda.store.redis.address import FAILURES, Address, Place, listed

SENTINEL_TIMEOUT: Final = 0.7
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

    def _new_connection(self, settings: dict[str, Any], *, tls: bool) -> Connection:
        return (_TlsPrimaryConnection if tls else _PrimaryConnection)(self, **settings)

    def sentinel(self) -> Sentinel:
        shared = {key: value for key, value in self.client_options().items() if key.startswith("ssl")}
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), SENTINEL_TIMEOUT)
        return Sentinel(self._sentinels, sentinel_kwargs={"protocol": 2, **shared, **timeouts, **self._login})

    async def primary(self, sentinel: Sentinel) -> Place:
        try:
            host, port = await sentinel.discover_master(self._name)
        except MasterNotFoundError:
            raise ConnectionError(await self._why_no_primary(sentinel)) from None
        return host, port

    async def _why_no_primary(self, sentinel: Sentinel) -> str:
        """redis-py's own message is the same for every cause."""
        asked = (each.sentinel_masters() for each in sentinel.sentinels)
        replies = await asyncio.gather(*asked, return_exceptions=True)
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


class _PrimaryConnection(Connection):
    """Connects to the primary of the moment, and breaks off when the sentinels name another.

    A former primary that still runs takes writes for some seconds, all of which it then drops.
    """

    def __init__(self, address: SentinelAddress, **settings: Any) -> None:
        super().__init__(**settings)
        self._address = address
        self._watcher: asyncio.Task[None] | None = None

    async def _connect(self) -> None:
        async with self._address.sentinel() as sentinel:
            self.host, self.port = await self._address.primary(sentinel)
        await super()._connect()  # type: ignore[no-untyped-call]
        assert self._writer
        self._watcher = asyncio.create_task(self._watch(self._writer.transport))

    async def on_connect_check_health(self, check_health: bool = True) -> None:
        await super().on_connect_check_health(check_health)
        # A sentinel may be behind the times. HELLO tells the role, and no ACL can forbid it.
        await self.send_command("HELLO", check_health=False)
        if b"replica" in await self.read_response():
            raise ConnectionError(f"A sentinel names {self.host}:{self.port}, which is now a replica.")

    async def disconnect(self, *arguments: Any, **named: Any) -> None:
        watcher, self._watcher = self._watcher, None
        if watcher:
            watcher.cancel()
        await super().disconnect(*arguments, **named)
        if watcher:
            await asyncio.wait([watcher])

    async def _watch(self, transport: asyncio.WriteTransport) -> None:
        await asyncio.sleep(WATCH_INTERVAL)
        async with self._address.sentinel() as sentinel:
            while not transport.is_closing():
                # Play goes on without the sentinels for as long as the primary does.
                with suppress(*FAILURES):
                    if await self._address.primary(sentinel) != (self.host, self.port):
                        transport.abort()
                await asyncio.sleep(WATCH_INTERVAL)


class _TlsPrimaryConnection(_PrimaryConnection, SSLConnection):
    pass
