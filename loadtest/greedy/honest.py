"""The honest address: a match of two players, and a newcomer now and then."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from random import Random
from time import perf_counter
from typing import Final

from fusefuda_protocol.api import Refused
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.messages import AskHint, Hint, Resign
from fusefuda_protocol.session import Session
from loadtest.greedy.caller import TROUBLE, Caller, RoomSocket, name_of
from loadtest.greedy.figures import Figures
from loadtest.greedy.pace import Pace, Rate
from loadtest.greedy.rooms import LONG_MATCH, SOLO

MOVES_PER_SECOND: Final = 80
_ERRAND_PAUSE: Final = 1.2


class Honest:
    def __init__(self, caller: Caller, figures: Figures) -> None:
        self.figures = figures
        self._caller = caller
        self._random = Random(0)
        self._pace = Pace(Rate(2, MOVES_PER_SECOND))

    async def play(self, on_match: Callable[[str], None]) -> None:
        """Match follows match, until cancelled. `on_match` is told each room's code as it starts."""
        while True:
            with self._noting("match"):
                async with self._new_match() as (code, sockets):
                    on_match(code)
                    await self._play_out(sockets)
                continue
            await asyncio.sleep(_ERRAND_PAUSE)

    async def run_errands(self) -> None:
        while True:
            await self.run_errand()
            await asyncio.sleep(_ERRAND_PAUSE)

    async def run_errand(self) -> None:
        """Check the server's health, make a room, take a hint in it, resign, and fetch the replay."""
        caller, figures = self._caller, self.figures
        with self._noting("/healthz"), _timing(figures.health_checks):
            await caller.get("/healthz")
        with self._noting("new room"):
            code = await caller.create_room(SOLO)
            async with caller.enter(code, Session("Newcomer")) as ws:
                await ws.prompt()
                with self._noting("hint"), _timing(figures.hints):
                    await ws.say(AskHint())
                    await ws.next(Hint)
                await ws.say(Resign())
                await ws.until(lambda: ws.is_over)
            with self._noting("short replay"), _timing(figures.replays):
                await caller.replay(code)

    @asynccontextmanager
    async def _new_match(self) -> AsyncIterator[tuple[str, list[RoomSocket]]]:
        code = await self._caller.create_room(LONG_MATCH)
        async with (
            self._caller.enter(code, Session("Aki")) as first,
            self._caller.enter(code, Session("ふゆ")) as second,
        ):
            await first.get_ready()
            await second.get_ready()
            yield code, [first, second]

    async def _play_out(self, sockets: list[RoomSocket]) -> None:
        while not any(ws.is_over for ws in sockets):
            await self._pace.wait()
            for ws in sockets:
                await ws.catch_up()
            # The seat that moved last has the newer view, so it goes on while it can.
            if not sockets[0].session.prompt:
                sockets.reverse()
            ws = sockets[0]
            if prompt := ws.session.prompt:
                await ws.wait_for_turn()
                await self._move(ws, random_action(prompt, self._random))

    async def _move(self, ws: RoomSocket, action: dict[str, object]) -> None:
        try:
            with _timing(self.figures.moves):
                await ws.act(action)
        except Refused as refusal:
            # The other seat's move may have overtaken this one, which is no fault of the server's.
            if refusal.code != "stale_prompt":
                raise

    @contextmanager
    def _noting(self, what: str) -> Iterator[None]:
        try:
            yield
        except TROUBLE as trouble:
            self.figures.refused[f"{what}: {name_of(trouble)}"] += 1


@contextmanager
def _timing(times: list[float]) -> Iterator[None]:
    """A wait that the end of the case cuts short counts too, or a server could pass by never answering."""
    started = perf_counter()
    try:
        yield
    except asyncio.CancelledError:
        times.append(perf_counter() - started)
        raise
    times.append(perf_counter() - started)
