"""How the bot leads the heroes: turn up chips, fight what is in the way, and go for a weak master."""

from typing import Final

from fusefuda.engine import Action
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.tactics import best_deed, do, go, stands_of
from fusefuda.games.dungeon_desu.bot.worth import harm_worth
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, first_in, squares_in, within
from fusefuda.games.dungeon_desu.state import CORES, MASTER
from fusefuda.games.dungeon_desu.wire import Square, UnitId

_CHIPS_A_TURN: Final = 2.0
"""About what a party turns up, which tells whether it is behind the clock."""
_DEPTH_BIAS: Final = 1.8
"""How much likelier a chip is to be a core for each step that it lies deeper."""
_USUAL_TRAP: Final = 45
_WORTH_A_DETOUR: Final = 14.0


def heroes_in_order(context: Context) -> list[UnitId]:
    """One who is on the move goes on first; then the healthiest."""
    own = {
        name: unit
        for name, unit in context.living("heroes").items()
        if context.state.commanders[name] == context.seat
    }
    ready = [name for name, unit in own.items() if not unit.acted]
    return sorted(ready, key=lambda name: (not own[name].moved, not own[name].steps, -own[name].hp))


def lead_hero(context: Context, name: UnitId, goal: Area | None = None) -> Action | None:
    """The unit's next action, or None when it is done. A `goal` takes the place of exploring."""
    unit, chips = context.state.units[name], context.survey.chips
    here, stands = BIT[unit.at], stands_of(context, name)
    deed = best_deed(context, name, stands & ~chips)
    worth = deed.worth if deed else 0.0
    purpose = "explore"
    if goal is None:
        appetite = chip_appetite(context, name)
        if stands & chips and appetite > worth:
            step = go(name, context.nearest(stands & chips, here, unit.moves))
            left = CORES - context.state.cores_destroyed
            return context.because("turn_up", step, cores=left, chips=chips.bit_count())
        goal = _where_needed(context, name, appetite)
        if goal:
            purpose = "aid" if appetite > 0 else "regroup"
    if deed and (worth >= _WORTH_A_DETOUR or stands == here):
        if deed.stands & here and (unit.moved or deed.stands == here):
            return do(context, deed)
        stand = context.nearest(deed.stands & ~here, goal or goal_of(context, name), unit.moves)
        return context.because(f"line_up_{deed.action['kind']}", go(name, stand))
    if way := stands & ~chips & ~(0 if unit.moved else here):
        aim = goal or goal_of(context, name)
        if not goal and aim == BIT[context.state.units[MASTER].at]:
            purpose = "hunt_master"
        closest = context.nearest(way, aim, unit.moves)
        if not closest & here:
            return context.because(purpose, go(name, closest))
    deed = best_deed(context, name, here)
    return do(context, deed) if deed else None


def _where_needed(context: Context, name: UnitId, appetite: float) -> Area:
    """The foes that beset a failing ally; or, for one too weak to risk a chip, the others. Else nowhere."""
    others = [unit for other, unit in context.living("heroes").items() if other != name]
    foes = 0
    for ally in others:
        if ally.hp * 2 < ally.max_hp or appetite <= 0:
            foes |= within(ally.at, 1) & context.survey.sides["master"]
    if appetite <= 0:
        return foes or area_of(ally.at for ally in others)
    return foes if haste(context) < 1 else 0


def haste(context: Context) -> float:
    """Above 1, the party will not find the last core in time at its usual pace."""
    state = context.state
    cores = CORES - state.cores_destroyed
    to_turn_up = (len(state.chips) + 1) * cores / (cores + 1)
    return to_turn_up / (_CHIPS_A_TURN * (state.turn_limit - state.turn + 1))


def chip_appetite(context: Context, name: UnitId) -> float:
    state = context.state
    traps = context.book.size(state).trap_chips - state.supply.trap_chips - state.supply.returned_chips
    odds = min(max(traps, 0) / len(state.chips), 1) * min(state.supply.hand_count, 1)
    last_core = state.cores_destroyed == CORES - 1
    gain = 38 + 30 * haste(context) + 250 * last_core / len(state.chips)
    appetite = gain - odds * harm_worth(context.book, state.units[name], _USUAL_TRAP) * 0.7
    # Waiting is no use once time is short, or if nobody is fitter to take the risk.
    fittest = state.units[name].hp == max(unit.hp for unit in context.living("heroes").values())
    return max(appetite, 1.0) if fittest or state.turn >= state.turn_limit - 1 else appetite


def core_odds(context: Context) -> dict[Square, float]:
    """The chance that each chip is a core. Masters hide them deep, until a reshuffle undoes that."""
    state, survey = context.state, context.survey
    bias = 1.0 if state.supply.reshuffle_turn else _DEPTH_BIAS
    rings = enumerate(context.spread(survey.board.entrance, "orthogonal"))
    weights = {at: bias**depth for depth, ring in rings for at in squares_in(ring & survey.chips)}
    scale = (CORES - state.cores_destroyed) / sum(weights.values())
    return {at: min(weight * scale, 0.9) for at, weight in weights.items()}


def goal_of(context: Context, name: UnitId, chips: Area = 0) -> Area:
    """Each hero makes for a chip of its own, unless the master is the quicker win."""
    units, chips = context.state.units, chips or context.survey.chips
    if (
        units[MASTER].hp <= sum(unit.atk for unit in context.living("heroes").values())
        or haste(context) > 2.5
    ):
        return BIT[units[MASTER].at]
    for other, unit in context.living("heroes").items():
        if other == name or not chips & (chips - 1):
            break
        chips &= ~BIT[first_in(context.nearest(chips, BIT[unit.at], unit.moves))]
    return chips
