"""The seats' clocks, counted down between the server's messages."""

import math
import time
from collections.abc import Callable, Mapping

from fusefuda_protocol.views import ClockView


class Clocks:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._seen: Mapping[str, ClockView] = {}
        self._marks: dict[str, tuple[float, float]] = {}

    def follow(self, clocks: Mapping[str, ClockView], exact: Mapping[str, int] | None = None) -> None:
        """`exact` is a snapshot's milliseconds left."""
        for seat, clock in clocks.items():
            if exact and seat in exact:
                self._marks[seat] = exact[seat] / 1000, self._now()
            elif clock != self._seen.get(seat):
                self._marks[seat] = clock["left"] / 1000, self._now()
        self._seen = clocks

    def running(self, seat: str) -> bool:
        return seat in self._seen and self._seen[seat]["running"]

    def reading(self, seat: str) -> str:
        """Minutes and seconds; empty if the seat has no clock."""
        if seat not in self._seen:
            return ""
        left, since = self._marks[seat]
        seconds = max(0, math.ceil(left - (self._now() - since if self.running(seat) else 0)))
        return f"{seconds // 60}:{seconds % 60:02}"
