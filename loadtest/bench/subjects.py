"""What is compared: a server with its settings, and the players who sit at it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Final

from loadtest.bench.load import Load
from loadtest.bench.servers import Floor, Fusefuda, FusefudaOnRedis, Peer, Server
from loadtest.bench.tables.boardgame import BoardgameTable
from loadtest.bench.tables.colyseus import ColyseusTable
from loadtest.bench.tables.fusefuda import REAL_KEY, REAL_TITLE, RealGameTable, SkirmishTable
from loadtest.bench.tables.relay import RelayTable
from loadtest.bench.tables.table import Table, Tally


@dataclass(frozen=True)
class Subject:
    label: str
    server: Callable[[], Server]
    table: Callable[[int, Tally, int], Table]
    pace: float = 1
    """The share of the offered rate that it gets."""

    @asynccontextmanager
    async def loaded(self, rooms: int) -> AsyncIterator[Load]:
        """A fresh server with that many matches under way."""
        with self.server() as server:
            load = Load(server, self.table)
            try:
                await load.seat(rooms)
                yield load
            finally:
                load.leave()


_BOARDGAME = partial(Peer, "boardgame")

SUBJECTS: Final = {
    "floor": Subject("Floor", Floor, RelayTable),
    "floor_quick": Subject(
        "Floor on Fusefuda's transport",
        partial(Floor, "fusefuda.app.transport:FastWebSocketProtocol"),
        RelayTable,
    ),
    "colyseus": Subject("Colyseus", partial(Peer, "colyseus"), ColyseusTable),
    "fusefuda": Subject("Fusefuda, SQLite", Fusefuda, SkirmishTable),
    "ungrouped": Subject(
        "Fusefuda, SQLite, group_ms=0", partial(Fusefuda, store="?group_ms=0"), SkirmishTable
    ),
    "grouped": Subject(
        "Fusefuda, SQLite, group_ms=10", partial(Fusefuda, store="?group_ms=10"), SkirmishTable
    ),
    "redis": Subject("Fusefuda, Redis", FusefudaOnRedis, SkirmishTable),
    "boardgame": Subject("boardgame.io, default", _BOARDGAME, BoardgameTable),
    "boardgame_no_undo": Subject(
        "boardgame.io, no undo", partial(_BOARDGAME, disableUndo=True), BoardgameTable
    ),
    "boardgame_delta": Subject(
        "boardgame.io, no undo, deltas",
        partial(_BOARDGAME, disableUndo=True, deltaState=True),
        BoardgameTable,
    ),
    # A real game would fill the core at the full rate. A move costs the floor more when moves are fewer,
    # so the floor is measured again at the same pace.
    REAL_KEY: Subject(f"{REAL_TITLE}, SQLite", Fusefuda, RealGameTable, pace=0.5),
    "floor_slow": Subject("Floor, at that rate", Floor, RelayTable, pace=0.5),
}

LONG_TURN: Final = 15
LONG_TURNS: Final = {
    "fusefuda": Subject("Fusefuda", Fusefuda, partial(SkirmishTable, moves_per_turn=LONG_TURN)),
    "boardgame": Subject(
        "boardgame.io, default",
        partial(_BOARDGAME, movesPerTurn=LONG_TURN),
        partial(BoardgameTable, moves_per_turn=LONG_TURN),
    ),
}
