"""The embedded store: one SQLite file."""

from fusefuda.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
