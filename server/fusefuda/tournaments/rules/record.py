"""A tournament as it is stored. These types are a released format: add fields with defaults, rename none."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil
from typing import Any, Final

from msgspec import Struct

from fusefuda_protocol.messages import ClockSetting
from fusefuda_protocol.tournaments import (
    MAX_ROUNDS,
    EntrantStatus,
    TableResult,
    TournamentPhase,
    TournamentSystem,
)

TOURNAMENT_FORMAT: Final = 1


class Terms(Struct, frozen=True):
    """What a player agrees to by joining. `options` already give p1 and p2 their `sides`."""

    name: str
    game: str
    options: dict[str, Any]
    pack: str
    sides: tuple[str, ...]
    system: TournamentSystem
    no_show_after: int
    rated: bool = False
    clock: ClockSetting | None = None
    pace: int | None = None


class Entrant(Struct, frozen=True, array_like=True):
    """Her number is her place in `entrants`, counted from 1. She has no `profile` once it was forgotten."""

    name: str
    profile: str | None
    status: EntrantStatus = "in"


class Table(Struct, frozen=True, array_like=True):
    """`found` is what the room says, and `ruled` what the organiser does."""

    first: int
    second: int
    code: str
    found: TableResult | None = None
    ruled: TableResult | None = None

    @property
    def result(self) -> TableResult | None:
        return self.ruled or self.found

    @property
    def seats(self) -> dict[str, int]:
        return {"p1": self.first, "p2": self.second}


class Round(Struct, frozen=True):
    """`opened_at` is set once every table has its room. Until then nobody is told a code."""

    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    opened_at: int | None = None


class Tournament(Struct, frozen=True):
    """`last_round` is None for a round robin that goes on until all have met. Times are Unix milliseconds."""

    format: int
    code: str
    terms: Terms
    organiser: str | None
    made_at: int
    last_round: int | None
    version: int = 1
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()

    def entrant(self, player: int) -> Entrant:
        return self.entrants[player - 1]

    @property
    def active(self) -> list[int]:
        return [player for player, each in enumerate(self.entrants, 1) if each.status == "in"]

    def tables(self) -> Iterator[Table]:
        return (table for each in self.rounds for table in each.tables)

    @property
    def open_tables(self) -> dict[int, Table]:
        """The latest round's tables that have no result, by their numbers."""
        tables = self.rounds[-1].tables if self.rounds else ()
        return {number: table for number, table in enumerate(tables, 1) if table.result is None}

    def no_show_at(self, which: Round) -> int | None:
        return None if which.opened_at is None else which.opened_at + 1000 * self.terms.no_show_after

    @property
    def planned_rounds(self) -> int:
        """For a round robin it follows who is in, and is the least that they still need."""
        most = MAX_ROUNDS if self.last_round is None else self.last_round
        if self.terms.system == "swiss":
            return most
        active, met = self.active, {frozenset((each.first, each.second)) for each in self.tables()}
        unmet = [pair for pair in combinations(active, 2) if frozenset(pair) not in met]
        busiest = max((sum(player in pair for pair in unmet) for player in active), default=0)
        needed = max(busiest, ceil(len(unmet) / max(len(active) // 2, 1)))
        return min(most, max(1, len(self.rounds) + needed))

    @property
    def phase(self) -> TournamentPhase:
        if self.open_tables:
            return "playing"
        if len(self.rounds) >= self.planned_rounds:
            return "over"
        return "between" if self.rounds else "open"
