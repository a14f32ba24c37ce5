"""A match as it is stored. A deck holds one copy of a card at most, so a card's id names it."""

from typing import Final, Literal

from msgspec import Struct

from fusefuda.engine import Seat
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.options import Difficulty, Mode

Stance = Literal["undecided", "fight", "flight", "maiden", "help"]
Result = Literal["won", "failed", "fled", "outran", "broken_off"]
Ending = Literal["captor_defeated", "escaped", "survived", "out_of_health", "time_up", "resigned"]

WINS: Final = frozenset({"captor_defeated", "escaped", "survived"})


class Foresight(Struct, frozen=True):
    """The first `placed` cards ahead are in place; the next `left` are seen and wait to be placed."""

    placed: int
    left: int


class Call(Struct, frozen=True):
    """An open call for help. While `waiting`, the caller is asked nothing."""

    waiting: bool = False
    declined: tuple[Seat, ...] = ()


class Encounter(Struct, frozen=True):
    card: str
    stance: Stance = "undecided"
    fan: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """Grey cards that were in the fan when a corner icon was used, and so stay."""
    spent: dict[str, tuple[int, ...]] = {}
    """The places of each card's used icons."""
    turned: dict[str, str] = {}
    """The earlier face, which still counts, of each card that has turned."""
    was: dict[str, str] = {}
    """The earlier face of each fan card that has turned, where it is the new face that counts."""
    changed: tuple[str, ...] = ()
    """Cards that have had their one change of face."""
    foresight: Foresight | None = None
    closed: bool = False
    due: tuple[str, ...] = ()
    """What is still to resolve, in order: icons, `polish` and `verdict`."""
    damage: int = 0
    paid: tuple[str, ...] = ()
    """Fan cards that have paid towards `damage` on this lap of the deck."""
    shields_used: int = 0
    rest_aside: bool = False
    """A search for hearts went past Rest, which is still to be resolved."""
    result: Result | None = None
    call: Call | None = None
    helper: Seat | None = None
    lent: tuple[Icon, ...] = ()
    helping: Seat | None = None
    lowered: int = 0
    """Cards that downgrades have lowered in it. `hurt` and `hearts_lost` are the rest of what it has cost."""
    hurt: int = 0
    hearts_lost: int = 0
    sufficed: bool = False
    """Co-op: at some moment her own fan was enough for a win."""


class PastEncounter(Struct, frozen=True):
    """An encounter as it ended, with the face that its card was met on and those that the fan ended on."""

    encounter: Encounter
    face: str
    fan_faces: tuple[str, ...]
    number: int = 0
    unseen: bool = False
    """It ended in the step that drew its cards, and she has chosen nothing since."""


class Quest(Struct, frozen=True):
    """One player's deck, in order: the encounter, its fan, `ahead`, Rest, `behind`."""

    maiden: str
    faces: dict[str, str]
    """Every card of the deck, sorted by id, and the face that it lies on."""
    ahead: tuple[str, ...]
    behind: tuple[str, ...] = ()
    encounter: Encounter | None = None
    passes: int = 1
    encounters: int = 0
    foreseen: int = 0
    """How many of the first cards ahead she knows."""
    buried: tuple[str, ...] = ()
    """Cards that her foresight sent to the back. Only she knows which they are."""
    skipped: tuple[str, ...] = ()
    last: PastEncounter | None = None
    called: bool = False
    helped: tuple[Seat, ...] = ()
    """The partners whom she has helped since she got out."""
    ending: Ending | None = None
    earlier: tuple[PastEncounter, ...] = ()
    """The encounters before `last` that also ended since her latest choice."""


class State(Struct, frozen=True):
    """`quests` is empty until every maiden and the captor are known."""

    seats: tuple[Seat, ...]
    mode: Mode
    difficulty: Difficulty
    all_unlocks: bool = False
    unlocks: dict[Seat, tuple[str, ...]] = {}
    maidens: dict[Seat, str] = {}
    captor: str | None = None
    quests: dict[Seat, Quest] = {}
    resigned: tuple[Seat, ...] = ()
    instant_help: bool = False
    """Co-op: a call is answered at once from a partner's deck, and she is never asked."""
