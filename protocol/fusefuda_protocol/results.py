"""The bodies of the routes for a profile's results and the leaderboards."""

from typing import Literal

from fusefuda_protocol.bodies import Body
from fusefuda_protocol.messages import Label, Name, Secret

Verdict = Literal["win", "draw", "loss"]


class PastMatch(Body, frozen=True):
    """`at` is in Unix milliseconds. The room of `code` may have expired. `others` names the other people.

    A rated match has the `rating` that it led to, and its `change`.
    """

    code: str
    game: str
    at: int
    result: Verdict
    others: list[str]
    bots: int = 0
    side: str | None = None
    rating: int | None = None
    change: int | None = None


class Tally(Body, frozen=True):
    """`side` is absent in a game without sides."""

    wins: int
    draws: int
    losses: int
    side: str | None = None


class GameResults(Body, frozen=True):
    """`rating` comes with the first rated match. `listed_as` is her name on the leaderboard, if any."""

    game: str
    sides: list[Tally]
    rated_matches: int
    rating: int | None = None
    provisional: bool = False
    listed_as: str | None = None


class Results(Body, frozen=True):
    """The newest match is first."""

    games: list[GameResults]
    matches: list[PastMatch]


class LeaderboardChoice(Body, frozen=True):
    """With a `name` she is listed under it. Without one she is taken off."""

    key: Secret
    game: Label
    name: Name | None = None


class LeaderboardRow(Body, frozen=True):
    rank: int
    name: str
    rating: int
    matches: int
    provisional: bool = False


class Leaderboard(Body, frozen=True):
    game: str
    rows: list[LeaderboardRow]
