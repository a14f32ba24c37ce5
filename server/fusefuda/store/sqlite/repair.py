"""Replaces a damaged table with a new one that holds all its readable rows.

SQLite cannot write next to a bad page, since it balances each page with its neighbours. Without this, one
page would stop sound rooms too. The damaged table cannot be dropped, so it stays under another name.
"""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from apsw import Connection

from fusefuda import logs
from fusefuda.store.sqlite import journals, namespaces, salvage
from fusefuda.store.sqlite.file import DAMAGE, INDEXES, TABLES, transaction

Group = tuple[str, ...]

SMALL_TABLES: Sequence[Group] = (("rooms",), ("shelves",), ("nodes", "presence"))
JOURNAL_TABLES: Sequence[Group] = (("records", "snapshots"),)
RECHECK_AFTER = 10.0


class Repairer:
    """Any thread may call it, but not from inside a transaction."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        self._turn = threading.Lock()
        self._next_check: dict[Group, float] = {}

    def repair(self, groups: Sequence[Group]) -> None:
        # After it has met a bad page, a transaction may not write. So another connection does the reading.
        with self._turn, closing(self._connect()) as old, closing(self._connect()) as new:
            for group in groups:
                started = time.monotonic()
                if started < self._next_check.get(group, started):
                    continue
                try:
                    _repair(old, new, group)
                except DAMAGE:
                    logs.log.error("store_beyond_repair", tables=group)
                finally:
                    # However large the tables, checking them takes at most a tenth of the time.
                    self._next_check[group] = started + max(RECHECK_AFTER, 10 * (time.monotonic() - started))


def _repair(old: Connection, new: Connection, group: Group) -> None:
    if all(salvage.is_sound(old, table) for table in group):
        return
    with transaction(new, "IMMEDIATE"):
        # Another process may have repaired them already.
        if all(salvage.is_sound(old, table) for table in group):
            return
        mark = secrets.token_hex(4)
        for table in group:
            new.execute(f"ALTER TABLE {table} RENAME TO damaged_{table}_{mark}")
            new.execute(TABLES[table])
            for name, columns in INDEXES.get(table, {}).items():
                new.execute(f"CREATE INDEX {name}_{mark} ON {table} ({columns})")
        # Presence needs no refill: each node's next heartbeat restores its own.
        lost = _REFILLS[group[0]](old, new) if group[0] in _REFILLS else []
    logs.log.error("store_repaired", tables=group, lost=lost)


def _refill_rooms(old: Connection, new: Connection) -> list[str]:
    rooms, is_all = salvage.rooms(old)
    new.executemany("INSERT INTO rooms VALUES (?, ?, ?)", rooms)
    return [] if is_all else ["rooms whose codes are unreadable"]


def _refill_namespaces(old: Connection, new: Connection) -> list[str]:
    keys, is_all = salvage.keys(old)
    lost = [] if is_all else ["keys whose names are unreadable"]
    for row in keys:
        try:
            item = salvage.stored_key(old, row)
        except DAMAGE:
            lost.append(f"a key of {row.namespace}")
            continue
        if item:
            namespaces.put(new, item.namespace, item.key, item.value, item.lifetime)
    return lost


def _refill_journals(old: Connection, new: Connection) -> list[str]:
    """A damaged room keeps its code but no records, so that it is never served at an earlier position."""
    lost = []
    for room in salvage.rooms(old)[0]:
        try:
            entries = journals.entries_of(old, room.id)
        except DAMAGE:
            lost.append(room.code)
            continue
        journals.insert(new, room.id << 32, entries)
    return lost


_REFILLS = {"rooms": _refill_rooms, "shelves": _refill_namespaces, "records": _refill_journals}
