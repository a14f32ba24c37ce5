"""Runs low-priority jobs a few at a time, so that moves are handled between them."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Final

_SLICE_SECONDS: Final = 0.0002


class BackgroundQueue:
    def __init__(self) -> None:
        self._jobs: deque[Callable[[], None]] = deque()
        self._scheduled = False

    def add(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        self._schedule()

    def _schedule(self) -> None:
        if self._jobs and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._run_some)

    def _run_some(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        try:
            self._jobs.popleft()()
            while self._jobs and perf_counter() < until:
                self._jobs.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
