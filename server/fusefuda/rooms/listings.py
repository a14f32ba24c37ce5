"""The list of public rooms. An entry lapses by itself unless a node with the room's players renews it."""

from typing import Final

import msgspec

from fusefuda.store.interface import Store
from fusefuda_protocol.bodies import RoomFacts

MAX_LISTED: Final = 100
RENEW_EVERY: Final = 4
_LIFETIME: Final = 12
_SHELF: Final = "listings"


async def post(store: Store, code: str, facts: RoomFacts | None) -> None:
    await store.put(_SHELF, code, None if facts is None else msgspec.json.encode(facts), _LIFETIME)


async def listed_rooms(store: Store) -> list[RoomFacts]:
    """Rooms with a free seat come first."""
    entries = await store.items(_SHELF, MAX_LISTED)
    rooms = [msgspec.json.decode(entry, type=RoomFacts) for entry in entries.values()]
    return sorted(rooms, key=lambda room: (room.free == 0, room.code))
