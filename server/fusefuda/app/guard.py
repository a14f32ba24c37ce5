"""The checks that every request passes before it reaches a room."""

from collections.abc import Callable, Collection, Coroutine
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from fusefuda import logs, metrics, profiles, shares
from fusefuda.admin.in_force import OrdersInForce
from fusefuda.app.limits import REQUESTS, WAITING_PER_ADDRESS, WRONG_CODES, Limits, address_of, too_many
from fusefuda.engine import Refusal
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.rooms.storage.journal import no_such_room
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda_protocol.codes import normalise_code
from fusefuda_protocol.messages import Hello

T = TypeVar("T")

_CONNECTION_SECONDS: Final = 0.0002
"""A flat charge for accepting a connection and parsing its headers, which happen before metering starts."""


class RequestGuard:
    def __init__(self, hub: Hub, limits: Limits, origins: Collection[str]) -> None:
        self.hub = hub
        self.limits = limits
        self.orders = OrdersInForce(hub.node)
        hub.each_round.append(self.orders.refresh)
        self._origins = {origin.lower().rstrip("/") for origin in origins}

    async def serve(self, connection: HTTPConnection, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Wait for the turn of the client's address, then do `work` and charge the time to that address."""
        share = self.limits.share(address_of(connection))
        shares.current.set(share)
        if share is None:
            return await work()
        # With more requests waiting, `check` refuses this one, which is cheaper than queueing it.
        if share.waiting < WAITING_PER_ADDRESS:
            await share.turn()
        share.charge(_CONNECTION_SECONDS)
        return await share.metered(work())

    def check(self, connection: HTTPConnection) -> None:
        """Refuse a request that is past the rate limit, or that comes from a page of another site."""
        self.limits.spend(address_of(connection), REQUESTS, "requests")
        if (share := shares.current.get()) and share.waiting >= WAITING_PER_ADDRESS:
            raise too_many("requests from your address")
        origin = connection.headers.get("origin", "").lower()
        if origin and origin not in self._origins and not _is_own(origin, connection.headers.get("host", "")):
            raise Refusal("bad_origin", "Pages of that site may not use this server; see --allow-origin.")

    async def find_room(self, connection: HTTPConnection, hello: Hello | None = None) -> RoomRunner:
        """An address that has guessed too many codes finds only the rooms in which it has a seat."""
        address = address_of(connection)
        trusted = self.limits.has_any(address, WRONG_CODES)
        try:
            code = normalise_code(connection.path_params["code"])
            if code is None or not (trusted or (hello and hello.token)):
                raise no_such_room()
            runner = await self.hub.open(code)
            if not trusted and not (hello and await self._has_seat(runner, hello)):
                raise no_such_room()
        except Refusal:
            self.limits.take(address, WRONG_CODES)
            if not trusted:
                raise too_many("wrong room codes from your address", "codes") from None
            raise
        return runner

    async def _has_seat(self, runner: RoomRunner, hello: Hello) -> bool:
        if runner.live.room.seat_of(fingerprint(hello.token or "")):
            return True
        if not (hello.resume and hello.profile):
            return False
        found = await profiles.find(self.hub.node.store, fingerprint(hello.profile))
        return found.known and runner.code in found.record.rooms


def as_refusal(error: Exception, room: str = "") -> Refusal:
    """Turn any error into the refusal that the client gets. Count it, and log it if it is our fault."""
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, StoreUnavailable):
        refusal = Refusal("unavailable", "The server cannot reach its store just now. Try again in a moment.")
    elif isinstance(error, StoreDamaged):
        logs.log.error("room_damaged" if room else "store_damaged", room=room, cause=str(error))
        refusal = Refusal("damaged", "What the server stored for that request is damaged.")
    elif isinstance(error, NewerFormat):
        refusal = Refusal(
            "unavailable", "That room needs a newer server than this one.", {"variant": "newer_room"}
        )
    else:
        logs.fault("request_failed", error, room=room)
        refusal = Refusal("server_error", "A fault in the server stopped that request. It has been logged.")
    metrics.refusals.labels(refusal.code).inc()
    return refusal


def _is_own(origin: str, host: str) -> bool:
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    default_port = ":443" if parts.scheme == "https" else ":80"
    return bool(parts.netloc) and parts.netloc == host.lower().removesuffix(default_port)
