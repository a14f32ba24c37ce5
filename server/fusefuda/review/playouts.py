"""Plays on from a position, by the game's judgement or else at random, to see each seat's chance there."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from fusefuda.bots import decide, judgement, sight_of
from fusefuda.engine import AnyGame, Dice, Event, Seat

Chances = Mapping[Seat, float]

_LONGEST: Final = 2_000
"""A play-out that takes more decisions than this is won by nobody."""


def known_chances(game: AnyGame, state: Any, seats: Sequence[Seat]) -> Chances | None:
    """The result, or else the game's own estimate if it has one."""
    if outcome := game.outcome(state):
        return {seat: float(seat in outcome.winners) for seat in seats}
    return game.estimate_win_chances(state)


def play_out(
    game: AnyGame, state: Any, seats: Sequence[Seat], seed: str, stretch: str | None = None
) -> tuple[Chances, int]:
    """The chances at the end of the match, or of the first seat's `stretch`, and the decisions spent."""
    rules, bots = Dice.seeded(f"{seed}/rules"), Dice.seeded(f"{seed}/bots")
    events: list[Event] = []
    # A search at each move of each play-out would take hours.
    at_random = judgement.searches(game)
    for decisions in range(_LONGEST):
        paused = stretch is not None and game.name_review_stretch(state, seats[0]) != stretch
        if (paused or game.outcome(state)) and (chances := known_chances(game, state, seats)):
            return chances, decisions
        prompts = game.prompts(state)
        seat = seats[0] if stretch is not None and seats[0] in prompts else bots.choice(list(prompts))
        if at_random:
            action = prompts[seat].random_action(bots)
        else:
            action = decide(game, sight_of(game, state, seat, prompts[seat], events), "normal", bots)
        step = game.apply(state, seat, action, rules)
        state = step.state
        events += step.events
    return dict.fromkeys(seats, 0.0), _LONGEST


def chances_at(game: AnyGame, state: Any, seats: Sequence[Seat], playouts: int) -> Chances:
    """Every position gets the same dice, so that neighbours on the graph differ less by accident."""
    if chances := known_chances(game, state, seats):
        return chances
    results = [play_out(game, state, seats, f"graph/{number}")[0] for number in range(playouts)]
    return {seat: sum(each[seat] for each in results) / playouts for seat in seats}
