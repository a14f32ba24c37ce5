"""Where rooms are kept: one interface, on SQLite or on Redis."""

from fusefuda.store.addresses import default_url, store_at
from fusefuda.store.interface import (
    Entry,
    Head,
    RoomStatus,
    Store,
    StoreDamaged,
    StoredJournal,
    StoredKey,
    StoreError,
    StoreUnavailable,
)

__all__ = [
    "Entry",
    "Head",
    "RoomStatus",
    "Store",
    "StoreDamaged",
    "StoreError",
    "StoreUnavailable",
    "StoredJournal",
    "StoredKey",
    "default_url",
    "store_at",
]
