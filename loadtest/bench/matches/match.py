"""What the load asks of a room, whichever server holds it."""

import random
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter

from loadtest.bench.wire import Socket

_ARMIES = [[f"u{n}" for n in range(seat, 30, 2)] for seat in (0, 1)]
_WAYS = ("north", "east", "south", "west")


@dataclass
class Tally:
    """What happened in all the matches since it was last cleared."""

    latencies: list[float] = field(default_factory=list)
    patch_sizes: list[int] = field(default_factory=list)
    pings: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    """These are never cleared."""

    def clear(self) -> None:
        self.pings = 0
        self.latencies.clear()
        self.patch_sizes.clear()


class Match(ABC):
    """A move is done when every socket has heard of it. One that falls due before then waits its turn."""

    def __init__(self, port: int, tally: Tally, number: int, moves_per_turn: int = 1) -> None:
        self.port = port
        self.tally = tally
        self.number = number
        self.moves_per_turn = moves_per_turn
        self.sockets: list[Socket] = []
        self.moves = 0
        self.due: deque[float] = deque()
        """When each unfinished move was offered."""
        self.moving = False
        self.dice = random.Random(number)
        self._heard = 0
        self._received_earlier = 0

    @abstractmethod
    async def sit(self) -> None:
        """Make the room, seat its players, and return when the first move can be made."""

    @abstractmethod
    def send_move(self) -> bool:
        """False if no move can be made just now."""

    @abstractmethod
    def hear(self, seat: int, message: bytes) -> None: ...

    def listen(self, sockets: Iterable[Socket]) -> None:
        for socket in sockets:
            socket.on_lost = partial(self.fault, "socket lost")
            self.sockets.append(socket)
            socket.hand_over(partial(self.hear, len(self.sockets) - 1))

    @property
    def received(self) -> int:
        """Bytes, on all the sockets that this match has had."""
        return self._received_earlier + sum(socket.received for socket in self.sockets)

    def leave(self) -> None:
        self._received_earlier = self.received
        for socket in self.sockets:
            socket.close()
        self.sockets = []

    def fault(self, what: str) -> None:
        self.tally.errors[what] += 1

    def heard_by_one(self) -> None:
        self._heard += 1
        if self._heard == len(self.sockets):
            self._heard = 0
            self.done()

    def done(self) -> None:
        self.tally.latencies.append(perf_counter() - self.due.popleft())
        self.moves += 1
        self.moving = False

    def next_step(self) -> tuple[int, str, str]:
        """The reference game's next move: seat, unit and direction."""
        seat = self.moves // self.moves_per_turn % 2
        return seat, self.dice.choice(_ARMIES[seat]), self.dice.choice(_WAYS)
