"""`fusefuda` with the bug that PLANTED names, for the load test to catch."""

import os

from fusefuda.command import main
from fusefuda.rooms.runtime import broadcaster
from fusefuda.store.sqlite import SqliteStore


def plant_drift():
    """Patches add a field that no snapshot has."""
    honest = broadcaster.diff
    broadcaster.diff = lambda *views: (patch := honest(*views)) and {**patch, "stray": 1}


def plant_loss():
    """From its tenth record on, a room's moves are acknowledged and never written."""
    honest = SqliteStore.append

    async def append(store, code, after, entry, lifetime):
        return entry.number >= 10 or await honest(store, code, after, entry, lifetime)

    SqliteStore.append = append


if __name__ == "__main__":
    {"drift": plant_drift, "loss": plant_loss}[os.environ["PLANTED"]]()
    main()
