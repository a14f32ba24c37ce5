"""A public room's entry in the list. It lapses by itself unless a node with the room's players renews it."""

from typing import Final

import msgspec

from fusefuda.store.interface import Store
from fusefuda_protocol.bodies import RoomFacts

RENEW_EVERY: Final = 4
_LIFETIME: Final = 12
JOINABLE: Final = "listings"
WATCHABLE: Final = "listings-full"
"""Kept apart, so that no number of running matches can crowd a lobby out of the list."""
SLOW: Final = "listings-slow"
"""Slow lobbies with a free seat. No node holds them, so their entries last for days."""
NAMESPACES: Final = (JOINABLE, WATCHABLE, SLOW)
_SLOW_LIFETIME: Final = 7 * 24 * 3600


async def post(store: Store, code: str, facts: RoomFacts | None, before: RoomFacts | None) -> None:
    """`before` is what this node posted last."""
    if before and (facts is None or _namespace(facts) != _namespace(before)):
        await store.put(_namespace(before), code, None, _LIFETIME)
    if facts:
        lifetime = _SLOW_LIFETIME if _namespace(facts) == SLOW else _LIFETIME
        await store.put(_namespace(facts), code, msgspec.json.encode(facts), lifetime)


async def withdraw(store: Store, code: str) -> None:
    """Remove the room's entry, whichever node posted it."""
    for namespace in NAMESPACES:
        await store.put(namespace, code, None, 0)


def _namespace(facts: RoomFacts) -> str:
    return WATCHABLE if not facts.free else SLOW if facts.pace else JOINABLE
