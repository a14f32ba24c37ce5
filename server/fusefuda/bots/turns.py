"""Who is served next, when more is asked than the workers can do at once."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

PATIENCE: Final = 8
"""How many turns in a row may go to higher ranks before a lower one has its own."""


class Rank(IntEnum):
    """Who waits for the work. The lowest number is the highest rank."""

    HINT = 0
    SEATED = 1
    WATCHED = 2
    DESERTED = 3


class Crowded(Exception):
    """The backlog is full, and this address has the largest part of it."""


@dataclass(eq=False, slots=True)
class _Ticket:
    rank: Rank
    address: str
    brief: bool
    called: asyncio.Future[bool]
    """True for a turn, and False for being put out of the backlog."""


class Turns:
    """Gives out `size` turns at once: by rank, and within a rank to each address in rotation.

    Work that has begun cannot be interrupted, so there is one turn more for `brief` work alone, which
    therefore never waits for long work. `backlog` is how many may have a turn or wait for one.
    """

    def __init__(self, size: int, backlog: int) -> None:
        self._size = size
        self._backlog = backlog
        self._lines: dict[Rank, dict[tuple[str, bool], deque[_Ticket]]] = {rank: {} for rank in Rank}
        self._passed_over = dict.fromkeys(Rank, 0)
        self._serving: set[_Ticket] = set()
        self._waiting: Counter[str] = Counter()
        self._all_waiting = 0

    @asynccontextmanager
    async def take(self, address: str, rank: Rank = Rank.WATCHED, brief: bool = False) -> AsyncIterator[None]:
        """Raises Crowded."""
        ticket = _Ticket(rank, address, brief, asyncio.get_running_loop().create_future())
        self._lines[rank].setdefault((address, brief), deque()).append(ticket)
        self._waiting[address] += 1
        self._all_waiting += 1
        try:
            self._call()
            if self._all_waiting and self._all_waiting + len(self._serving) > self._backlog:
                self._put_one_out(address)
            # Shielded, so that a ticket is in its line for exactly as long as it has not been called.
            if not await asyncio.shield(ticket.called):
                raise Crowded
            yield
        finally:
            if not ticket.called.done():
                self._leave_line(ticket)
            self._serving.discard(ticket)
            self._call()

    def _call(self) -> None:
        while len(self._serving) <= self._size and (ticket := self._next()):
            self._leave_line(ticket)
            lines, key = self._lines[ticket.rank], (ticket.address, ticket.brief)
            if key in lines:
                lines[key] = lines.pop(key)
            self._serving.add(ticket)
            ticket.called.set_result(True)

    def _next(self) -> _Ticket | None:
        any_kind = sum(not ticket.brief for ticket in self._serving) < self._size
        fronts = [
            front
            for lines in self._lines.values()
            if (front := next((line[0] for line in lines.values() if any_kind or line[0].brief), None))
        ]
        if not fronts:
            return None
        chosen = next((each for each in fronts if self._passed_over[each.rank] >= PATIENCE), fronts[0])
        for front in fronts:
            self._passed_over[front.rank] += front.rank > chosen.rank
        self._passed_over[chosen.rank] = 0
        return chosen

    def _put_one_out(self, newcomer: str) -> None:
        """The address with the most waiting loses the latest ticket of its lowest rank."""
        address = max((newcomer, *self._waiting), key=self._waiting.__getitem__)
        lines = (
            self._lines[rank].get((address, brief)) for rank in reversed(Rank) for brief in (False, True)
        )
        ticket = next(filter(None, lines))[-1]
        self._leave_line(ticket)
        ticket.called.set_result(False)

    def _leave_line(self, ticket: _Ticket) -> None:
        lines, key = self._lines[ticket.rank], (ticket.address, ticket.brief)
        lines[key].remove(ticket)
        if not lines[key]:
            del lines[key]
        self._all_waiting -= 1
        self._waiting[ticket.address] -= 1
        if not self._waiting[ticket.address]:
            del self._waiting[ticket.address]
