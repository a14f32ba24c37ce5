"""Expiring keys in SQL. The caller of each function holds a transaction."""

import time
from sqlite3 import Connection

from fusefuda.store.interface import Shelved


def get(database: Connection, shelf: str, key: str) -> bytes | None:
    query = "SELECT value FROM shelves WHERE shelf = ? AND key = ? AND expires > ?"
    row = database.execute(query, (shelf, key, time.time())).fetchone()
    return row[0] if row else None


def put(database: Connection, shelf: str, key: str, value: bytes | None, lifetime: float) -> None:
    if value is None:
        database.execute("DELETE FROM shelves WHERE shelf = ? AND key = ?", (shelf, key))
    else:
        database.execute(
            "REPLACE INTO shelves VALUES (?, ?, ?, ?)", (shelf, key, time.time() + lifetime, value)
        )


def swap(
    database: Connection, shelf: str, key: str, old: bytes | None, new: bytes | None, lifetime: float
) -> bool:
    if get(database, shelf, key) != old:
        return False
    put(database, shelf, key, new, lifetime)
    return True


def items(database: Connection, shelf: str, limit: int) -> dict[str, bytes]:
    query = "SELECT key, value FROM shelves WHERE shelf = ? AND expires > ? ORDER BY expires DESC LIMIT ?"
    return dict(database.execute(query, (shelf, time.time(), limit)))


def page_after(database: Connection, shelf: str, key: str, limit: int) -> list[Shelved]:
    rows = database.execute(
        "SELECT shelf, key, value, expires - ?1 FROM shelves"
        " WHERE (shelf, key) > (?2, ?3) AND +expires > ?1 ORDER BY shelf, key LIMIT ?4",
        (time.time(), shelf, key, limit),
    )
    return [Shelved(*row) for row in rows]


def purge(database: Connection, limit: int) -> bool:
    """Delete up to `limit` expired keys. True if there may be more."""
    statement = "DELETE FROM shelves WHERE rowid IN (SELECT rowid FROM shelves WHERE expires <= ? LIMIT ?)"
    return database.execute(statement, (time.time(), limit)).rowcount == limit
