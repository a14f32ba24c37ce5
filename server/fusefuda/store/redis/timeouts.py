"""A timeout that blames Redis only for time in which this node was listening."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

_TICKS: Final = 8


@asynccontextmanager
async def timeout_ignoring_stalls(seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, but a stall of the event loop, however long, uses up only one look."""
    async with asyncio.timeout(None) as deadline:
        countdown = _Countdown(deadline, seconds / _TICKS)
        try:
            yield
        finally:
            countdown.timer.cancel()


class _Countdown:
    def __init__(self, deadline: asyncio.Timeout, interval: float) -> None:
        self._deadline = deadline
        self._interval = interval
        self._tick(_TICKS)

    def _tick(self, left: int) -> None:
        loop = asyncio.get_running_loop()
        if left:
            self.timer = loop.call_later(self._interval, self._tick, left - 1)
        else:
            self._deadline.reschedule(loop.time())
