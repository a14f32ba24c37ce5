"""The JSON bodies of the HTTP routes."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from fusefuda_protocol.languages import TAG_PATTERN
from fusefuda_protocol.messages import BotLevel, ClockSetting, Label, Name, Pace, Secret
from fusefuda_protocol.review import Review
from fusefuda_protocol.views import OutcomeView, Phase


class Body(Struct, frozen=True, omit_defaults=True):
    pass


class NewRoom(Body, frozen=True):
    """Bots take the last seats. `side` is for the first seat, which goes to the first to join.

    A `lesson` brings its own table, so only `spectators` counts beside it.
    """

    game: Label
    options: dict[str, Any] | None = None
    bots: Annotated[int, Meta(ge=0, le=64)] = 0
    bot_level: BotLevel = "normal"
    side: Label | None = None
    clock: ClockSetting | None = None
    listed: bool = False
    spectators: bool = True
    pace: Pace | None = None
    lesson: Label | None = None
    rated: bool = False


class RoomFacts(Body, frozen=True):
    code: str
    game: str
    phase: Phase
    commitment: str
    names: list[str]
    seats: int
    free: int
    spectators: bool
    options: dict[str, Any]
    clock: ClockSetting | None = None
    pace: int | None = None
    deadline: int | None = None
    asked: list[str] | None = None
    outcome: dict[str, Any] | None = None
    rated: bool = False


class ReviewRequest(Body, frozen=True):
    pass


class ReviewAnswer(Body, frozen=True):
    """`progress` is from 0 to 1. `review` comes with the state `done`."""

    state: Literal["waiting", "working", "done"]
    progress: float
    review: Review | None = None


class PlayOn(Body, frozen=True):
    """`step` is a place in the replay's `steps`."""

    step: Annotated[int, Meta(ge=0)]
    seat: Label
    bot_level: BotLevel = "normal"


class PackFacts(Body, frozen=True):
    id: str
    hash: str
    name: dict[str, str]


class BoardFacts(Body, frozen=True):
    """Where a game's board for browsers is. The addresses are relative to the server's root."""

    script: str
    style: str | None = None
    cover: str | None = None


class LessonFacts(Body, frozen=True):
    id: str
    title: dict[str, str]
    summary: dict[str, str]


class GameFacts(Body, frozen=True):
    """`options` is a JSON Schema. The first pack is the default."""

    id: str
    name: dict[str, str]
    blurb: dict[str, str]
    options: dict[str, Any]
    sides: list[str]
    packs: list[PackFacts]
    board: BoardFacts | None = None
    slow_options: dict[str, Any] = {}
    lessons: list[LessonFacts] = []
    random_bots: bool = False
    no_quick_match: bool = False
    cover: str | None = None


class PackFile(Body, frozen=True):
    """`texts` maps a catalogue key to its text in each language. `cards` is each game's own.

    A player's log leaves out the `own_log_events` of other seats. A game without bots is not `reviewable`.
    With `random_bots`, every level plays at random, and so does a hint.
    """

    game: str
    pack: dict[str, Any]
    texts: dict[str, dict[str, str]]
    cards: Any = None
    own_log_events: tuple[str, ...] = ()
    board: BoardFacts | None = None
    reviewable: bool = True
    random_bots: bool = False
    table_hints: dict[str, str] = {}


class QuickRequest(Body, frozen=True):
    """Requests with one `profile` are never paired. `again` is the code of a match that was called off."""

    game: Label
    token: Secret
    name: Name = ""
    side: Label | None = None
    cancel: bool = False
    profile: Secret | None = None
    again: Label | None = None
    rated: bool = False


class QuickAnswer(Body, frozen=True):
    state: Literal["waiting", "matched", "cancelled"]
    code: str | None = None
    offer_bot: bool = False


class ProfileRequest(Body, frozen=True):
    key: Secret


class ProfileMatch(Body, frozen=True, kw_only=True):
    """A seat that a profile holds. `code` is absent only from the preview of a join."""

    code: str | None = None
    game: str
    phase: Phase
    seat: str
    your_move: bool
    names: dict[str, str]
    pace: int | None = None
    deadline: int | None = None
    outcome: OutcomeView | None = None
    rematch_offered: bool = False


class Profile(Body, frozen=True):
    """`unlocks` maps a game's id to what has been unlocked in it.

    `known` says that the server has a profile for the key. `replaced` says that the key was replaced on
    another device: it opens nothing and cannot be paired again, so the client needs a new one.
    """

    unlocks: dict[str, list[str]]
    # With a plain `[]` as its default, an empty list would be left out of the JSON.
    matches: list[ProfileMatch] = field(default_factory=lambda: [])
    known: bool = False
    replaced: bool = False


class Pairing(Body, frozen=True):
    """A code that works once, for `expires_in` seconds."""

    code: str
    expires_in: int


class JoinRequest(Body, frozen=True):
    """`key` is this device's own. The other profile is named by a pairing `code` or by its key, `other`."""

    key: Secret
    code: Label | None = None
    other: Secret | None = None
    confirm: bool = False


class JoinAnswer(Body, frozen=True):
    """`same` says that the two were one profile already. Once `joined`, both are that one profile."""

    own: Profile
    other: Profile
    same: bool
    joined: bool


class ReplaceRequest(Body, frozen=True):
    key: Secret
    new: Secret


class PushKey(Body, frozen=True):
    """The server's public VAPID key, in base64url."""

    key: str


class DeviceKeys(Body, frozen=True):
    p256dh: Annotated[str, Meta(max_length=100)]
    auth: Annotated[str, Meta(max_length=100)]


class DeviceSubscription(Body, frozen=True):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Annotated[str, Meta(max_length=2048)]
    keys: DeviceKeys


class Subscribe(Body, frozen=True):
    key: Secret
    subscription: DeviceSubscription
    language: Annotated[str, Meta(pattern=TAG_PATTERN)] = "en"


class Unsubscribe(Body, frozen=True):
    key: Secret
    endpoint: Annotated[str, Meta(max_length=2048)]
