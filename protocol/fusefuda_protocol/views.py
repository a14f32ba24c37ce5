"""The shape of a view. The `game` part is each game's own."""

from typing import Any, Literal, NotRequired, TypedDict

from fusefuda_protocol.messages import BotLevel

Phase = Literal["lobby", "playing", "over"]
ClaimEffect = Literal["win", "end", "drop", "hand_over"]
Unrated = Literal["bots", "no_profile", "same_profile", "old_client", "one_side"]


class MemberView(TypedDict):
    name: str
    connected: bool
    side: NotRequired[str]
    ready: NotRequired[bool]
    bot: NotRequired[BotLevel]
    resigned: NotRequired[bool]
    gone: NotRequired[bool]


class WaitsView(TypedDict):
    """In seconds."""

    claim: float
    away: float


class ClockSettingView(TypedDict):
    bank: int
    increment: int


class ClockView(TypedDict):
    """`left` is in milliseconds, as of the moment when this clock last started or stopped."""

    left: int
    running: bool
    timeouts: int


class RatingChangeView(TypedDict):
    """`rating` is the one after the match."""

    rating: int
    change: int
    provisional: bool


class RoomTournamentView(TypedDict):
    """The event of which this room is a table. `called_off` says that a player did not come."""

    code: str
    name: str
    round: int
    table: int
    called_off: NotRequired[bool]


class RoomView(TypedDict):
    code: str
    game: str
    phase: Phase
    commitment: str
    members: dict[str, MemberView]
    seats: list[str]
    options: dict[str, Any]
    pack: str
    listed: bool
    spectators: bool
    host: NotRequired[str]
    asked: NotRequired[list[str]]
    clock: NotRequired[ClockSettingView]
    clocks: NotRequired[dict[str, ClockView]]
    rematch: NotRequired[dict[str, Literal["any", "same", "swap"]]]
    rematch_sides: NotRequired[dict[str, str]]
    next: NotRequired[str]
    waits: NotRequired[WaitsView]
    quick: NotRequired[bool]
    requeue: NotRequired[bool]
    pace: NotRequired[int]
    deadline: NotRequired[int]
    deadlines: NotRequired[dict[str, int]]
    missed: NotRequired[dict[str, int]]
    practice: NotRequired[bool]
    event: NotRequired[RoomTournamentView]
    rated: NotRequired[bool]
    unrated: NotRequired[Unrated]
    ratings: NotRequired[dict[str, RatingChangeView]]


class InputView(TypedDict):
    """The limits of a field that takes more values than `pick` lists. A text's are on its length."""

    type: Literal["number", "subset", "order", "text"]
    min: NotRequired[int]
    max: NotRequired[int]
    step: NotRequired[int]
    of: NotRequired[list[Any]]


class ChoiceView(TypedDict):
    do: dict[str, Any]
    pick: NotRequired[dict[str, list[Any]]]
    about: NotRequired[dict[str, Any]]
    ends: NotRequired[Literal["win", "loss"]]
    input: NotRequired[dict[str, InputView]]


class PromptView(TypedDict):
    id: int
    key: str
    choices: dict[str, ChoiceView]
    about: NotRequired[dict[str, Any]]


class OutcomeView(TypedDict):
    winners: list[str]
    reason: str
    scores: NotRequired[dict[str, float]]
    ranks: NotRequired[dict[str, int]]


class CanView(TypedDict, total=False):
    """The messages besides `act` that would be granted now."""

    takeback: bool
    hint: bool
    team: bool
    claim: dict[str, list[Literal["win", "bot"]]]
    claim_effect: dict[str, ClaimEffect]


class LessonPointView(TypedDict, total=False):
    """The control to use: a `choice` of the prompt with a value for each `pick`, or the `retry` message."""

    choice: str
    pick: dict[str, Any]
    retry: bool


class LessonOfferView(TypedDict):
    """The body of the `POST /api/rooms` that makes the easy match."""

    game: str
    options: dict[str, Any]
    bots: int
    bot_level: BotLevel
    side: NotRequired[str]


class LessonView(TypedDict):
    """`caption` is the key of a text, and `step` counts from 1. There is no `point` while others move."""

    id: str
    step: int
    steps: int
    caption: str
    point: NotRequired[LessonPointView]
    astray: NotRequired[bool]
    done: NotRequired[bool]
    offer: NotRequired[LessonOfferView]


class View(TypedDict):
    room: RoomView
    game: NotRequired[dict[str, Any]]
    prompt: NotRequired[PromptView]
    goal: NotRequired[dict[str, Any]]
    waiting: NotRequired[dict[str, Any]]
    finished: NotRequired[bool]
    outcome: NotRequired[OutcomeView]
    ending: NotRequired[list[dict[str, Any]]]
    can: NotRequired[CanView]
    lesson: NotRequired[LessonView]
