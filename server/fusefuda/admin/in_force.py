"""A node's copy of the operator's orders, and the open sockets to which it applies them."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from starlette.requests import HTTPConnection

from fusefuda import logs, profiles
from fusefuda.admin import orders
from fusefuda.admin.orders import Ban, Orders
from fusefuda.engine import Refusal
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules.room import Room, fingerprint
from fusefuda.rooms.runtime.broadcaster import Outlet, frame_of
from fusefuda.store import StoreDamaged
from fusefuda_protocol.messages import Banner, Error, Hello

_MOST_LOGGED: Final = 1000


@dataclass(slots=True)
class _Visitor:
    """`keys` has the fingerprint of her hello's key, and the profile of the seat that her token opens."""

    host: str
    keys: tuple[str, ...]
    welcomed: bool = False


class OrdersInForce:
    """The store is read once a second, and for a request only to look up its key while bans stand."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._is_read = False
        self._stored: bytes | None = None
        self._next_end: int | None = None
        self.banner = ""
        self._bans: dict[str, Ban] = {}
        self._banned_keys: dict[str, str] = {}
        self._networks: dict[tuple[int, int], dict[int, str]] = {}
        """By IP version and number of host bits, so that a check does not walk every ban."""
        self._visitors: dict[Outlet, _Visitor] = {}
        self._logged: set[tuple[str, str]] = set()

    async def refresh(self) -> None:
        stored = None
        with suppress(StoreDamaged):
            stored = await self._node.store.get(orders.NAMESPACE, orders.ORDERS)
        self._is_read, now = True, self._node.now()
        if stored != self._stored or (self._next_end is not None and self._next_end <= now):
            self._stored = stored
            self._apply(orders.decode(stored).at(now))

    async def check_address(self, connection: HTTPConnection) -> None:
        if not self._is_read:
            await self.refresh()
        if refusal := self._refusal(_host(connection), ()):
            raise refusal

    async def check_keys(self, connection: HTTPConnection, keys: Iterable[object]) -> None:
        """Whatever among `keys` is text is taken for a profile's key."""
        if self._banned_keys:
            await self._check(_host(connection), [fingerprint(key) for key in keys if isinstance(key, str)])

    async def admit(self, outlet: Outlet, connection: HTTPConnection, hello: Hello, room: Room) -> None:
        """Raises Refusal if she is banned. Call `release` afterwards, also then."""
        seat = room.seat_of(fingerprint(hello.token)) if hello.token else None
        keys = (hello.profile and fingerprint(hello.profile), seat and room.members[seat].profile)
        visitor = self._visitors[outlet] = _Visitor(_host(connection), tuple(filter(None, keys)))
        await self._check(visitor.host, visitor.keys)

    def welcome(self, outlet: Outlet) -> None:
        """Call it after her snapshot."""
        self._visitors[outlet].welcomed = True
        if self.banner:
            outlet.send(frame_of(Banner(self.banner)))

    def release(self, outlet: Outlet) -> None:
        self._visitors.pop(outlet, None)

    async def _check(self, host: str, keys: Iterable[str]) -> None:
        aliases = set(keys)
        # A key that was joined to a banned profile since the ban is banned with it.
        for key in tuple(aliases) if self._banned_keys else ():
            with suppress(StoreDamaged):
                aliases |= (await profiles.find(self._node.store, key)).aliases
        if refusal := self._refusal(host, aliases):
            raise refusal

    def _apply(self, given: Orders) -> None:
        self._next_end = min(given.ends, default=None)
        self._bans, self._banned_keys, self._networks = given.bans, {}, {}
        self._logged.clear()
        for target, ban in given.bans.items():
            self._banned_keys |= dict.fromkeys(ban.keys, target)
            if not ban.keys:
                network = ipaddress.ip_network(target)
                size = network.version, network.max_prefixlen - network.prefixlen
                self._networks.setdefault(size, {})[int(network.network_address) >> size[1]] = target
        news = frame_of(Banner(given.notice)) if given.notice != self.banner else None
        self.banner = given.notice
        for outlet, visitor in list(self._visitors.items()):
            if refusal := self._refusal(visitor.host, visitor.keys):
                outlet.send(frame_of(Error(refusal.code, refusal.message, facts=refusal.facts)))
                outlet.close(1008)
            elif news and visitor.welcomed:
                outlet.send(news)

    def _refusal(self, host: str, keys: Iterable[str]) -> Refusal | None:
        if not self._bans:
            return None
        target = next((self._banned_keys[key] for key in keys if key in self._banned_keys), None)
        if (target := target or self._network_of(host)) is None:
            return None
        if (target, host) not in self._logged and len(self._logged) < _MOST_LOGGED:
            self._logged.add((target, host))
            logs.log.warning("banned", ban=target[:16] if self._bans[target].keys else target, address=host)
        ban = self._bans[target]
        facts = {"until": orders.moment(ban.until)}
        if ban.reason:
            facts |= {"variant": "because", "reason": ban.reason}
        return Refusal("banned", f"You are banned until {facts['until']}. {ban.reason}".strip(), facts)

    def _network_of(self, host: str) -> str | None:
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return None
        address = getattr(address, "ipv4_mapped", None) or address
        for (version, bits), networks in self._networks.items():
            if version == address.version and int(address) >> bits in networks:
                return networks[int(address) >> bits]
        return None


def _host(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
