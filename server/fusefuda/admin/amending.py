"""Changing a room from outside any node. It needs no game, and leaves the room's expiry as it is."""

import asyncio
from collections.abc import Callable
from typing import Final

from fusefuda.admin.typed import Mistake
from fusefuda.engine.delta import Delta
from fusefuda.rooms.runtime import listings
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.journal import new_op
from fusefuda.rooms.storage.records import ROOM_FORMAT, Record
from fusefuda.store import Entry, Store, StoreUnavailable

NOTICED_WITHIN: Final = 1.5
"""Seconds. Until then a node may still write a listing or a notice from its old copy of a room."""
_MAX_RACES: Final = 500


async def amend(store: Store, code: str, edit: Callable[[list[Entry]], list[Entry]]) -> bool:
    """False if the room is gone. `edit` is asked again if a move came first."""
    for _ in range(_MAX_RACES):
        if not (entries := await store.read_all(code)):
            return False
        if await store.rewrite(code, entries[-1].op, edit(entries)):
            return True
    raise StoreUnavailable(f"Room {code} changes too quickly to be rewritten. Try again.")


async def close(store: Store, code: str, reason: str) -> None:
    await _take_off_list(store, code, {"closed": [reason]})


async def unlist(store: Store, code: str) -> None:
    await _take_off_list(store, code, {"settings": {"listed": [False], "unlisted": [True]}})


async def _take_off_list(store: Store, code: str, change: Delta) -> None:
    record = records.encode(Record(ROOM_FORMAT, change, (), (), None))
    if not await amend(store, code, lambda entries: [*entries, Entry(len(entries), new_op(), record)]):
        raise Mistake(f"There is no room {code}.")
    await listings.withdraw(store, code)
    await asyncio.sleep(NOTICED_WITHIN)
    await listings.withdraw(store, code)
