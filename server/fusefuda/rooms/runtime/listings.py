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


async def post(store: Store, code: str, facts: RoomFacts | None, before: RoomFacts | None) -> None:
    """`before` is what this node posted last."""
    if before and (facts is None or _namespace(facts) != _namespace(before)):
        await store.put(_namespace(before), code, None, _LIFETIME)
    if facts:
        await store.put(_namespace(facts), code, msgspec.json.encode(facts), _LIFETIME)


def _namespace(facts: RoomFacts) -> str:
    return JOINABLE if facts.free else WATCHABLE
