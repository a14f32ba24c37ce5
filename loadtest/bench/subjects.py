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
from loadtest.bench.servers import Floor, Fusefuda, FusefudaOnRedis, Peer, Server


@dataclass(frozen=True)
class Subject:
    label: str
    server: Callable[[], Server]
    match: Callable[[int, Tally, int], Match]
    pace: float = 1
    """The share of the offered rate that it gets."""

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
    "floor_quick": Subject(
        "Floor on Fusefuda's transport",
        partial(Floor, "fusefuda.app.transport:FastWebSocketProtocol"),
        RelayMatch,
    ),
    "colyseus": Subject("Colyseus", partial(Peer, "colyseus"), ColyseusMatch),
    "fusefuda": Subject("Fusefuda, SQLite", Fusefuda, SkirmishMatch),
    "ungrouped": Subject(
        "Fusefuda, SQLite, group_ms=0", partial(Fusefuda, store="?group_ms=0"), SkirmishMatch
    ),
    "grouped": Subject(
        "Fusefuda, SQLite, group_ms=10", partial(Fusefuda, store="?group_ms=10"), SkirmishMatch
    ),
    "redis": Subject("Fusefuda, Redis", FusefudaOnRedis, SkirmishMatch),
    "boardgame": Subject("boardgame.io, default", _BOARDGAME, BoardgameMatch),
    "boardgame_no_undo": Subject(
        "boardgame.io, no undo", partial(_BOARDGAME, disableUndo=True), BoardgameMatch
    ),
    "boardgame_delta": Subject(
        "boardgame.io, no undo, deltas",
        partial(_BOARDGAME, disableUndo=True, deltaState=True),
        BoardgameMatch,
    ),
    # A real game would fill the core at the full rate. A move costs the floor more when moves are fewer,
    # so the floor is measured again at the same pace.
    REAL_KEY: Subject(f"{REAL_TITLE}, SQLite", Fusefuda, RealGameMatch, pace=0.5),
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
