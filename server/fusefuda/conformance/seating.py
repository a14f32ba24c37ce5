"""Quick match and the choice of a side work as the game declares them."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any, Final

import msgspec

from fusefuda.conformance.trial import Coverage, Fault, Trial
from fusefuda.engine import AnyGame, Dice, Game, Refusal, Seat, Table
from fusefuda.engine.seating import offered_sides, quick_match_trouble

MATCHES: Final = 8
MAX_ACTIONS: Final = 2000


def check_seating(game: AnyGame) -> None:
    trouble = quick_match_trouble(game)
    # A game that says nothing of quick match, and cannot seat two, is simply not offered there.
    if trouble and game.quick_options and game.quick_options is not Game.quick_options:
        raise Fault(
            "quick match",
            f"`quick_options` {dict(game.quick_options)} cannot work: {trouble}. "
            "Mend them, or set them to None for a game without quick match",
        )
    if game.sides and not offered_sides(game):
        raise Fault("sides", "there are `sides` to choose, but no `assign_sides` to honour the choice")
    for side in game.sides:
        _check_wishes(game, {}, {"p1": side}, may_refuse=not trouble)
        for seat in () if trouble else ("p1", "p2"):
            _check_wishes(game, game.quick_options or {}, {seat: side})
    for first, second in () if trouble else permutations(game.sides, 2):
        _check_wishes(game, game.quick_options or {}, {"p1": first, "p2": second})


def _check_wishes(
    game: AnyGame, chosen: Mapping[str, Any], wishes: dict[Seat, str], *, may_refuse: bool = False
) -> None:
    try:
        options = game.assign_sides(msgspec.convert(chosen, game.options_type), wishes)
        game.check_options(options)
    except Exception as error:
        if may_refuse and isinstance(error, Refusal | ValueError):
            return
        raise Fault("sides", f"`assign_sides` for {wishes} fails: {error!r}") from error
    table = Table(tuple(f"p{number}" for number in range(1, options.players + 1)), options)
    for number in range(MATCHES):
        trial = Trial(game, table, bytes([number]), Dice.seeded(number), Coverage())
        position = trial.referee.start(table)
        for _ in range(MAX_ACTIONS):
            sides = {seat: game.side(position.match.state, seat) for seat in wishes}
            if all(sides.values()) or not position.prompts:
                break
            position = trial.referee.play(position, trial.random_move(position))
        if sides != wishes:
            raise Fault("sides", f"after `assign_sides` for {wishes}, `side` gives {sides}")
