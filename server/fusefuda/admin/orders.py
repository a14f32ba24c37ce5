"""The operator's standing orders: the bans and the notice. One key holds them, and only she writes it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.store import Store, StoreUnavailable

NAMESPACE: Final = "admin"
ORDERS: Final = "orders"
_MAX_RACES: Final = 50


class Ban(Struct, frozen=True, omit_defaults=True):
    """`until` is in Unix milliseconds. `keys` has a profile's aliases, and is empty for a network."""

    until: int
    reason: str = ""
    keys: frozenset[str] = frozenset()


class Orders(Struct, frozen=True):
    """`bans` is keyed by a profile's id or a network."""

    bans: dict[str, Ban] = {}
    notice: str = ""
    notice_until: int = 0

    def at(self, now: int) -> "Orders":
        """Without what has run out."""
        bans = {target: ban for target, ban in self.bans.items() if ban.until > now}
        return Orders(bans, self.notice, self.notice_until) if self.notice_until > now else Orders(bans)

    @property
    def ends(self) -> list[int]:
        return [*(ban.until for ban in self.bans.values()), *([self.notice_until] if self.notice else [])]


def decode(stored: bytes | None) -> Orders:
    """Orders that cannot be read count as none, so that they shut nobody out and can be given again."""
    with suppress(ValueError):
        return msgspec.json.decode(stored or b"{}", type=Orders)
    return Orders()


async def read(store: Store, now: int) -> Orders:
    return decode(await store.get(NAMESPACE, ORDERS)).at(now)


async def change(store: Store, now: int, edit: Callable[[Orders], Orders]) -> None:
    for _ in range(_MAX_RACES):
        stored = await store.get(NAMESPACE, ORDERS)
        orders = edit(decode(stored).at(now))
        new = msgspec.json.encode(orders) if orders.ends else None
        if await store.swap(NAMESPACE, ORDERS, stored, new, (max(orders.ends, default=now) - now) / 1000):
            return
    raise StoreUnavailable("Too many writers are racing for the operator's orders.")


def moment(at: int) -> str:
    return datetime.fromtimestamp(at / 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
