"""Caps the connections that one address may hold, WebSocket and HTTP together.

A browser opens six for a page and leaves them idle, so idle ones are closed first.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from time import monotonic
from typing import Any, Final, cast

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from fusefuda import logs
from fusefuda.app.api import json_response
from fusefuda.app.guard import as_refusal
from fusefuda.app.limits import SOCKETS_PER_ADDRESS, address_of, too_many

CEILING: Final = SOCKETS_PER_ADDRESS * 3 // 2
"""Above the cap on sockets, so that a class can load the page at once and a refusal can be explained."""
GRACE_SECONDS: Final = 2
"""A connection that has been idle for less than this may have a request on its way."""
_WARNING_SECONDS: Final = 60


class Connections:
    def __init__(self, enforced: bool, proxies: Sequence[str]) -> None:
        self._enforced = enforced
        # Only its list is used, so that we and uvicorn agree on who is a trusted proxy.
        self._proxies = ProxyHeadersMiddleware(cast(Any, None), list(proxies)).trusted_hosts
        self._addresses: dict[str, _AddressConnections] = {}
        self._quiet_until = monotonic()

    def count(self, transport: asyncio.Transport, peer: tuple[str, int] | None) -> "CountedConnection | None":
        """Count a new connection as idle, which may close it or an older one. None if it has no cap."""
        if not self._enforced or peer is None or peer[0] in self._proxies:
            return None
        address = address_of(HTTPConnection({"type": "http", "client": peer}))
        if address not in self._addresses:
            self._addresses[address] = _AddressConnections(address, self._addresses)
        held = self._addresses[address]
        if len(held.open) >= CEILING and monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + _WARNING_SECONDS
            logs.log.warning("too_many_connections", address=address)
        return held.add(transport)

    def close_idle(self) -> None:
        """Close the idle connections of every address, to free file descriptors."""
        for held in list(self._addresses.values()):
            held.close_idle(keep=0, grace=GRACE_SECONDS)


class CountedConnection:
    """One connection's entry in its address's count."""

    __slots__ = ("_held", "_transport")

    def __init__(self, held: "_AddressConnections", transport: asyncio.Transport) -> None:
        self._held = held
        self._transport = transport

    def busy(self) -> None:
        self._held.idle_since.pop(self._transport, None)

    def idle(self) -> None:
        if self._transport in self._held.open:
            self._held.idle_since.setdefault(self._transport, monotonic())

    def closed(self) -> None:
        self._held.forget(self._transport)


class _AddressConnections:
    """The connections of one address. It takes itself out of `addresses` with the last of them."""

    def __init__(self, address: str, addresses: dict[str, "_AddressConnections"]) -> None:
        self._address = address
        self._addresses = addresses
        self._trimming = False
        self.open: set[asyncio.Transport] = set()
        self.idle_since: dict[asyncio.Transport, float] = {}
        """The longest idle comes first."""

    def add(self, transport: asyncio.Transport) -> CountedConnection:
        self.open.add(transport)
        self.idle_since[transport] = monotonic()
        # If all the others are busy, the newcomer is the one that goes.
        self.close_idle(keep=CEILING, grace=0)
        if not self._trimming:
            self._trim()
        return CountedConnection(self, transport)

    def forget(self, transport: asyncio.Transport) -> None:
        if transport in self.open:
            self.open.remove(transport)
            self.idle_since.pop(transport, None)
            if not self.open:
                del self._addresses[self._address]

    def close_idle(self, keep: int, grace: float) -> None:
        latest = monotonic() - grace
        while len(self.open) > keep:
            # One that still has the end of an answer to send is not idle yet.
            oldest = next((each for each in self.idle_since if not each.get_write_buffer_size()), None)
            if oldest is None or self.idle_since[oldest] > latest:
                return
            self.forget(oldest)
            oldest.close()

    def _trim(self) -> None:
        self.close_idle(keep=SOCKETS_PER_ADDRESS, grace=GRACE_SECONDS)
        self._trimming = len(self.open) > SOCKETS_PER_ADDRESS
        if self._trimming:
            asyncio.get_running_loop().call_later(GRACE_SECONDS / 4, self._trim)


class RequestCeiling:
    """Caps the unfinished requests of an address.

    Counting connections is not enough: behind a proxy only a request names the client's address, and a
    request may still be running after its connection has closed.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._under_way: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(HTTPConnection(scope))
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif self._under_way[address] >= CEILING:
            refusal = as_refusal(too_many("unfinished requests from your address"))
            body = {"error": {"code": refusal.code, "message": refusal.message}}
            await json_response(body, 429, connection="close")(scope, receive, send)
        else:
            self._under_way[address] += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._under_way[address] -= 1
                if not self._under_way[address]:
                    del self._under_way[address]
