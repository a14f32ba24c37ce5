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
from loadtest.bench.tables.fusefuda import DungeonTable, SkirmishTable
from loadtest.bench.tables.relay import RelayTable
from loadtest.bench.tables.table import Table, Tally


@dataclass(frozen=True)
class Subject:
    label: str
    server: Callable[[], Server]
    table: Callable[[int, Tally, int], Table]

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


SUBJECTS: Final = {
    "floor": Subject("Floor", Floor, RelayTable),
    "colyseus": Subject("Colyseus", partial(Peer, "colyseus"), ColyseusTable),
    "fusefuda": Subject("Fusefuda, SQLite", Fusefuda, SkirmishTable),
    "redis": Subject("Fusefuda, Redis", FusefudaOnRedis, SkirmishTable),
    "boardgame": Subject("boardgame.io, default", partial(Peer, "boardgame"), BoardgameTable),
    "boardgame_no_undo": Subject(
        "boardgame.io, no undo", partial(Peer, "boardgame", disableUndo=True), BoardgameTable
    ),
    "boardgame_delta": Subject(
        "boardgame.io, deltas", partial(Peer, "boardgame", disableUndo=True, deltaState=True), BoardgameTable
    ),
    "dungeon": Subject("Dungeon Desu!, SQLite", Fusefuda, DungeonTable),
}
