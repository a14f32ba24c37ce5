"""A public room's entry in the list. It lapses by itself unless a node with the room's players renews it."""

from typing import Final

import msgspec

from fusefuda.store.interface import Store
from fusefuda_protocol.bodies import RoomFacts

RENEW_EVERY: Final = 4
_LIFETIME: Final = 12
LISTINGS: Final = "listings"


async def post(store: Store, code: str, facts: RoomFacts | None) -> None:
    await store.put(LISTINGS, code, None if facts is None else msgspec.json.encode(facts), _LIFETIME)
