"""Whose judgement a bot uses: the game's own where it has one, or else the general search, or else chance."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Final

from fusefuda.bots.search import search
from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.library import gives

NORMAL_SEARCH_STEPS: Final = 2_000
SEARCH_STEPS_FOR_ONE: Final = 15
"""The general search plays whole matches blindly, so it gets this many steps for each one of `ponder`."""


def searches(game: AnyGame) -> bool:
    """Whether the normal bot is the general search."""
    return gives(type(game), "imagine") and not gives(type(game), "advise")


def advise(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    return search(game, sight, dice, NORMAL_SEARCH_STEPS)[0] if searches(game) else game.advise(sight, dice)


def advise_with_reason(game: AnyGame, sight: Sight, dice: Dice) -> tuple[Action, Mapping[str, Any] | None]:
    if searches(game) and not gives(type(game), "advise_with_reason"):
        return search(game, sight, dice, NORMAL_SEARCH_STEPS)
    return game.advise_with_reason(sight, dice)


def ponder(game: AnyGame, sight: Sight, dice: Dice, steps: int) -> Action:
    if gives(type(game), "ponder") or not gives(type(game), "imagine"):
        return game.ponder(sight, dice, steps)
    if searches(game):
        return search(game, sight, dice, steps * SEARCH_STEPS_FOR_ONE)[0]
    # A game with its own judgement may have written `imagine` for only some of its prompts.
    with suppress(Exception):
        return search(game, sight, dice, steps * SEARCH_STEPS_FOR_ONE, partial(_offered_advice, game))[0]
    return game.advise(sight, dice)


def _offered_advice(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    if (action := sight.prompt.offered(game.advise(sight, dice))) is None:
        raise ValueError("`advise` chose an action that was not offered.")
    return action
