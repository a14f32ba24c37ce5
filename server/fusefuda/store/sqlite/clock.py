"""Moves the stored expiry times when the system clock is set, so that lifetimes stay the same."""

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
        # A delay between reading the two clocks must not be taken for a change of the clock.
        return step if abs(step) > LEAST_STEP + after - before else 0.0

    def follow(self, database: Connection) -> None:
        """Move every expiry by as much as the clock has been set. Only the writer's thread calls this."""
        if not (step := self.step()):
            return
        with transaction(database, "IMMEDIATE"):
            # Every process sees the change, but only the first may move the expiries. A process whose own row
            # has already moved knows that it is not the first.
            if self._presence.is_as_written(database):
                for table in ("rooms", "shelves", "nodes"):
                    database.execute(f"UPDATE {table} SET expires = expires + ?", (step,))
            expiry = self._presence.expiry(database)
        self._skew += step
        self._presence.moved_to(expiry)
        logs.log.warning("clock_stepped", seconds=round(step))
