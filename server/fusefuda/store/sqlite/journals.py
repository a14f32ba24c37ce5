"""Journals in SQL. The caller of each function holds a transaction, unless it is one statement."""

import time
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from apsw import Connection

from fusefuda.store.interface import RENEWAL_SLACK, Entry, Head, StoreDamaged, StoredJournal, unbroken

LAST_NUMBER = (1 << 32) - 1
MOST_TOGETHER = 64

Append = tuple[str, bytes, Entry, float]
"""A room's code, the operation id to follow, the entry, and the journal's lifetime."""

_ZEROED = """
    SELECT 1 FROM records LEFT JOIN snapshots USING (id) WHERE id BETWEEN ?1 AND ?1 + ?2
    AND (typeof(op) != 'blob' OR id = ?1 AND typeof(snapshot) != 'blob') LIMIT 1
"""


def append_together(database: Connection, appends: Sequence[Append]) -> bool:
    """Store ordinary appends with one statement, since each statement hands the GIL back and forth.

    False if any was left out, because it lost a race or its journal is due for renewal. `append` then
    settles each of them.
    """
    values: list[Any] = [time.time()]
    for code, after, entry, lifetime in appends:
        values += (code, entry.number, after, entry.op, entry.record, lifetime)
    database.execute(_insertion(len(appends)), values)
    return database.changes() == len(appends)


@cache
def _insertion(count: int) -> str:
    rows = ", ".join(["(?, ?, ?, ?, ?, ?)"] * count)
    return f"""
        INSERT OR IGNORE INTO records (id, op, record)
        SELECT previous.id + 1, column4, column5
        FROM (SELECT ?1 AS now) CROSS JOIN (VALUES {rows})
        CROSS JOIN rooms ON code = column1
        CROSS JOIN records AS previous ON previous.id = (rooms.id << 32) + column2 - 1
        WHERE previous.op = column3 AND expires - now BETWEEN column6 AND column6 * {RENEWAL_SLACK}
    """


def append(database: Connection, code: str, after: bytes, entry: Entry, lifetime: float) -> bool:
    start = _start_of(database, code)
    if start is None:
        return False
    place = start + entry.number
    if (taken_by := _op_at(database, place)) is not None:
        return taken_by == entry.op
    if (previous := _op_at(database, place - 1)) != after:
        # Another room's zeroed rows on the same page can mislead a search by key. A scan finds the record.
        if previous is None and _entries_from(database, start)[-1].number == entry.number - 1:
            raise StoreDamaged("One of its records is out of reach.")
        return False
    if entry.snapshot is not None:
        database.execute("DELETE FROM snapshots WHERE id > ? AND id < ?", (start, place))
    insert(database, start, [entry])
    database.execute(
        "UPDATE rooms SET expires = ? WHERE code = ?", (time.time() + lifetime * RENEWAL_SLACK, code)
    )
    return True


def create(database: Connection, code: str, first: Entry, lifetime: float) -> bool:
    if (start := _start_of(database, code)) is not None:
        return _op_at(database, start) == first.op
    return restore(database, StoredJournal(code, [first], lifetime * RENEWAL_SLACK))


def restore(database: Connection, journal: StoredJournal) -> bool:
    if _start_of(database, journal.code) is not None:
        return False
    if expired := database.execute("SELECT id FROM rooms WHERE code = ?", (journal.code,)).get:
        _remove(database, expired)
    database.execute(
        "INSERT INTO rooms (code, expires) VALUES (?, ?)", (journal.code, time.time() + journal.lifetime)
    )
    room = database.last_insert_rowid()
    # The id may have been that of a room whose row was lost to damage.
    _empty(database, room)
    insert(database, room << 32, journal.entries)
    return True


def rewrite(database: Connection, code: str, after: bytes, entries: Sequence[Entry]) -> bool:
    start = _start_of(database, code)
    if start is None:
        return False
    query = "SELECT op FROM records WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1"
    if database.execute(query, (start, start + LAST_NUMBER)).get != after:
        return entries[-1].op != after and _op_at(database, start + entries[-1].number) == entries[-1].op
    _empty(database, start >> 32)
    insert(database, start, entries)
    return True


