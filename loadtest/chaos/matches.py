"""Keeps matches of every kind going, and remembers who saw what."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from random import Random
from typing import Any

from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import ClockSetting
from fusefuda_protocol.session import Session
from loadtest.chaos.participant import TEMPORARY_ERRORS, Participant, Tally
from loadtest.chaos.transcript import Transcript
from loadtest.games import GAMES, options_for
from loadtest.greedy.caller import TROUBLE, Caller

PATIENCE = 90
HURRIED = 0.1
CREATE_SECONDS = 20
FIRST_ADDRESS = IPv4Address("127.1.0.1")

# Five kinds of room, two games and three ways of seating are coprime, so every mixture comes up.
KINDS: list[dict[str, Any]] = [
    {},
    {"bots": 1, "bot_level": "easy"},
    {"clock": ClockSetting(bank=600, increment=2)},
    {"clock": ClockSetting(bank=2)},
    {"bots": 1, "bot_level": "normal", "clock": ClockSetting(bank=600)},
]


class MatchRunner:
    def __init__(
        self,
        nodes: Sequence[str],
        seed: int,
        think: float,
        *,
        short: bool,
        stall: float = PATIENCE,
        proxy: str | None = None,
    ) -> None:
        """A match in which nothing happens for `stall` seconds is given up."""
        self.tally = Tally()
        self.transcripts: dict[str, list[Transcript]] = {}
        self.participants: dict[Participant, None] = {}
        self._finishing = False
        self._nodes = nodes
        self._proxy = proxy
        self._seed = seed
        self._think = think
        self._short = short
        self._stall = stall
        self._numbers = count()

    async def run(self, at_once: int) -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(self._keep_playing())
                await asyncio.sleep(0.02)

    def finish(self) -> None:
        """Start no more matches, and hurry those that are left."""
        self._finishing = True
        self._think = min(self._think, HURRIED)
        for participant in self.participants:
            participant.think = self._think

    async def _keep_playing(self) -> None:
        await self._play_match(next(self._numbers))
        while not self._finishing:
            await self._play_match(next(self._numbers))

    async def _play_match(self, number: int) -> None:
        random = Random(f"{self._seed} {number}")
        game = list(GAMES)[number % len(GAMES)]
        request = NewRoom(game, options_for(game, short=self._short), **KINDS[number % len(KINDS)])
        # The limits are on, so each match is played from an address of its own.
        address = str(FIRST_ADDRESS + number)
        code = await self.create_room(request, address, random)
        sessions = [Session(name) for name in ("Aki", "ふゆ")[request.bots :]]
        # One room in three keeps to one node, as a proxy would have it, and every other such room is behind
        # the real proxy. The others are scattered, so that nodes race.
        home = random.choice(self._nodes) if number % 3 == 0 else None
        if home and self._proxy and number % 12 < 6:
            home = self._proxy
        if number % 3 != 1:
            sessions.append(Session("Fan", "spectator"))
        participants = [
            Participant(
                code,
                each,
                address,
                self._router(home, random),
                self._think,
                Random(random.random()),
                self.tally,
            )
            for each in sessions
        ]
        self.transcripts[code] = [participant.transcript for participant in participants]
        self.participants |= dict.fromkeys(participants)
        await self._play_to_end(participants)
        for participant in participants:
            del self.participants[participant]

    async def _play_to_end(self, participants: list[Participant]) -> None:
        """Until all have seen the end, or the match has stalled; the checker then finds it unfinished."""
        async with asyncio.TaskGroup() as group:
            listening = [group.create_task(participant.listen()) for participant in participants]
            playing = {group.create_task(participant.play()) for participant in participants}
            while playing and time.monotonic() - max(each.heard_at for each in participants) < self._stall:
                _, playing = await asyncio.wait(playing, timeout=1)
            for task in (*listening, *playing):
                task.cancel()

    async def create_room(self, request: NewRoom, address: str, random: Random) -> str:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                async with (
                    asyncio.timeout(CREATE_SECONDS),
                    Caller(random.choice(self._nodes), address) as caller,
                ):
                    return await caller.create_room(request)
            except Refused as refusal:
                self.tally.refusals[refusal.code] += 1
                if refusal.code not in TEMPORARY_ERRORS or time.monotonic() > deadline:
                    raise
            except TROUBLE:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.2)

    def _router(self, home: str | None, random: Random) -> Callable[[str | None], str]:
        def route(failed: str | None) -> str:
            if home and (failed != home or home == self._proxy):
                return home
            if home:
                return self._nodes[self._nodes.index(home) - 1]
            return random.choice([node for node in self._nodes if node != failed] or self._nodes)

        return route


async def comes_true(condition: Callable[[], bool]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    return condition()
