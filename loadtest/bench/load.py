"""Offers moves at a set rate, whether or not the server keeps up, and measures what they cost it."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import count
from time import perf_counter
from typing import Final

from loadtest.bench.matches.match import Match, Tally
from loadtest.bench.servers import Server

Sample = dict[str, float]

_TICK: Final = 0.001
_SITTING_AT_ONCE: Final = 20
_PATIENCE: Final = 120


class Stalled(Exception):
    """Some moves were never answered."""


class Load:
    def __init__(self, server: Server, new_match: Callable[[int, Tally, int], Match]) -> None:
        self.server = server
        self.tally = Tally()
        self.matches: list[Match] = []
        self._new_match = new_match
        self._arrivals = random.Random(0)
        self._turns = self._each_in_turn()
        self._numbers = count()
        self._waiting: dict[Match, None] = {}

    async def seat(self, more: int) -> None:
        waiting = iter(range(more))

        async def usher() -> None:
            for _ in waiting:
                await self.seat_one()

        await asyncio.gather(*(usher() for _ in range(_SITTING_AT_ONCE)))

    async def seat_one(self) -> None:
        match = self._new_match(self.server.port, self.tally, next(self._numbers))
        await asyncio.wait_for(match.sit(), _PATIENCE)
        self.matches.append(match)

    def leave(self) -> None:
        for match in self.matches:
            match.leave()
        self.matches.clear()

    async def play(self, rate: float, seconds: float) -> Sample:
        """Offer `rate * seconds` moves, at random moments and to each room in turn, and wait for them all."""
        return await self._measured(self._offer(round(rate * seconds), rate))

    async def rush(self, rate_a_room: float, seconds: float) -> Sample:
        """Like people, a room that awaits an answer misses its go. Moves stay in flight at the end."""
        return await self._measured(self._rush(rate_a_room, seconds))

    async def _measured(self, moving: Awaitable[None]) -> Sample:
        self.tally.clear()
        server = self.server
        cpu, store_cpu, received = server.cpu_seconds(), server.store_cpu_seconds(), self._received()
        started = perf_counter()
        await moving
        elapsed = perf_counter() - started
        latencies, sizes = sorted(self.tally.latencies), sorted(self.tally.patch_sizes)
        moves = len(latencies)
        return {
            "moves": moves,
            "rate": moves / elapsed,
            "ping_rate": self.tally.pings / elapsed,
            "cpu_us": (server.cpu_seconds() - cpu) / moves * 1e6,
            "store_cpu_us": (server.store_cpu_seconds() - store_cpu) / moves * 1e6,
            "bytes": (self._received() - received) / moves,
            "median_patch": _quantile(sizes, 0.5) if sizes else 0,
            "p50_ms": _quantile(latencies, 0.5) * 1e3,
            "p99_ms": _quantile(latencies, 0.99) * 1e3,
            "max_ms": latencies[-1] * 1e3,
            "errors": self.tally.errors.total(),
        }

    async def _offer(self, moves: int, rate: float) -> None:
        due = progress_at = perf_counter()
        offered = done = 0
        while done < moves:
            now = perf_counter()
            self._move_the_waiting()
            while offered < moves and due <= now:
                due += self._arrivals.expovariate(rate)
                self._fall_due(next(self._turns))
                offered += 1
            await asyncio.sleep(_TICK)
            if len(self.tally.latencies) > done:
                done, progress_at = len(self.tally.latencies), now
            elif now - progress_at > _PATIENCE:
                raise Stalled(f"{offered - done} moves got no answer. Errors: {dict(self.tally.errors)}")

    async def _rush(self, rate_a_room: float, seconds: float) -> None:
        due = perf_counter()
        end = due + seconds
        while (now := perf_counter()) < end:
            self._move_the_waiting()
            while due <= now:
                due += self._arrivals.expovariate(rate_a_room * len(self.matches))
                if not (match := self._arrivals.choice(self.matches)).due:
                    self._fall_due(match)
            await asyncio.sleep(_TICK)

    def _fall_due(self, match: Match) -> None:
        # A move that must wait for its room's last one is timed from now all the same.
        match.due.append(perf_counter())
        if not _move(match):
            self._waiting[match] = None

    def _move_the_waiting(self) -> None:
        self._waiting = {match: None for match in self._waiting if not _move(match)}

    def _each_in_turn(self) -> Iterator[Match]:
        while True:
            yield from self.matches

    def _received(self) -> int:
        return sum(match.received for match in self.matches)


def _move(match: Match) -> bool:
    """Send the match's next move if it can take one. True if no other is waiting there."""
    if match.due and not match.moving:
        match.moving = match.send_move()
    return len(match.due) <= match.moving


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]