def load(database: Connection, code: str) -> list[Entry]:
    start = _start_of(database, code)
    if start is None:
        return []
    query = "SELECT max(id) FROM snapshots WHERE id BETWEEN ? AND ?"
    latest = database.execute(query, (start, start + LAST_NUMBER)).get
    return _entries_from(database, max(start, latest or start))


def read_after(database: Connection, code: str, head: Head) -> list[Entry] | None:
    """One statement, so it needs no transaction: every ping of a client comes here."""
    rows = database.execute(
        "SELECT records.id & ?1, op, record FROM rooms CROSS JOIN records"
        " ON records.id BETWEEN (rooms.id << 32) + ?2 AND (rooms.id << 32) + ?1"
        " WHERE code = ?3 AND expires > ?4 ORDER BY records.id",
        (LAST_NUMBER, head.number, code, time.time()),
    ).fetchall()
    if not rows or rows[0][:2] != (head.number, head.op):
        return None
    return _entries(rows[1:])


def read_whole(database: Connection, code: str) -> StoredJournal | None:
    now = time.time()
    row = database.execute("SELECT id, expires FROM rooms WHERE code = ? AND expires > ?", (code, now)).get
    return StoredJournal(code, entries_of(database, row[0]), row[1] - now) if row else None


def entries_of(database: Connection, room: int) -> list[Entry]:
    return _entries_from(database, room << 32)


def expired(database: Connection, limit: int) -> list[int]:
    rows = database.execute("SELECT id FROM rooms WHERE expires <= ? LIMIT ?", (time.time(), limit))
    return [room for (room,) in rows]


def code_of(database: Connection, room: int) -> str | None:
    code: str | None = database.execute("SELECT code FROM rooms WHERE id = ?", (room,)).get
    return code


def purge(database: Connection, rooms: Iterable[int]) -> None:
    """Delete those of `rooms` that have expired. Another process may have given an id to a new room."""
    for room in rooms:
        if database.execute("SELECT 1 FROM rooms WHERE id = ? AND expires <= ?", (room, time.time())).get:
            # Deleting among zeroed rows can sort them into the tree, and so hide the rows of other rooms.
            if database.execute(_ZEROED, (room << 32, LAST_NUMBER)).get:
                raise StoreDamaged("Some of its rows are unreadable.")
            _remove(database, room)


def insert(database: Connection, start: int, entries: Iterable[Entry]) -> None:
    for entry in entries:
        place = start + entry.number
        database.execute("INSERT INTO records VALUES (?, ?, ?)", (place, entry.op, entry.record))
        if entry.snapshot is not None:
            database.execute("INSERT INTO snapshots VALUES (?, ?)", (place, entry.snapshot))


def _start_of(database: Connection, code: str) -> int | None:
    """The id of a live journal's record 0."""
    query = "SELECT id << 32 FROM rooms WHERE code = ? AND expires > ?"
    row = database.execute(query, (code, time.time())).fetchone()
    return row[0] if row else None


def _op_at(database: Connection, place: int) -> bytes | None:
    row = database.execute("SELECT op FROM records WHERE id = ?", (place,)).fetchone()
    return row[0] if row else None


def _entries_from(database: Connection, place: int) -> list[Entry]:
    rows = database.execute(
        "SELECT id & ?1, op, record, snapshot FROM records LEFT JOIN snapshots USING (id)"
        " WHERE id BETWEEN ?2 AND ?2 | ?1 ORDER BY id",
        (LAST_NUMBER, place),
    )
    return unbroken(_entries(rows), place & LAST_NUMBER)


def _entries(rows: Iterable[Any]) -> list[Entry]:
    entries = [Entry(*row) for row in rows]
    for entry in entries:
        # A row that was overwritten can hold values of any type.
        if not (type(entry.op) is type(entry.record) is type(entry.snapshot or b"") is bytes):
            raise StoreDamaged("One of its records is unreadable.")
    return entries


def _remove(database: Connection, room: int) -> None:
    _empty(database, room)
    database.execute("DELETE FROM rooms WHERE id = ?", (room,))


def _empty(database: Connection, room: int) -> None:
    span = (room << 32, (room << 32) + LAST_NUMBER)
    database.execute("DELETE FROM records WHERE id BETWEEN ? AND ?", span)
    database.execute("DELETE FROM snapshots WHERE id BETWEEN ? AND ?", span)
