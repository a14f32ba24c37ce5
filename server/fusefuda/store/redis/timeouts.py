"""A timeout that does not count the time for which this node's own event loop was stalled."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

_TICKS: Final = 8


@asynccontextmanager
async def timeout_ignoring_stalls(seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, but counted in ticks. A stall, however long, uses up only one tick."""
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
