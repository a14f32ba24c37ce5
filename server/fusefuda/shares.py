"""Each address's share of the event loop's time. The figures are explained in docs/fairness.md.

Work is paid for after it is done. An address that is in debt waits, and nobody else does.
"""

import asyncio
import types
from collections import deque
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from time import monotonic, thread_time
from typing import Any, Final, NamedTuple, TypeVar

T = TypeVar("T")


class Rate(NamedTuple):
    burst: float
    per_second: float


BUDGET: Final = Rate(5, 0.15)
"""Seconds of CPU that an address may use in the long run."""
PACE: Final = Rate(0.005, 0.4)
"""Even the budget's burst is spent in short stretches, so that others' moves get in between."""
_OVERHEAD: Final = 0.0001
"""Charged for each turn, for what cannot be metered: the kernel, the frame's parsing and the store."""


class Share:
    __slots__ = ("__weakref__", "_budget_due", "_pace_due", "_waiting", "address")

    def __init__(self, address: str) -> None:
        self.address = address
        # The moments at which all that was spent will have been earned back, at each of the two rates.
        self._budget_due = self._pace_due = 0.0
        self._waiting: deque[asyncio.Future[None]] | None = None

    @property
    def waiting(self) -> int:
        return len(self._waiting or ())

    def charge(self, seconds: float) -> None:
        began = monotonic() - seconds
        self._budget_due = max(self._budget_due, began) + seconds / BUDGET.per_second
        self._pace_due = max(self._pace_due, began) + seconds / PACE.per_second

    def debt(self) -> float:
        """Seconds until the address may have more time. Zero or less if it may now."""
        budget = self._budget_due - BUDGET.burst / BUDGET.per_second
        return max(budget, self._pace_due - PACE.burst / PACE.per_second) - monotonic()

    async def turn(self) -> None:
        """Wait until the address may have more time. Hold no lock that others need while you wait."""
        if self._waiting is not None or self.debt() > 0:
            loop = asyncio.get_running_loop()
            if self._waiting is None:
                self._waiting = deque()
                loop.call_soon(self._let_one_in)
            waiter = loop.create_future()
            self._waiting.append(waiter)
            await waiter
        self.charge(_OVERHEAD)

    @types.coroutine
    def metered(self, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Await `work`, and charge the CPU time of each of its stretches between two waits."""
        thrown: BaseException | None = None
        while True:
            started = thread_time()
            try:
                awaited = work.send(None) if thrown is None else work.throw(thrown)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                thrown = None
                self.charge(thread_time() - started)
            try:
                yield awaited
            except BaseException as error:
                thrown = error

    def _let_one_in(self) -> None:
        """One at a time, so that each waiter's cost is known before the next is let in."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            self._waiting = None
        elif (debt := self.debt()) > 0:
            # uvloop's timers count whole milliseconds, and a shorter one would spin.
            loop.call_later(max(debt, 0.001), self._let_one_in)
        else:
            waiter = self._waiting.popleft()
            if not waiter.done():
                waiter.set_result(None)
            loop.call_soon(self._let_one_in)


current: ContextVar[Share | None] = ContextVar("share", default=None)
"""The share of the request or socket under way. None when the limits are off."""


async def metered(work: Coroutine[Any, Any, T]) -> T:
    """Await `work` at the cost of the current share. A new task needs this, or its time goes uncharged."""
    share = current.get()
    return await (work if share is None else share.metered(work))
