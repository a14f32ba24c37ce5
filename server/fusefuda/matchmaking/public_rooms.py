"""The list of public rooms."""

from typing import Final

import msgspec

from fusefuda.rooms.runtime.listings import JOINABLE, WATCHABLE
from fusefuda.store.interface import Store
from fusefuda_protocol.bodies import RoomFacts

MAX_LISTED: Final = 100


async def listed_rooms(store: Store) -> list[RoomFacts]:
    """Rooms with a free seat come first."""
    entries = {**await store.items(JOINABLE, MAX_LISTED), **await store.items(WATCHABLE, MAX_LISTED)}
    rooms = [msgspec.json.decode(entry, type=RoomFacts) for entry in entries.values()]
    return sorted(rooms, key=lambda room: (room.free == 0, room.code))[:MAX_LISTED]
