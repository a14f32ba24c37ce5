"""The codes of the rooms in which a profile may have a seat. Only the room knows whether it has."""

from collections.abc import Mapping
from typing import Final, get_args

from msgspec.structs import replace

from fusefuda.profiles.records import Found, Record, Standing, Visit, change
from fusefuda.store.interface import Store

MAX_ROOMS: Final = 300
MAX_FINISHED: Final = 30


async def note_visit(store: Store, profile: str, code: str, visit: Visit, *, renew: bool = False) -> None:
    """Without `renew`, nothing is written if the room is already noted with that standing."""

    def edit(found: Found) -> Record | None:
        rooms = found.record.rooms
        if not renew and code in rooms and rooms[code].standing == visit.standing:
            return None
        return replace(found.record, rooms=trimmed({**rooms, code: visit}))

    await change(store, profile, edit)


async def forget_visits(store: Store, profile: str, stale: Mapping[str, Visit]) -> None:
    """A visit that has been renewed meanwhile is kept."""

    def edit(found: Found) -> Record:
        rooms = {code: visit for code, visit in found.record.rooms.items() if stale.get(code) != visit}
        return replace(found.record, rooms=rooms)

    await change(store, profile, edit)


def trimmed(rooms: Mapping[str, Visit]) -> dict[str, Visit]:
    """Within the limits, by dropping the oldest of the lowest standing."""
    order = get_args(Standing)
    ranked = sorted(rooms, key=lambda code: (order.index(rooms[code].standing), rooms[code].at), reverse=True)
    unfinished = sum(visit.standing != "over" for visit in rooms.values())
    return {code: rooms[code] for code in ranked[: min(MAX_ROOMS, unfinished + MAX_FINISHED)]}
