"""A match as it is stored. Maps of squares or cards keep one fixed order, so it leaks no secret."""

from collections.abc import Mapping
from typing import Any, Final, Literal

from msgspec import Struct

from fusefuda.engine import Seat
from fusefuda.games.dungeon_desu.wire import (
    Altar,
    Chip,
    Counts,
    Dungeon,
    Party,
    Phase,
    Question,
    Secrets,
    Shown,
    Side,
    Square,
    Supply,
    Unit,
    UnitId,
)

Ending = Literal["master_slain", "cores_destroyed", "party_wiped", "time_up", "resigned"]

MASTER: Final = UnitId("master")
HERO: Final = UnitId("hero")
PARTY: Final = (HERO, UnitId("warrior"), UnitId("mage"), UnitId("priest"))
NOWHERE: Final = Square("")
"""Where the dead are."""
CORES: Final = 4


class Blow(Struct, frozen=True):
    """What felled a unit or broke a core. Units go by the names that they had then."""

    how: Literal["unit", "trap", "poison"]
    by: str = ""
    victim: str = ""


class State(Struct, frozen=True, kw_only=True):
    seats: tuple[Seat, ...]
    sheet_count: int
    turn_limit: int
    friendly_fire: bool
    standing_orders: bool = False

    phase: Phase = "throw"
    turn: int = 0
    sides: dict[Seat, Side] = {}
    resigned: tuple[Seat, ...] = ()
    contenders: tuple[Seat, ...] = ()
    """Who is still in this round of rock-paper-scissors."""
    throws: dict[Seat, str] = {}
    ties: int = 0
    """How many rounds in a row were tied."""
    commanders: dict[UnitId, Seat] = {}
    finished: tuple[Seat, ...] = ()
    """The hero players who have deployed, or ended this turn."""

    dungeon: Dungeon | None = None
    edited: bool = False
    """Whether the master has changed the dungeon since it was dealt."""
    chips: dict[Square, Chip] = {}
    unseen: tuple[Square, ...] = ()
    """The chips that the master does not know either."""
    units: dict[UnitId, Unit] = {}
    cores_destroyed: int = 0

    party: Party
    deck: Counts = {}
    """The event deck. A blind draw picks at random, which is a shuffle that nobody can peek at."""
    secrets: Secrets
    supply: Supply
    altar: Altar = "closed"
    earned: int = 0
    """The gold or mana that the side on turn has earned by moving."""
    paid_from: dict[UnitId, Square] = {}
    """Where each hero who has earned gold in this turn set out, if the pack pays for new squares only."""
    pending: tuple[Question, ...] = ()

    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()
    last_blow: Blow | None = None
    """The one that decided the match."""


def counted(counts: Mapping[str, int], name: str, change: int) -> Counts:
    """The counts with one changed: sorted by name, and without zeros."""
    total = counts.get(name, 0) + change
    if total and name in counts:
        return {**counts, name: total}
    return {key: count for key, count in sorted({**counts, name: total}.items()) if count}


def seats_of(state: State, side: Side) -> list[Seat]:
    """Those of a side who have not resigned."""
    return [seat for seat in state.seats if state.sides.get(seat) == side and seat not in state.resigned]


def units_of(state: State, seat: Seat) -> list[UnitId]:
    """A hero player's units, dead or alive."""
    return [name for name, commander in state.commanders.items() if commander == seat]


def present_name(state: State, name: UnitId) -> str:
    """A hero goes by her job."""
    return state.units[name].kind if name in PARTY else name


def shown_names(state: State, facts: Mapping[str, Any]) -> Shown:
    """The jobs that texts should call the heroes in these facts by."""
    shown: Shown = {}
    if (unit := facts.get("unit")) and (job := present_name(state, unit)) != unit:
        shown["unit"] = job
    if (target := facts.get("target")) and (job := present_name(state, target)) != target:
        shown["target"] = job
    if (units := facts.get("units")) and (jobs := [present_name(state, each) for each in units]) != [*units]:
        shown["units"] = jobs
    return shown


def fallen(state: State) -> tuple[UnitId, ...]:
    return tuple([name for name in PARTY if not state.units[name].hp])
