"""Reads what can still be read of a damaged file, and writes nothing.

A scan stops at a bad page, so each tree is scanned from both ends. An index repeats what its table says of
codes and keys, so either makes up for the other.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from apsw import Connection

from fusefuda.store.interface import StoreDamaged, StoredKey
from fusefuda.store.sqlite import journals
from fusefuda.store.sqlite.file import DAMAGE

UNKNOWN_LIFETIME = 14 * 24 * 3600.0
"""What a room is given if its expiry cannot be read."""


class RoomRow(NamedTuple):
    id: int
    code: str
    expires: float


class KeyRow(NamedTuple):
    id: int
    namespace: str
    key: str


def rooms(database: Connection) -> tuple[list[RoomRow], bool]:
    """Every room whose code can be read, expired ones too, and whether the list is sure to be complete."""
    table, table_is_whole = _scan(database, "SELECT id, code, expires FROM rooms NOT INDEXED", "id")
    index, index_is_whole = _scan(database, "SELECT id, code FROM rooms", "code")
    expiries, _ = _scan(database, "SELECT id, expires FROM rooms", "expires")
    ids = {code: room for room, code, *_ in (*table, *index) if room and _is_text(code)}
    ends = {room: end for room, *_, end in (*table, *expiries) if isinstance(end, float) and end}
    unknown = time.time() + UNKNOWN_LIFETIME
    found = {room: RoomRow(room, code, ends.get(room, unknown)) for code, room in ids.items()}
    return sorted(found.values()), table_is_whole or index_is_whole


def keys(database: Connection) -> tuple[list[KeyRow], bool]:
    """Every key whose name can be read, and whether the list is sure to be complete."""
    table, table_is_whole = _scan(database, "SELECT rowid, shelf, key FROM shelves NOT INDEXED", "rowid")
    index, index_is_whole = _scan(database, "SELECT rowid, shelf, key FROM shelves", "shelf", "key")
    found = {row[1:]: KeyRow(*row) for row in (*table, *index) if row[0] and all(map(_is_text, row[1:]))}
    return list(found.values()), table_is_whole or index_is_whole


def stored_key(database: Connection, row: KeyRow) -> StoredKey | None:
    """None if the key has expired or gone."""
    query = "SELECT value, expires FROM shelves WHERE shelf = ? AND key = ?"
    # A key that was written again has another row id, and only the index knows it.
    found = database.execute(f"{query} AND rowid = ?", (row.namespace, row.key, row.id)).fetchone()
    match found or database.execute(query, (row.namespace, row.key)).fetchone():
        case None:
            return None
        case bytes(value), float(expires):
            left = expires - time.time()
            return StoredKey(row.namespace, row.key, value, left) if left > 0 else None
    raise StoreDamaged("Its value is unreadable.")


def is_sound(database: Connection, table: str | None = None) -> bool:
    """Whether SQLite finds a table with its indexes, or else the whole file, in order."""
    try:
        return database.execute(f"PRAGMA integrity_check({table or 1})").fetchone() == ("ok",)
    except DAMAGE:
        return False


def flaws(database: Connection) -> Iterator[str]:
    """The damage that reading the live rooms and keys does not show."""
    if is_sound(database):
        return
    for room in rooms(database)[0]:
        if room.expires <= time.time():
            try:
                journals.entries_of(database, room.id)
            except DAMAGE:
                yield f"Room {room.code}, which has expired, is damaged."
    yield "The file has damaged pages. `fusefuda store copy` makes a sound one."


def _scan(database: Connection, query: str, *order: str) -> tuple[list[Any], bool]:
    rows: list[Any] = []
    for direction in ("ASC", "DESC"):
        with suppress(*DAMAGE):
            for row in database.execute(f"{query} ORDER BY {', '.join(f'{by} {direction}' for by in order)}"):
                rows.append(row)
            if direction == "ASC":
                return rows, True
    return rows, False


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value
