"""The JSON bodies of the routes under /api/events. What people call an event is a tournament in code."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from fusefuda_protocol.bodies import Body
from fusefuda_protocol.messages import ClockSetting, Label, Name, Pace, Secret

MAX_TOURNAMENT_NAME: Final = 60
MAX_PLAYERS: Final = 512
MAX_ROUND_ROBIN_PLAYERS: Final = 32
MAX_ROUNDS: Final = 40

TournamentSystem = Literal["swiss", "round_robin"]
TournamentPhase = Literal["open", "playing", "between", "over"]
"""`open` is before the first round, and `between` after a round in which every table has its result."""
TableResult = Literal["first", "second", "draw", "first_by_forfeit", "second_by_forfeit", "neither"]
"""Who won. With `neither`, nobody came, and nobody scores."""
EntrantStatus = Literal["in", "withdrawn", "removed"]
RoundNumber = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class NewTournament(Body, frozen=True):
    """`key` is the organiser's profile. Without `rounds`, a Swiss has 4, and a round robin all that it needs.

    `no_show_after` is in seconds. Without it, a table waits for five minutes, or for `pace` days.
    """

    key: Secret
    name: Annotated[str, Meta(max_length=MAX_TOURNAMENT_NAME)]
    game: Label
    options: dict[str, Any] | None = None
    system: TournamentSystem = "swiss"
    rounds: RoundNumber | None = None
    clock: ClockSetting | None = None
    pace: Pace | None = None
    rated: bool = False
    no_show_after: Annotated[int, Meta(ge=1, le=7 * 24 * 3600)] | None = None


class FollowTournament(Body, frozen=True):
    """`version` is the one that the client has. `round` asks for the tables of an earlier round."""

    key: Secret | None = None
    version: int | None = None
    round: RoundNumber | None = None


class JoinTournament(Body, frozen=True):
    key: Secret
    name: Name


class StartRound(Body, frozen=True):
    """`round` is the one to start, so that asking twice starts one."""

    key: Secret
    round: RoundNumber


class RemoveEntrant(Body, frozen=True):
    key: Secret
    player: int


class CorrectResult(Body, frozen=True):
    key: Secret
    round: RoundNumber
    table: int
    result: TableResult


class TournamentStanding(Body, frozen=True):
    """`player` is her number in this event. `buchholz` and then `sonneborn_berger` break ties."""

    rank: int
    player: int
    name: str
    status: EntrantStatus
    points: float
    buchholz: float
    sonneborn_berger: float
    wins: int
    draws: int
    losses: int
    byes: int


class TournamentTable(Body, frozen=True):
    """`first` plays in seat p1 and `second` in p2. `code` is absent while the rooms are being made."""

    table: int
    first: int
    second: int
    code: str | None = None
    result: TableResult | None = None
    corrected: bool = False


class TournamentRound(Body, frozen=True):
    """Whoever is not ready at her table by `no_show_at`, in Unix milliseconds, loses."""

    number: int
    tables: list[TournamentTable]
    byes: list[int]
    no_show_at: int | None = None


class TournamentView(Body, frozen=True):
    """`round` counts the rounds that have started. `shown` is the latest of them, or the one asked for.

    `sides` has the side of each table's first and second player, if the game has sides.
    """

    code: str
    name: str
    game: str
    options: dict[str, Any]
    sides: list[str]
    system: TournamentSystem
    rated: bool
    no_show_after: int
    phase: TournamentPhase
    round: int
    rounds: int
    standings: list[TournamentStanding]
    shown: TournamentRound | None = None
    clock: ClockSetting | None = None
    pace: int | None = None


class TournamentPlace(Body, frozen=True):
    """What a profile is in an event. `room` is the code of her table, for as long as it has no result."""

    organiser: bool = False
    player: int | None = None
    status: EntrantStatus | None = None
    room: str | None = None
    seat: str | None = None


class TournamentAnswer(Body, frozen=True):
    """`event` is left out if the client has this `version`."""

    version: int
    you: TournamentPlace
    event: TournamentView | None = None


class TournamentSummary(Body, frozen=True):
    code: str
    name: str
    game: str
    phase: TournamentPhase
    round: int
    rounds: int
    players: int
    you: TournamentPlace


class ProfileTournaments(Body, frozen=True):
    """Unfinished events first, and then the newest."""

    events: list[TournamentSummary]
