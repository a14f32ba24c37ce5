"""Decides when Python's cyclic garbage collector runs.

A collection stalls every room while it walks all live objects, and moves, rooms and sockets leave no cycles
behind. So it runs only when the number of objects has doubled and new rooms do not explain that.
"""

import asyncio
import gc
from collections.abc import Sized
from time import perf_counter
from typing import Final

from fusefuda import logs

LEAST_GROWTH: Final = 100_000
OBJECTS_PER_ROOM: Final = 1000
"""A running match of two players takes about 650 objects, its sockets included."""
_LOOK_SECONDS: Final = 0.5
_NOTICEABLE_SECONDS: Final = 0.05


class GarbageCollector:
    def __init__(self, rooms: Sized) -> None:
        self._rooms = rooms
        self._allowance = LEAST_GROWTH

    async def run(self) -> None:
        """Takes over from Python's own schedule until cancelled."""
        gc.collect()
        gc.freeze()
        gc.disable()
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                self.collect_if_due()
        finally:
            gc.enable()

    def collect_if_due(self) -> None:
        if gc.get_count()[0] <= max(self._allowance, OBJECTS_PER_ROOM * len(self._rooms)):
            return
        started = perf_counter()
        freed = gc.collect()
        kept = len(gc.get_objects())
        self._allowance = max(LEAST_GROWTH, kept)
        if (seconds := perf_counter() - started) > _NOTICEABLE_SECONDS:
            logs.log.info("collected", seconds=round(seconds, 3), freed=freed, kept=kept)
