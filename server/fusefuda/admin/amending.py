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
from fusefuda.tournaments import storage as tournaments
from fusefuda.tournaments.rules import tables
from fusefuda.tournaments.rules.record import Tournament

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


async def close_tournament(store: Store, tournament: Tournament, reason: str) -> None:
    """Its unfinished tables go first, so that a run which was cut short can be made again."""
    for number, table in tournament.open_tables.items():
        entries = await store.load(table.code)
        if entries and tables.is_table(records.last_room(entries), tournament, number):
            await _add(store, table.code, {"closed": [reason]})
    await untitle_tables(store, tournament)
    await tournaments.close(store, tournament.code, reason)


async def untitle_tables(store: Store, tournament: Tournament) -> None:
    """Each table's room has a copy of the title, and shows it. The event's code takes its place."""
    # These are a `Fixture`'s first two fields, without the byte that begins a map.
    old, new = (
        records.encode({"tournament": tournament.code, "name": title})[1:]
        for title in (tournament.terms.name, tournament.code)
    )

    def untitled(entries: list[Entry]) -> list[Entry]:
        return [
            Entry(
                each.number,
                new_op(),
                each.record.replace(old, new),
                each.snapshot and each.snapshot.replace(old, new),
            )
            for each in entries
        ]

    for table in tournament.tables():
        await amend(store, table.code, untitled)


async def unlist(store: Store, code: str) -> None:
    await _take_off_list(store, code, {"settings": {"listed": [False], "unlisted": [True]}})


async def _add(store: Store, code: str, change: Delta) -> bool:
    record = records.encode(Record(ROOM_FORMAT, change, (), (), None))
    return await amend(store, code, lambda entries: [*entries, Entry(len(entries), new_op(), record)])


async def _take_off_list(store: Store, code: str, change: Delta) -> None:
    if not await _add(store, code, change):
        raise Mistake(f"There is no room {code}.")
    await listings.withdraw(store, code)
    await asyncio.sleep(NOTICED_WITHIN)
    await listings.withdraw(store, code)
