"""Expiring keys in SQL. The caller of each function holds a transaction."""

import time

from apsw import Connection


def get(database: Connection, namespace: str, key: str) -> bytes | None:
    query = "SELECT value FROM shelves WHERE shelf = ? AND key = ? AND expires > ?"
    row = database.execute(query, (namespace, key, time.time())).fetchone()
    return row[0] if row else None


def put(database: Connection, namespace: str, key: str, value: bytes | None, lifetime: float) -> None:
    if value is None:
        database.execute("DELETE FROM shelves WHERE shelf = ? AND key = ?", (namespace, key))
    else:
        database.execute(
            "REPLACE INTO shelves VALUES (?, ?, ?, ?)", (namespace, key, time.time() + lifetime, value)
        )


def swap(
    database: Connection, namespace: str, key: str, old: bytes | None, new: bytes | None, lifetime: float
) -> bool:
    if get(database, namespace, key) != old:
        return False
    put(database, namespace, key, new, lifetime)
    return True


def items(database: Connection, namespace: str, limit: int, soonest: bool) -> dict[str, bytes]:
    order = "ASC" if soonest else "DESC"
    query = f"SELECT key, value FROM shelves WHERE shelf = ? AND expires > ? ORDER BY expires {order} LIMIT ?"
    return dict(database.execute(query, (namespace, time.time(), limit)))


def purge(database: Connection, limit: int) -> bool:
    """Delete up to `limit` expired keys. True if there may be more."""
    statement = "DELETE FROM shelves WHERE rowid IN (SELECT rowid FROM shelves WHERE expires <= ? LIMIT ?)"
    database.execute(statement, (time.time(), limit))
    return database.changes() == limit
