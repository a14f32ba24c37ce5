"""Every WebSocket message, as a type. Each is one msgpack map whose `t` names it."""

from itertools import accumulate
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from fusefuda_protocol import merge_patch
from fusefuda_protocol.limits import MAX_CHAT, MAX_INTEGER, MAX_NAME

Integer = Annotated[int, Meta(ge=-MAX_INTEGER, le=MAX_INTEGER)]
Label = Annotated[str, Meta(max_length=64)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Secret = Annotated[str, Meta(min_length=22, max_length=64)]
Role = Literal["player", "spectator"]
BotLevel = Literal["easy", "normal", "hard"]


class ClockSetting(Struct, frozen=True):
    """Seconds for each seat, and seconds gained with each turn."""

    bank: Annotated[int, Meta(ge=1, le=3 * 3600)]
    increment: Annotated[int, Meta(ge=0, le=600)] = 0


class Message(Struct, frozen=True, omit_defaults=True, tag_field="t"):
    pass


# From the client


class Hello(Message, frozen=True, tag="hello"):
    name: Name
    role: Role
    token: Label | None = None
    entropy: Label | None = None
    profile: Secret | None = None
    audience: bool = False
    resume: bool = False
    seat: Label | None = None
    ratings: bool = False
    """The client shows that a room is rated, so its `ready` agrees to that."""


class Act(Message, frozen=True, tag="act"):
    prompt: Integer
    action: dict[str, Any]


class Resign(Message, frozen=True, tag="resign"):
    pass


class Chat(Message, frozen=True, tag="chat"):
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    id: Label | Integer | None = None
    to: Literal["all", "team"] = "all"


class Point(Message, frozen=True, tag="point"):
    """Show a place on the board to one's own side."""

    at: Annotated[str, Meta(min_length=1, max_length=32)]


class Ping(Message, frozen=True, tag="ping"):
    id: Label | Integer | float


class Takeback(Message, frozen=True, tag="takeback"):
    """`prompt` is the id of the prompt now held, so that a double click undoes one action, not two."""

    prompt: Integer


class Retry(Message, frozen=True, tag="retry"):
    """Go back to the step of a lesson from which the learner strayed."""


class AskHint(Message, frozen=True, tag="hint"):
    pass


class Rematch(Message, frozen=True, tag="rematch"):
    swap: bool | None = None


class WithdrawRematch(Message, frozen=True, tag="withdraw_rematch"):
    pass


class Rename(Message, frozen=True, tag="rename"):
    name: Name


class AskEarlier(Message, frozen=True, tag="earlier"):
    """Ask for the log's events, or the chat's lines, whose numbers are below `before`."""

    before: Integer
    chat: bool = False


class AskRecap(Message, frozen=True, tag="recap"):
    """Ask what has happened since this seat's last own move."""


Pace = Annotated[int, Meta(ge=1, le=7)]
"""The days that a slow room gives for a turn."""


class Configure(Message, frozen=True, tag="configure"):
    """What is left out stays as it is. A nil `clock` turns the clocks off, and a nil `pace` makes it live."""

    options: dict[str, Any] | None = None
    listed: bool | None = None
    spectators: bool | None = None
    clock: ClockSetting | UnsetType | None = UNSET
    pace: Pace | UnsetType | None = UNSET
    rated: bool | None = None


class AddBot(Message, frozen=True, tag="add_bot"):
    level: BotLevel = "normal"


class Remove(Message, frozen=True, tag="remove"):
    seat: Label


class FreeSeat(Message, frozen=True, tag="free_seat"):
    seat: Label


class RemoveSpectator(Message, frozen=True, tag="remove_spectator"):
    name: Name


class Leave(Message, frozen=True, tag="leave"):
    pass


class Claim(Message, frozen=True, tag="claim"):
    seat: Label
    how: Literal["win", "bot"]


class SaveDraft(Message, frozen=True, tag="save_draft"):
    pass


class LoadDraft(Message, frozen=True, tag="load_draft"):
    text: str


ClientMessage = (
    Hello | Act | Resign | Chat | Point | Ping | Takeback | AskHint | Rematch
    | Configure | AddBot | Remove | Leave | Claim | SaveDraft | LoadDraft
    | WithdrawRematch | Rename | AskEarlier | AskRecap | FreeSeat | RemoveSpectator | Retry
)  # fmt: skip


# From the server


class Welcome(Message, frozen=True, tag="welcome"):
    """`name` is a spectator's, if the one in her hello was taken."""

    seat: str | None = None
    name: str | None = None


class Snapshot(Message, frozen=True, tag="snapshot"):
    """`clocks` is each seat's time left at this moment, in milliseconds.

    Each viewer's events are numbered, and `heard` is the number of the last. `chat` has the latest lines of
    chat from before `events`.
    """

    view: dict[str, Any]
    events: list[dict[str, Any]]
    clocks: dict[str, int] | None = None
    heard: int = 0
    chat: list[dict[str, Any]] | None = None


class Patch(Message, frozen=True, tag="patch"):
    patch: dict[str, Any]
    events: list[dict[str, Any]]
    ack: int | None = None


class Error(Message, frozen=True, tag="error"):
    """`prompt` names the refused act, and `id` the refused chat. `facts` fill the text of `code`."""

    code: str
    message: str
    prompt: int | None = None
    id: str | int | None = None
    facts: dict[str, Any] | None = None


class Pong(Message, frozen=True, tag="pong"):
    id: str | int | float


class Hint(Message, frozen=True, tag="hint"):
    prompt: int
    action: dict[str, Any]
    reason: dict[str, Any] | None = None
    """Facts for the text `hint.<kind>`."""


class Draft(Message, frozen=True, tag="draft"):
    text: str


class Earlier(Message, frozen=True, tag="earlier"):
    """A page of events, oldest first, and their `numbers`. `before` asks for the page before it, if any."""

    events: list[dict[str, Any]]
    chat: bool = False
    before: int | None = None
    numbers: list[int] = []


class RecapStep(Struct, frozen=True):
    """One move as the seat saw it: a merge patch on the game's view, and what happened."""

    patch: dict[str, Any]
    events: list[dict[str, Any]]


class Recap(Message, frozen=True, tag="recap"):
    """`game` is the game's view before the first step. `skipped` says that older steps were left out."""

    game: dict[str, Any]
    steps: list[RecapStep]
    skipped: bool = False

    def games(self) -> list[dict[str, Any]]:
        """The game's view before the first step, and after each one."""
        return list(accumulate((step.patch for step in self.steps), merge_patch.apply, initial=self.game))


class Named(Message, frozen=True, tag="named"):
    """A spectator's name, after she has changed it or a player has taken it."""

    name: str


class Audience(Message, frozen=True, tag="audience"):
    """The room's spectators, for a client that asked for them in its hello. `names` has up to 50."""

    count: int
    names: list[str]


class Banner(Message, frozen=True, tag="banner"):
    """The operator's notice to everyone. An empty `text` takes it down."""

    text: str


ServerMessage = (
    Audience | Earlier | Named | Welcome | Snapshot | Patch | Error | Pong | Hint | Draft | Recap | Banner
)

ERROR_CODES = (
    "bad_draft",
    "bad_message",
    "bad_options",
    "bad_origin",
    "bad_pairing_code",
    "members_only",
    "bad_club_key",
    "bad_protocol",
    "bad_request",
    "banned",
    "damaged",
    "game_missing",
    "illegal_action",
    "key_replaced",
    "no_seat",
    "no_spectators",
    "no_such_game",
    "no_such_room",
    "not_a_player",
    "not_allowed",
    "not_found",
    "not_host",
    "not_over",
    "not_reviewable",
    "rate_limited",
    "removed",
    "room_full",
    "server_error",
    "stale_prompt",
    "too_large",
    "unavailable",
    "unknown_key",
)
"""Every code with which this version refuses, on a socket or over HTTP."""

RETRYABLE = frozenset({"unavailable", "rate_limited"})
"""The error codes after which the same message is worth sending again."""
