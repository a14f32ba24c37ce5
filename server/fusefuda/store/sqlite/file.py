"""The file's format, and connections to it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fusefuda.store.interface import StoreError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Fuse")
LOCK_WAIT = 3.0

# A record's id is its room's id in the high 32 bits and its number in the low ones. So a journal is one
# range of one tree, an append writes no index, and two writers cannot both take a number.
TABLES = (
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, expires REAL NOT NULL)",
    "CREATE INDEX rooms_by_expiry ON rooms (expires)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, op BLOB NOT NULL, record BLOB NOT NULL)",
    "CREATE TABLE snapshots (id INTEGER PRIMARY KEY, snapshot BLOB NOT NULL)",
    "CREATE TABLE shelves (shelf TEXT NOT NULL, key TEXT NOT NULL, expires REAL NOT NULL,"
    " value BLOB NOT NULL, PRIMARY KEY (shelf, key))",
    "CREATE INDEX shelves_in_order ON shelves (shelf, expires)",
    "CREATE INDEX shelves_by_expiry ON shelves (expires)",
    "CREATE TABLE nodes (node TEXT PRIMARY KEY, expires REAL NOT NULL) WITHOUT ROWID",
    "CREATE TABLE presence (code TEXT, node TEXT, present TEXT NOT NULL, PRIMARY KEY (code, node))"
    " WITHOUT ROWID",
)


def prepare(path: Path, *, as_source: bool) -> None:
    """Check the file's format. Unless it is only to be copied from, make it if need be and try a write."""
    try:
        if not as_source:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing an existing file would drop this process's locks on it, so only a new one is opened.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        elif not (path.exists() and path.stat().st_size):
            raise StoreError(f"There is no store at {path}.")
        with closing(connect(path, full_sync=True)) as database:
            if as_source:
                _check_format(database, path)
            else:
                _make_writable(database, path)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot use {path} as the store: {reason}.") from error


def connect(path: Path, *, full_sync: bool) -> sqlite3.Connection:
    database = sqlite3.connect(
        path.absolute(), timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False
    )
    try:
        database.execute(f"PRAGMA synchronous = {'FULL' if full_sync else 'NORMAL'}")
        database.execute(f"PRAGMA fullfsync = {int(full_sync)}")
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("PRAGMA cache_size = -32768")
        # Checkpoints run on a thread of their own. This one only lets a busy log start over.
        database.execute("PRAGMA wal_autocheckpoint = 16384")
        database.execute(f"PRAGMA journal_size_limit = {80 << 20}")
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection, kind: str = "DEFERRED") -> Iterator[None]:
    database.execute(f"BEGIN {kind}")
    try:
        yield
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def _make_writable(database: sqlite3.Connection, path: Path) -> None:
    # Each append writes a whole page, and most records are small.
    database.execute("PRAGMA page_size = 2048")
    with transaction(database, "IMMEDIATE"):
        if database.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
            for statement in TABLES:
                database.execute(statement)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _check_format(database, path)
        # Written every time: it is how a read-only file shows itself at the start.
        database.execute(f"PRAGMA user_version = {FORMAT}")
    _use_write_ahead_log(database, path)


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise StoreError(f"{path} is another program's database, not a Fusefuda store.")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise StoreError(
            f"The store {path} has format {version}, newer than this version's {FORMAT}. Upgrade Fusefuda."
        )


def _use_write_ahead_log(database: sqlite3.Connection, path: Path) -> None:
    # SQLite does not wait for the lock that this switch needs, and processes may start together.
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            (mode,) = database.execute("PRAGMA journal_mode = WAL").fetchone()
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    if mode != "wal":
        raise StoreError(f"Cannot use {path} as the store: its file system has no write-ahead logging.")
