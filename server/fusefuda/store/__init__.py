"""Where rooms are kept: one interface, on SQLite or on Redis."""

from fusefuda.store.addresses import default_url, store_at
from fusefuda.store.interface import (
    Entry,
    Head,
    Journal,
    Pulse,
    Shelved,
    Store,
    StoreDamaged,
    StoreError,
    StoreUnavailable,
)

__all__ = [
    "Entry",
    "Head",
    "Journal",
    "Pulse",
    "Shelved",
    "Store",
    "StoreDamaged",
    "StoreError",
    "StoreUnavailable",
    "default_url",
    "store_at",
]
