"""What each level of bot plays. The same sight and dice give the same action."""

from collections.abc import Callable
from typing import Any, Final

import msgspec

from fusefuda.bots import judgement
from fusefuda.engine import Action, AnyGame, Dice, Sight

LEVELS: Final = ("random", "easy", "normal", "hard")

HARD_STEPS: Final = 600
"""How often a hard bot may call `apply` for one decision. A time limit would not be reproducible."""

EASY_SLIPS_ONE_IN: Final = 4


def decide(game: AnyGame, sight: Sight, level: str, dice: Dice) -> Action:
    """Always returns a legal action: if the game's bot fails, a random one."""
    return decide_or_fall_back(game, sight, level, dice)[0]


def decide_or_fall_back(
    game: AnyGame, sight: Sight, level: str, dice: Dice, on_error: Callable[[Exception], object] | None = None
) -> tuple[Action, str | None]:
    """The action, and what went wrong if it is a fallback.

    The cause holds nothing of the sight. The exception may, and only `on_error` is given it.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}. The levels are: {', '.join(LEVELS)}.")
    try:
        action = sight.prompt.offered(_judge(game, sight, level, dice))
    except Exception as error:
        if on_error:
            on_error(error)
        return sight.prompt.random_action(dice), f"raised {type(error).__name__}"
    if action is None:
        return sight.prompt.random_action(dice), "chose an action that was not offered"
    return action, None


Advice = tuple[Action, dict[str, Any] | None]
"""An action, and the facts of its reason if the game gives one."""


def advise_or_fall_back(game: AnyGame, sight: Sight, dice: Dice) -> tuple[Advice | None, str | None]:
    """A hint, or else what went wrong."""
    try:
        wish, reason = judgement.advise_with_reason(game, sight, dice)
        if (action := sight.prompt.offered(wish)) is None:
            return None, "chose an action that was not offered"
        return (action, msgspec.to_builtins(dict(reason)) if reason else None), None
    except Exception as error:
        return None, f"raised {type(error).__name__}"


def _judge(game: AnyGame, sight: Sight, level: str, dice: Dice) -> Action:
    if level == "random" or (level == "easy" and dice.below(EASY_SLIPS_ONE_IN) == 0):
        return sight.prompt.random_action(dice)
    if level == "hard":
        return judgement.ponder(game, sight, dice, HARD_STEPS)
    return judgement.advise(game, sight, dice)
