"""Decides which job runs next when all the workers are busy."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

MAX_PASSED_OVER: Final = 8
"""How many turns in a row may go to higher priorities before a lower one has its own."""


class Priority(IntEnum):
    """Who waits for the work. The lowest number is the highest priority."""

    HINT = 0
    SEATED = 1
    WATCHED = 2
    UNWATCHED = 3
    REVIEW = 4


class BacklogFull(Exception):
    """The backlog is full, and this address has the largest part of it."""


@dataclass(eq=False, slots=True)
class _Ticket:
    priority: Priority
    address: str
    brief: bool
    called: asyncio.Future[bool]
    """Becomes True when the job may run, or False if it is evicted from the backlog."""


class Scheduler:
    """Gives out `size` turns at once: by priority, and within a priority to each address in rotation.

    Work that has begun cannot be interrupted, so there is one turn more for `brief` work alone, which
    therefore never waits for long work. `backlog` is how many may have a turn or wait for one.
    """

    def __init__(self, size: int, backlog: int) -> None:
        self._size = size
        self._backlog = backlog
        self._queues: dict[Priority, dict[tuple[str, bool], deque[_Ticket]]] = {
            priority: {} for priority in Priority
        }
        self._passed_over = dict.fromkeys(Priority, 0)
        self._serving: set[_Ticket] = set()
        self._waiting: Counter[str] = Counter()
        self._all_waiting = 0

    @asynccontextmanager
    async def take(
        self, address: str, priority: Priority = Priority.WATCHED, brief: bool = False
    ) -> AsyncIterator[None]:
        """Raises BacklogFull."""
        ticket = _Ticket(priority, address, brief, asyncio.get_running_loop().create_future())
        self._queues[priority].setdefault((address, brief), deque()).append(ticket)
        self._waiting[address] += 1
        self._all_waiting += 1
        try:
            self._dispatch()
            if self._all_waiting and self._all_waiting + len(self._serving) > self._backlog:
                self._evict(address)
            # Shielded, so that a ticket is in its queue for exactly as long as it has not been called.
            if not await asyncio.shield(ticket.called):
                raise BacklogFull
            yield
        finally:
            if not ticket.called.done():
                self._dequeue(ticket)
            self._serving.discard(ticket)
            self._dispatch()

    def _dispatch(self) -> None:
        while len(self._serving) <= self._size and (ticket := self._next()):
            self._dequeue(ticket)
            queues, key = self._queues[ticket.priority], (ticket.address, ticket.brief)
            if key in queues:
                queues[key] = queues.pop(key)
            self._serving.add(ticket)
            ticket.called.set_result(True)

    def _next(self) -> _Ticket | None:
        any_kind = sum(not ticket.brief for ticket in self._serving) < self._size
        fronts = [
            front
            for queues in self._queues.values()
            if (front := next((queue[0] for queue in queues.values() if any_kind or queue[0].brief), None))
        ]
        if not fronts:
            return None
        chosen = next(
            (each for each in fronts if self._passed_over[each.priority] >= MAX_PASSED_OVER), fronts[0]
        )
        for front in fronts:
            self._passed_over[front.priority] += front.priority > chosen.priority
        self._passed_over[chosen.priority] = 0
        return chosen

    def _evict(self, newcomer: str) -> None:
        """The address with the most waiting loses the latest ticket of its lowest priority."""
        address = max((newcomer, *self._waiting), key=self._waiting.__getitem__)
        queues = (
            self._queues[priority].get((address, brief))
            for priority in reversed(Priority)
            for brief in (False, True)
        )
        ticket = next(filter(None, queues))[-1]
        self._dequeue(ticket)
        ticket.called.set_result(False)

    def _dequeue(self, ticket: _Ticket) -> None:
        queues, key = self._queues[ticket.priority], (ticket.address, ticket.brief)
        queues[key].remove(ticket)
        if not queues[key]:
            del queues[key]
        self._all_waiting -= 1
        self._waiting[ticket.address] -= 1
        if not self._waiting[ticket.address]:
            del self._waiting[ticket.address]
