"""Keeps every lifetime true when the system clock is set. Expiries are stored as times of that clock."""

import time

from apsw import Connection

from fusefuda import logs
from fusefuda.store.sqlite.file import transaction
from fusefuda.store.sqlite.presence import Presence

LEAST_STEP = 1.0


class Clock:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._skew = time.time() - time.monotonic()

    def step(self) -> float:
        """How far the clock has been set since the expiries were last moved, or 0."""
        before, wall, after = time.monotonic(), time.time(), time.monotonic()
        step = wall - before - self._skew
        # A stall between the readings is not a step.
        return step if abs(step) > LEAST_STEP + after - before else 0.0

    def follow(self, database: Connection) -> None:
        """Move every expiry by as much as the clock has been set. Only the writer's thread calls this."""
        if not (step := self.step()):
            return
        with transaction(database, "IMMEDIATE"):
            # Every process on the file sees the step. The first moves the others' rows, which tells them.
            if self._presence.is_as_written(database):
                for table in ("rooms", "shelves", "nodes"):
                    database.execute(f"UPDATE {table} SET expires = expires + ?", (step,))
            expiry = self._presence.expiry(database)
        self._skew += step
        self._presence.moved_to(expiry)
        logs.log.warning("clock_stepped", seconds=round(step))
