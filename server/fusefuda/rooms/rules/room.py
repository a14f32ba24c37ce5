"""A room as it is stored. These types are a released format: add fields with defaults, and rename none."""

import hashlib
from functools import cache
from typing import Any

from msgspec import Struct

from fusefuda.engine import Action, Outcome, Seat
from fusefuda.engine.referee import Match
from fusefuda_protocol.messages import BotLevel, ClockSetting
from fusefuda_protocol.views import Phase, Unrated


def fingerprint(secret: str) -> str:
    """What is stored of a token or a profile's key."""
    return hashlib.sha256(secret.encode()).hexdigest()


@cache
def _seats(count: int) -> tuple[Seat, ...]:
    return tuple(f"p{number + 1}" for number in range(count))


class Waits(Struct, frozen=True):
    """For how many seconds the room waits for someone. `Presence` says what each wait decides."""

    claim: float = 120
    away: float = 25
    ready: float = 60
    reload: float = 4


class Fixture(Struct, frozen=True):
    """Which table of which tournament a room is."""

    tournament: str
    name: str
    round: int
    table: int


class Settings(Struct, frozen=True):
    """`edition` counts the changes that everyone has to agree to again.

    `quick` marks a pair of strangers from quick match. A room without `waits` has its node's.
    `pace` is the days for a turn in a slow room, and None in a live one.
    """

    options: dict[str, Any]
    pack: str
    clock: ClockSetting | None = None
    listed: bool = False
    spectators: bool = True
    edition: int = 0
    waits: Waits | None = None
    quick: bool = False
    pace: int | None = None
    unlisted: bool = False
    """The operator took the room off the public list, for good and for its rematches too."""
    rated: bool = False
    fixture: Fixture | None = None


class Device(Struct, frozen=True, array_like=True):
    """A further token that opens a seat, and the profile key that vouched for it."""

    token: str
    key: str


class Member(Struct, frozen=True, omit_defaults=True):
    """A person has a `token` and a bot has a `bot` level; a bot that stands in for a person has both.

    `profile` is set once. `key` vouched for `token`, unless that was the key which began the profile.
    `replaced` holds the identities of the keys that vouch for nothing any more.
    """

    name: str
    token: str | None = None
    bot: BotLevel | None = None
    ready: bool = False
    entropy: str | None = None
    profile: str | None = None
    unlocks: tuple[str, ...] = ()
    key: str | None = None
    devices: tuple[Device, ...] = ()
    replaced: tuple[str, ...] = ()
    knows_rated: bool = False
    """Her client shows that a room is rated, or she asked for a rated match."""

    @property
    def tokens(self) -> tuple[str, ...]:
        return (self.token, *(each.token for each in self.devices)) if self.token else ()

    def key_of(self, token: str) -> str | None:
        """The key that vouched for one of her tokens."""
        return next((each.key for each in self.devices if each.token == token), self.key or self.profile)


class Ask(Struct, frozen=True, array_like=True):
    """A seat's present prompt id, the question that it stands for (if any yet), and its last answer."""

    id: int = 1
    question: str = ""
    answered: int = 0
    answer: Action | None = None


class Clock(Struct, frozen=True, array_like=True):
    """Milliseconds: `left` as of the last record, and `shown` as of the last start or stop."""

    left: int
    shown: int
    running: bool = False
    timeouts: int = 0


class Deadline(Struct, frozen=True, array_like=True):
    """When a seat's `turn` must be over, in Unix milliseconds. It runs only while the seat is asked.

    `passes` counts the passing moves played since it was missed, and `undone` the turns taken back.
    """

    at: int
    turn: str | None
    missed: int = 0
    passes: int = 0
    undone: int = 0


class Speaker(Struct, frozen=True):
    """`said` marks each chat that had an id. It is a map, so that a record holds only the new mark."""

    lines: int = 0
    said: dict[str, bool] = {}


class Practice(Struct, frozen=True, omit_defaults=True):
    """A match from a prepared position, which counts for nothing.

    `opening` is that position, under the rules' `revision`, and `key` is the key of the dice.
    """

    opening: bytes
    revision: int
    key: str


class Cue(Struct, frozen=True, array_like=True):
    """A move of a lesson's script. The learner's own have the key of a `caption`."""

    seat: Seat
    action: Action
    caption: str | None = None


class Guide(Struct, frozen=True):
    """A lesson's whole script, so that its room outlives its file. `seat` is the learner's.

    `played` counts the cues that were followed, and `astray` says that another move came after them.
    """

    lesson: str
    seat: Seat
    cues: tuple[Cue, ...]
    closing: str
    offer: dict[str, Any]
    played: int = 0
    astray: bool = False


class RatingChange(Struct, frozen=True, array_like=True):
    rating: int
    change: int
    provisional: bool


class Room(Struct, frozen=True):
    """`members` is in order of seating, but for a host who took over, who comes first.

    `removed` holds the marks of those who may not come in. `charged_at` is when the clocks were last charged.

    `lobby_prompts` counts the prompt ids that a seat used up in a restless lobby, which are no part of the
    match's length.
    """

    code: str
    game: str
    revision: int
    seed: str
    settings: Settings
    members: dict[Seat, Member] = {}
    removed: tuple[str, ...] = ()
    asks: dict[Seat, Ask] = {}
    match: Match | None = None
    outcome: Outcome | None = None
    clocks: dict[Seat, Clock] = {}
    charged_at: int = 0
    speakers: dict[str, Speaker] = {}
    rematch: dict[Seat, str] = {}
    next: str | None = None
    lobby_prompts: dict[Seat, int] = {}
    forfeits: dict[Seat, str] = {}
    """Why each seat that did not resign by its own wish had to."""
    freed: tuple[tuple[str, str], ...] = ()
    """The tokens and names of the last few whose seats were freed, since a returning client sends no name."""
    deadlines: dict[Seat, Deadline] = {}
    practice: Practice | None = None
    guide: Guide | None = None
    closed: str | None = None
    """The operator's reason for closing the room, which may be empty. No node opens a closed room."""
    unrated: Unrated | None = None
    """Why the match is not rated after all, though the settings ask for it."""
    ratings: dict[Seat, RatingChange] = {}

    @property
    def rated(self) -> bool:
        return self.settings.rated and self.unrated is None

    @property
    def phase(self) -> Phase:
        return "lobby" if self.match is None else "playing" if self.outcome is None else "over"

    @property
    def seats(self) -> tuple[Seat, ...]:
        return _seats(self.settings.options["players"])

    @property
    def free_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.members]

    @property
    def people(self) -> list[Seat]:
        """The seats that people play, in the order of `members`."""
        return [seat for seat, member in self.members.items() if member.bot is None]

    @property
    def host(self) -> Seat | None:
        return None if self.settings.fixture else next(iter(self.people), None)

    @property
    def entropy(self) -> dict[Seat, str]:
        return {seat: each.entropy for seat, each in sorted(self.members.items()) if each.entropy is not None}

    def seat_of(self, token: str) -> Seat | None:
        return next((seat for seat, member in self.members.items() if token in member.tokens), None)
