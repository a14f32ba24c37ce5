"""The file's format, and connections to it."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import apsw

from fusefuda.store.interface import StoreDamaged, StoreError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Fuse")
LOCK_WAIT = 3.0

DAMAGE = (apsw.CorruptError, apsw.NotADBError, UnicodeDecodeError, StoreDamaged)
"""The errors that a damaged page or row raises."""

# A record's id is its room's id in the high 32 bits and its number in the low ones. So a journal is one
# range of one tree, an append writes no index, and two writers cannot both take a number.
TABLES = {
    "rooms": "CREATE TABLE rooms (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, expires REAL NOT NULL)",
    "records": "CREATE TABLE records (id INTEGER PRIMARY KEY, op BLOB NOT NULL, record BLOB NOT NULL)",
    "snapshots": "CREATE TABLE snapshots (id INTEGER PRIMARY KEY, snapshot BLOB NOT NULL)",
    "shelves": "CREATE TABLE shelves (shelf TEXT NOT NULL, key TEXT NOT NULL, expires REAL NOT NULL,"
    " value BLOB NOT NULL, PRIMARY KEY (shelf, key))",
    "nodes": "CREATE TABLE nodes (node TEXT PRIMARY KEY, expires REAL NOT NULL) WITHOUT ROWID",
    "presence": "CREATE TABLE presence (code TEXT, node TEXT, present TEXT NOT NULL,"
    " PRIMARY KEY (code, node)) WITHOUT ROWID",
}
INDEXES = {
    "rooms": {"rooms_by_expiry": "expires"},
    "shelves": {"shelves_in_order": "shelf, expires", "shelves_by_expiry": "expires"},
}


def check_library(version: str) -> None:
    """Refuse a SQLite with the WAL-reset bug, which a checkpoint beside a commit sets off."""
    number = tuple(map(int, version.split(".")))
    if not (number >= (3, 51, 3) or (3, 50, 7) <= number < (3, 51) or (3, 44, 6) <= number < (3, 45)):
        raise StoreError(
            f"SQLite {version} has the WAL-reset bug, which can corrupt the store. Install APSW from PyPI, "
            "or build it with SQLite 3.51.3 or later."
        )


def prepare(path: Path, *, as_source: bool) -> None:
    """Check the file's format. Unless it is only to be copied from, make it if need be and try a write."""
    check_library(apsw.sqlite_lib_version())
    try:
        if not as_source:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing an existing file would drop this process's locks on it, so only a new one is opened.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        elif not (path.exists() and path.stat().st_size):
            raise StoreError(f"There is no store at {path}.")
        with closing(connect_to_read(path) if as_source else connect(path, full_sync=True)) as database:
            if as_source:
                _check_format(database, path)
            else:
                _make_writable(database, path)
    except (OSError, UnicodeError, apsw.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot use {path} as the store: {reason}.") from error


def connect(path: Path, *, full_sync: bool) -> apsw.Connection:
    database = _open(path, apsw.SQLITE_OPEN_READWRITE)
    try:
        database.execute(f"PRAGMA synchronous = {'FULL' if full_sync else 'NORMAL'}")
        database.execute(f"PRAGMA fullfsync = {int(full_sync)}")
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("PRAGMA cache_size = -32768")
        # Checkpoints run on their own thread. This automatic one only lets a log that is never idle restart.
        database.execute("PRAGMA wal_autocheckpoint = 16384").fetchall()
        database.execute(f"PRAGMA journal_size_limit = {80 << 20}").fetchall()
    except apsw.Error:
        database.close()
        raise
    return database


def rebuild(path: Path) -> list[str]:
    """Write the file anew and empty its log, since both keep deleted rows. Writers wait meanwhile."""
    try:
        with closing(_open(path, apsw.SQLITE_OPEN_READWRITE)) as database:
            database.execute("VACUUM")
            # A server's own checkpoint turns this one away without waiting.
            for _ in range(20):
                if not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").get[0]:
                    return []
                time.sleep(0.1)
        cause = "it was busy"
    except apsw.Error as error:
        cause = str(error)
    return [
        f"Deleted bytes may be left in {path} ({cause}). `fusefuda store copy` makes a file without them."
    ]


def connect_to_read(path: Path) -> apsw.Connection:
    """A connection that changes nothing, and works in a read-only folder."""
    has_log = Path(f"{path.resolve()}-wal").exists()
    try:
        # On closing, a connection that may write folds the log into the file. One that may not leaves an
        # empty log behind.
        return _reading(_open(path, apsw.SQLITE_OPEN_READONLY if has_log else apsw.SQLITE_OPEN_READWRITE))
    except (apsw.ReadOnlyError, apsw.CantOpenError):
        pass
    # SQLite cannot make its shared index beside the file. A server would have made it, so none is writing.
    if not has_log:
        return _reading(_open(path, apsw.SQLITE_OPEN_READONLY, "immutable=1"))
    database = _open(path, apsw.SQLITE_OPEN_READONLY, f"vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    database.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
    # In this mode the log's index is kept in memory.
    database.execute("PRAGMA locking_mode = EXCLUSIVE").fetchall()
    return _reading(database)


def _open(path: Path, flags: int, settings: str = "") -> apsw.Connection:
    address = f"{path.absolute().as_uri()}?{settings}"
    database = apsw.Connection(address, flags | apsw.SQLITE_OPEN_URI, statementcachesize=256)
    database.set_busy_timeout(round(LOCK_WAIT * 1000))
    database.execute("PRAGMA cell_size_check = ON")
    return database


def _reading(database: apsw.Connection) -> apsw.Connection:
    try:
        database.execute("PRAGMA query_only = ON")
        # With this, SQLite reads a file that was cut short instead of refusing all of it.
        database.execute("PRAGMA writable_schema = ON")
        database.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except apsw.Error:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: apsw.Connection, kind: str = "DEFERRED") -> Iterator[None]:
    database.execute(f"BEGIN {kind}")
    try:
        yield
        # A deferred transaction only reads. It is rolled back, since a commit fails after a bad page.
        if kind != "DEFERRED":
            database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def _make_writable(database: apsw.Connection, path: Path) -> None:
    # Each append writes a whole page, and most records are small.
    database.execute("PRAGMA page_size = 2048")
    with transaction(database, "IMMEDIATE"):
        if database.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
            for table, statement in TABLES.items():
                database.execute(statement)
                for name, columns in INDEXES.get(table, {}).items():
                    database.execute(f"CREATE INDEX {name} ON {table} ({columns})")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _check_format(database, path)
        # Always write, so that a read-only file is noticed at the start.
        database.execute(f"PRAGMA user_version = {FORMAT}")
    _use_write_ahead_log(database, path)


def _check_format(database: apsw.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise StoreError(f"{path} is another program's database, not a Fusefuda store.")
    version = database.execute("PRAGMA user_version").get
    if version > FORMAT:
        raise StoreError(
            f"The store {path} has format {version}, newer than this version's {FORMAT}. Upgrade Fusefuda."
        )


def _use_write_ahead_log(database: apsw.Connection, path: Path) -> None:
    # SQLite does not wait for the lock that this switch needs, and processes may start together.
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            mode = database.execute("PRAGMA journal_mode = WAL").get
            break
        except apsw.BusyError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    if mode != "wal":
        raise StoreError(f"Cannot use {path} as the store: its file system has no write-ahead logging.")
