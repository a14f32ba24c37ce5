"""The devices that have asked for pushes.

Each is kept under the fingerprint of the profile key that it gave. So joining two profiles needs no change
here, and the subscriptions of a replaced key are never found again.
"""

import asyncio
from collections.abc import Callable
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.profiles import keys_of, profile_of
from fusefuda.store.interface import Store, StoreDamaged, StoreUnavailable
from fusefuda_protocol.texts import Language

NAMESPACE: Final = "subscriptions"
MOST_DEVICES: Final = 10
"""For one key, and for one notice. Those that were renewed longest ago give way."""
_LIFETIME: Final = 400 * 24 * 3600


class Subscription(Struct, frozen=True):
    """`site` is the origin of the page that subscribed, and `renewed` is in Unix milliseconds."""

    endpoint: str
    p256dh: bytes
    auth: bytes
    language: Language = "en"
    site: str = ""
    renewed: int = 0


async def subscribe(store: Store, key: str, new: Subscription) -> None:
    """Subscribing an address again renews it, and replaces its language."""
    await _change(store, key, lambda kept: [new, *_without(new.endpoint, kept)][:MOST_DEVICES])


async def unsubscribe(store: Store, key: str, endpoint: str) -> None:
    await _change(store, key, lambda kept: _without(endpoint, kept))


async def subscriptions_of(store: Store, profile: str) -> list[tuple[str, Subscription]]:
    """Each device of a seat's profile once, with the fingerprint that it is kept under."""
    keys = list(await keys_of(store, await profile_of(store, profile)))
    stored = await asyncio.gather(*(_kept(store, key) for key in keys))
    found = [(key, each) for key, (_, kept) in zip(keys, stored, strict=True) for each in kept]
    devices: dict[str, tuple[str, Subscription]] = {}
    for key, each in sorted(found, key=lambda pair: -pair[1].renewed):
        devices.setdefault(each.endpoint, (key, each))
    return list(devices.values())[:MOST_DEVICES]


def _without(endpoint: str, kept: list[Subscription]) -> list[Subscription]:
    return [each for each in kept if each.endpoint != endpoint]


async def _change(store: Store, key: str, change: Callable[[list[Subscription]], list[Subscription]]) -> None:
    for _ in range(2 * MOST_DEVICES):
        old, kept = await _kept(store, key)
        changed = change(kept)
        if await store.swap(
            NAMESPACE, key, old, msgspec.json.encode(changed) if changed else None, _LIFETIME
        ):
            return
    raise StoreUnavailable("Too many writers are racing for these subscriptions.")


async def _kept(store: Store, key: str) -> tuple[bytes | None, list[Subscription]]:
    """What cannot be read counts as none, since each device subscribes again at its next visit."""
    stored = None
    try:
        stored = await store.get(NAMESPACE, key)
        return stored, msgspec.json.decode(stored or b"[]", type=list[Subscription])
    except (ValueError, StoreDamaged):
        return stored, []
