"""The review of a finished match. docs/review.md says how it is worked out.

A `step` is a place in the replay's `steps`: step 0 is the set-up, and step n is the position after move n.
"""

from typing import Any, Literal

from msgspec import Struct

from fusefuda_protocol.views import ChoiceView


class ReviewedAction(Struct, frozen=True):
    """`choice` is the one that offered `action`, with only the picked value left in each `pick` field."""

    action: dict[str, Any]
    choice: ChoiceView


class ReviewedPrompt(Struct, frozen=True):
    key: str
    about: dict[str, Any]


class ReviewMistake(Struct, frozen=True):
    """The move of `step`, which was chosen in the position of the step before.

    `better` is the hard bot's answer. `played` lost `cost` of the seat's chance, give or take `noise`.
    """

    step: int
    prompt: ReviewedPrompt
    played: ReviewedAction
    better: ReviewedAction
    cost: float
    noise: float


class ReviewSwing(Struct, frozen=True):
    """A step that moved somebody's chance far. `seat` made its move, and `change` is for each seat."""

    step: int
    seat: str
    cause: Literal["luck", "choice"]
    change: dict[str, float]


class Review(Struct, frozen=True):
    game: str
    names: dict[str, str]
    sides: dict[str, str]
    """Empty in a game without sides."""
    chances: dict[str, list[float]]
    """Each seat's chance to be among the winners, from 0 to 1, at each step."""
    mistakes: dict[str, list[ReviewMistake]]
    """At most three for each seat, the costliest first."""
    swings: list[ReviewSwing]
    final: dict[str, Any]
    """The `game` part of the last view, with every secret shown."""
    account: list[dict[str, Any]]
    """The facts of one text `account.<kind>` each, from the game's catalogue."""
