"""What is compared: a server with its settings, and the players who sit at it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Final

from loadtest.bench.load import Load
from loadtest.bench.matches.boardgame import BoardgameMatch
from loadtest.bench.matches.colyseus import ColyseusMatch
from loadtest.bench.matches.fusefuda import REAL_KEY, REAL_TITLE, RealGameMatch, SkirmishMatch
from loadtest.bench.matches.match import Match, Tally
from loadtest.bench.matches.relay import RelayMatch
from loadtest.bench.servers import Floor, Fusefuda, FusefudaOnRedis, Peer, Release, Server, StoringColyseus


@dataclass(frozen=True)
class Subject:
    label: str
    server: Callable[[], Server]
    match: Callable[[int, Tally, int], Match]
    pace: float = 1
    """The share of the offered rate that it gets."""
    warm_up: float = 0.25
    """The share of the warm-up that it gets. Only Node needs it all."""

    @asynccontextmanager
    async def loaded(self, rooms: int) -> AsyncIterator[Load]:
        """A fresh server with that many matches under way."""
        with self.server() as server:
            load = Load(server, self.match)
            try:
                await load.seat(rooms)
                yield load
            finally:
                load.leave()


_BOARDGAME = partial(Peer, "boardgame")

SUBJECTS: Final = {
    "floor": Subject("Floor", Floor, RelayMatch),
    "colyseus": Subject("Colyseus", partial(Peer, "colyseus"), ColyseusMatch, warm_up=1),
    "colyseus_sqlite": Subject("Colyseus, SQLite", StoringColyseus, ColyseusMatch, warm_up=1),
    "fusefuda": Subject("Fusefuda, SQLite", Fusefuda, SkirmishMatch),
    "compressed": Subject("Fusefuda, SQLite, compressed", partial(Fusefuda, "--compress"), SkirmishMatch),
    "redis": Subject("Fusefuda, Redis", FusefudaOnRedis, SkirmishMatch),
    "boardgame": Subject("boardgame.io, default", _BOARDGAME, BoardgameMatch, warm_up=1),
    "boardgame_no_undo": Subject(
        "boardgame.io, no undo", partial(_BOARDGAME, disableUndo=True), BoardgameMatch, warm_up=1
    ),
    "boardgame_delta": Subject(
        "boardgame.io, no undo, deltas",
        partial(_BOARDGAME, disableUndo=True, deltaState=True),
        BoardgameMatch,
        warm_up=1,
    ),
    # A real game would fill the core at the full rate, and its longer warm-up takes matches past their
    # opening. A move costs the floor more when moves are fewer, so it is measured again at the same pace.
    REAL_KEY: Subject(f"{REAL_TITLE}, SQLite", Fusefuda, RealGameMatch, pace=0.5, warm_up=0.5),
    "release": Subject(f"{REAL_TITLE}, SQLite, the release", Release, RealGameMatch, pace=0.5, warm_up=0.5),
    "floor_slow": Subject("Floor, at that rate", Floor, RelayMatch, pace=0.5),
}

LONG_TURN: Final = 15
LONG_TURNS: Final = {
    "fusefuda": Subject("Fusefuda", Fusefuda, partial(SkirmishMatch, moves_per_turn=LONG_TURN)),
    "boardgame": Subject(
        "boardgame.io, default",
        partial(_BOARDGAME, movesPerTurn=LONG_TURN),
        partial(BoardgameMatch, moves_per_turn=LONG_TURN),
    ),
}
