"""How much one address or one socket may ask for. The figures are listed in docs/security.md."""

import ipaddress
from collections import Counter, OrderedDict
from functools import lru_cache
from time import monotonic
from typing import Final
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from fusefuda.engine import Refusal
from fusefuda.shares import Rate, Share

MESSAGES: Final = Rate(300, 50)
TALK: Final = Rate(20, 2)
REFUSED_FLOOD: Final = Rate(100, 5)
INFLATED_KIB: Final = Rate(512, 64)
"""What a socket's compressed frames may grow by, in KiB."""
BARE_FRAMES: Final = Rate(500, 10)

REQUESTS: Final = Rate(1000, 100)
NEW_ROOMS: Final = Rate(120, 0.1)
WRONG_CODES: Final = Rate(100, 0.2)
WRONG_PAIRINGS: Final = Rate(20, 0.1)
WRONG_CLUB_KEYS: Final = Rate(20, 1 / 20)
PROFILE_CHANGES: Final = Rate(300, 0.2)
REPLAYS: Final = Rate(60, 0.2)
REVIEWS: Final = Rate(60, 1 / 60)
RECAPS: Final = Rate(100, 0.5)
POSTED_PACKS: Final = Rate(30, 0.2)
SUBSCRIPTIONS: Final = Rate(200, 0.5)
NEW_TOURNAMENTS: Final = Rate(20, 1 / 300)
TOURNAMENT_ENTRIES: Final = Rate(600, 0.1)
TOURNAMENT_TABLES: Final = Rate(1024, 0.25)
SOCKETS_PER_ADDRESS: Final = 300

WAITING_PER_ADDRESS: Final = 2000

_REMEMBERED_BUCKETS: Final = 50_000
_REMEMBERED_SHARES: Final = 10_000


class TokenBucket:
    __slots__ = ("_filled_at", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._filled_at = monotonic()

    def has_any(self) -> bool:
        now = monotonic()
        self._tokens = min(self._rate.burst, self._tokens + (now - self._filled_at) * self._rate.per_second)
        self._filled_at = now
        return self._tokens >= 1

    def take(self, count: int = 1) -> bool:
        granted = self.has_any() and self._tokens >= count
        self._tokens -= granted * count
        return granted

    def give_back(self) -> None:
        self._tokens += 1


def too_many(what: str, variant: str | None = None) -> Refusal:
    facts = {"variant": variant} if variant else None
    return Refusal("rate_limited", f"Too many {what}. Wait a moment, and try again.", facts)


class Limits:
    """The rate limits and time budgets of each address, on this node."""

    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        self._buckets: OrderedDict[tuple[str, Rate], TokenBucket] = OrderedDict()
        self._sockets: Counter[str] = Counter()
        # A share lives while anything uses it. Recent ones are kept longer, so reconnecting clears no debt.
        in_use: WeakValueDictionary[str, Share] = WeakValueDictionary()
        self._remembered_share = lru_cache(_REMEMBERED_SHARES)(
            lambda address: in_use.setdefault(address, Share(address))
        )

    def share(self, address: str) -> Share | None:
        """The time budget that all connections of the address draw on. None if the limits are off."""
        return self._remembered_share(address) if self.enforced else None

    def spend(self, address: str, rate: Rate, what: str) -> None:
        if not self.take(address, rate):
            raise too_many(f"{what} from your address", "rooms" if rate is NEW_ROOMS else None)

    def take(self, address: str, rate: Rate, count: int = 1) -> bool:
        return not self.enforced or self._bucket(address, rate).take(count)

    def give_back(self, address: str, rate: Rate) -> None:
        if self.enforced:
            self._bucket(address, rate).give_back()

    def has_any(self, address: str, rate: Rate) -> bool:
        return not self.enforced or self._bucket(address, rate).has_any()

    def open_socket(self, address: str) -> None:
        """Count a socket. Call `close_socket` afterwards, even if this refuses."""
        self._sockets[address] += 1
        if self.enforced and self._sockets[address] > SOCKETS_PER_ADDRESS:
            raise too_many("sockets from your address", "sockets")

    def close_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def _bucket(self, address: str, rate: Rate) -> TokenBucket:
        key = (address, rate)
        bucket = self._buckets.setdefault(key, TokenBucket(rate))
        self._buckets.move_to_end(key)
        if len(self._buckets) > _REMEMBERED_BUCKETS:
            self._buckets.popitem(last=False)
        return bucket


def address_of(connection: HTTPConnection) -> str:
    return _client_key(connection.client.host if connection.client else "")


@lru_cache(maxsize=1024)
def _client_key(host: str) -> str:
    """The address that limits are counted for. For IPv6 that is the /64, since one home has a whole one."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
