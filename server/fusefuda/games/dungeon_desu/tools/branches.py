"""One match played with many plans. Each branches off the normal bot's match where it first departs from it.

This costs a fraction of a simulation for each plan. It has no referee and the bots hear no events, so it
serves to rank plans, and their figures come from a simulation.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fusefuda.engine import Action, Dice, Sight, Table
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.setup.options import SEATS, DungeonOptions
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.tools.habits import Plan, departs, keep


class _Moment(NamedTuple):
    state: State
    draws: int
    sight: Sight
    action: Action
    after: State


def ends_of(game: DungeonDesu, side: str, plans: Sequence[Plan], key: bytes) -> Iterator[State]:
    """How each plan ends the match whose dice have this key."""
    dice = Dice(key)
    start = game.setup(Table(SEATS[:2], DungeonOptions(master=SEATS[0])), dice).state
    trunk = list(_play(game, side, (), start, dice))
    own = [moment for moment in trunk if moment.state.sides[moment.sight.seat] == side]
    for plan in plans:
        fork = next((each for each in own if departs(plan, game.book, each.sight, each.action)), None)
        *_, last = _play(game, side, plan, fork.state, Dice(key, fork.draws)) if fork else trunk
        yield last.after


def _play(game: DungeonDesu, side: str, plan: Plan, state: State, dice: Dice) -> Iterator[_Moment]:
    while not state.ending:
        seat, prompt = next(iter(game.prompts(state).items()))
        sight, draws = Sight(seat, game.view(state, seat), prompt, []), dice.draws
        action = keep(plan if state.sides[seat] == side else (), game, sight, dice)
        after = game.apply(state, seat, action, dice).state
        yield _Moment(state, draws, sight, action, after)
        state = after
