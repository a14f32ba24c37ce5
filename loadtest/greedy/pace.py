"""Keeps a caller just inside the rates that docs/security.md states."""

import asyncio
from time import monotonic
from typing import Final, NamedTuple


class Rate(NamedTuple):
    burst: float
    per_second: float


MESSAGES: Final = Rate(280, 48)
REQUESTS: Final = Rate(950, 95)
NEW_ROOMS: Final = Rate(115, 0.095)
REPLAYS: Final = Rate(55, 0.19)
DRAFTS_AT_ONCE: Final = 28


class Pace:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._filled_at = monotonic()

    async def wait(self) -> None:
        """Take the next turn. Callers are served in the order in which they came."""
        now = monotonic()
        earned = (now - self._filled_at) * self._rate.per_second
        self._tokens, self._filled_at = min(self._rate.burst, self._tokens + earned) - 1, now
        if self._tokens < 0:
            await asyncio.sleep(-self._tokens / self._rate.per_second)
