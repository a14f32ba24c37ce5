"""Time in milliseconds that never runs backwards, whatever is done to the system's clock."""

import time
from collections.abc import Callable


class SteadyClock:
    """Unix time, except that after a step back of the system's clock it goes on from where it was."""

    def __init__(self) -> None:
        self._offset = time.time_ns() - time.monotonic_ns()

    def __call__(self) -> int:
        wall, steady = time.time_ns(), time.monotonic_ns()
        self._offset = max(self._offset, wall - steady)
        return (steady + self._offset) // 1_000_000


class Timeline:
    """The time of one room or queue, on which nodes whose clocks differ come to agree.

    A stored time may lie in this node's future: another node's clock is ahead, or ours was set back before
    a restart. Waiting for it would freeze everything, so we take that time for the present and count on.
    """

    __slots__ = ("_ahead", "_clock")

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._ahead = 0

    def now(self, latest_stored: int) -> int:
        now = self._clock()
        self._ahead = max(self._ahead, latest_stored - now)
        return now + self._ahead
