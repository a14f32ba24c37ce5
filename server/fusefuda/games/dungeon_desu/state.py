"""A match as it is stored. Maps of squares or cards keep one fixed order, so order tells nothing."""

from collections.abc import Mapping
from typing import Final, Literal

from msgspec import Struct

from fusefuda.engine import Seat
from fusefuda.games.dungeon_desu.squares import Moves, Square

UnitId = str
Side = Literal["master", "heroes"]
Chip = Literal["trap", "chest", "core"]
Status = Literal["poisoned", "held", "paralysed", "drunk", "guarded", "enraged"]
Phase = Literal["throw", "side", "build", "deploy", "master", "heroes", "over"]
Ending = Literal["master_slain", "cores_destroyed", "party_wiped", "time_up", "resigned"]
Counts = dict[str, int]

MASTER: Final = "master"
HERO: Final = "hero"
PARTY: Final = (HERO, "warrior", "mage", "priest")
CORES: Final = 4


class Dungeon(Struct, frozen=True, cache_hash=True):
    sheet_size: int
    sheets: tuple[Square, ...]
    """The north-west corner of each."""
    blocks: tuple[Square, ...]
    portals: tuple[Square, ...]
    entrance: Square


class Unit(Struct, frozen=True):
    """Wholly public. `max_hp`, `atk`, `armour`, `moves` and `skills` follow from kind, cards and statuses."""

    kind: str
    side: Side
    at: Square
    """Empty for the dead."""
    hp: int
    max_hp: int
    atk: int
    armour: int
    moves: Moves
    skills: tuple[str, ...]
    cards: tuple[str, ...] = ()
    roll: int = 0
    steps: int = 0
    moved: bool = False
    acted: bool = False
    endured: bool = False
    """It has used up its one return from a killing blow."""
    statuses: dict[Status, int] = {}
    """The last turn of each; 0 has no set end."""
    resting: Counts = {}
    """The first turn in which each skill works again."""


class Party(Struct, frozen=True):
    """What the heroes share. Wholly public."""

    gold: int = 0
    cards: Counts = {}
    materials: Counts = {}
    purchases: int = 0
    """Made in this turn."""
    legend_found: bool = False


class Secrets(Struct, frozen=True):
    """What the master alone knows, besides the chips."""

    mana: int = 0
    hand: Counts = {}
    bought: Counts = {}
    """Only cards of limited stock are counted."""
    swapped: bool = False


class Supply(Struct, frozen=True):
    """The master's things that everyone can count."""

    hand_count: int = 0
    """As last shown: purchases do not move it."""
    blocks: int = 0
    trap_chips: int = 0
    returned_chips: int = 0
    reshuffle_turn: int = 0
    laid: tuple[Square, ...] = ()


class Pending(Struct, frozen=True, tag_field="kind"):
    """An effect that waits for an answer, or for its turn to be resolved."""

    unit: UnitId


class Trap(Pending, frozen=True, tag="trap"):
    at: Square


class Kill(Pending, frozen=True, tag="kill"):
    monster: str


class Call(Pending, frozen=True, tag="call"):
    monster: str


class Chest(Pending, frozen=True, tag="chest"):
    dice: tuple[int, ...]
    monster: str = ""


Question = Trap | Kill | Call | Chest


class State(Struct, frozen=True, kw_only=True):
    seats: tuple[Seat, ...]
    sheet_count: int
    turn_limit: int
    friendly_fire: bool

    phase: Phase = "throw"
    turn: int = 0
    sides: dict[Seat, Side] = {}
    resigned: tuple[Seat, ...] = ()
    contenders: tuple[Seat, ...] = ()
    """Who is still in this round of rock-paper-scissors."""
    throws: dict[Seat, str] = {}
    ties: int = 0
    """In a row."""
    commanders: dict[UnitId, Seat] = {}
    finished: tuple[Seat, ...] = ()
    """The hero players who have deployed, or ended this turn."""

    dungeon: Dungeon | None = None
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
    altar: Literal["open", "summoning", "closed"] = "closed"
    earned: int = 0
    """By moving, in this side's go."""
    pending: tuple[Question, ...] = ()

    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()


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


def fallen(state: State) -> tuple[UnitId, ...]:
    return tuple([name for name in PARTY if not state.units[name].hp])
