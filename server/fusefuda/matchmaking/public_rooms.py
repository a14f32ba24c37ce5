"""The list of public rooms."""

from typing import Final

import msgspec

from fusefuda.rooms.runtime.listings import JOINABLE, SLOW, WATCHABLE
from fusefuda.store.interface import Store
from fusefuda_protocol.bodies import RoomFacts

MAX_LISTED: Final = 100
_MAX_SLOW: Final = 30


async def listed_rooms(store: Store) -> list[RoomFacts]:
    """Rooms with a free seat come first, and of those the live ones."""
    entries = {**await store.items(JOINABLE, MAX_LISTED), **await store.items(WATCHABLE, MAX_LISTED)}
    entries |= await store.items(SLOW, _MAX_SLOW)
    rooms = [msgspec.json.decode(entry, type=RoomFacts) for entry in entries.values()]
    return sorted(rooms, key=lambda room: (room.free == 0, bool(room.pace), room.code))[:MAX_LISTED]
