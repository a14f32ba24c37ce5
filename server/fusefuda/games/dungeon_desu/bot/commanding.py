"""How the bot summons and leads monsters, and keeps the master alive."""

from math import ceil
from typing import Final

from fusefuda.engine import Action
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.tactics import Deed, best_deed, do, go, stands_of
from fusefuda.games.dungeon_desu.bot.worth import fighting_worth
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, first_in, squares_in, walk, within
from fusefuda.games.dungeon_desu.state import MASTER
from fusefuda.games.dungeon_desu.wire import Square, UnitId

_SAFE_ARRIVAL: Final = 3
"""A monster summoned nearer to a hero than this is likely to die before it acts."""
_WAVE: Final = 18
"""The least mana for which a prayer is given up."""
_FIRST_WAVE: Final = 15
"""The same, for a master who has next to no army, is hard pressed or is short of time.

At 10 he summons too early, and wins about 19 points less.
"""
_DOORSTEP: Final = 3
"""A party within this many steps of the entrance has not set out."""
_LOOT: Final = 15.0
"""What a kill gives the party, beyond the mana that the monster earned. It tells against small fry."""
_TASTE: Final = 0.7
"""How far a liking for a monster can outweigh its worth, so that matches differ."""
_FANCY: Final = 0.05
"""How often a monster is picked on a whim alone, so that every kind is met."""
_RISK: Final = 0.12
"""The share of his HP that the master will stake on a blow."""


def at_altar(context: Context) -> Action | None:
    """Summoning gives up a prayer, so it is done seldom and in numbers."""
    state = context.state
    if state.turn == state.turn_limit:
        # A newcomer would never act.
        return context.because("pray_last", {"kind": "pray"}) if state.altar == "open" else None
    wave: float = _WAVE + 6 * (0.5 if context.keen else context.whim("wave", state.turn // 3))
    army = sum(context.book.costs.get(unit.kind, 0) for unit in context.living("master").values())
    if state.turn >= state.turn_limit - 2 or master_is_pressed(context) or army * 2 < _FIRST_WAVE:
        wave = _FIRST_WAVE
    if state.altar == "open" and state.secrets.mana >= wave and _party_lingers(context):
        return context.because("pray_while_idle", {"kind": "pray"})
    if (state.altar == "summoning" or state.secrets.mana >= wave) and (action := summon(context)):
        return action
    why = "pray" if state.secrets.mana < wave else "pray_anyway"
    return (
        context.because(why, {"kind": "pray"}, mana=state.secrets.mana, wave=ceil(wave))
        if state.altar == "open"
        else None
    )


def _party_lingers(context: Context) -> bool:
    """Monsters sent to a rested party at the entrance would only feed it, and the clock runs against it."""
    state, board = context.state, context.survey.board
    if state.cores_destroyed or state.supply.returned_chips or master_is_pressed(context):
        return False
    return not context.survey.sides["heroes"] & ~walk(board.entrance, board.open, _DOORSTEP)


def summon(context: Context) -> Action | None:
    book, mana = context.book, context.state.secrets.mana
    kinds = context.picks("summon", "monster")
    if not kinds:
        return None
    slots = book.monster_cap - len(context.living("master")) + 1

    def appeal(kind: str) -> float:
        if not context.keen and context.whim("fancy", context.state.turn, mana) < _FANCY:
            return context.whim(kind, context.state.turn, mana)
        taste = 1.0 if context.keen else 1 + _TASTE * context.whim(kind, context.state.turn, mana)
        return taste * (fighting_worth(book, kind) - _LOOT) / max(book.costs[kind], mana / slots)

    squares = area_of(context.picks("summon", "at"))
    sheltered = squares & ~context.survey.near_heroes(_SAFE_ARRIVAL)
    at = first_in(context.nearest(sheltered or squares, context.survey.sides["heroes"]))
    return context.because(
        "summon", {"kind": "summon", "monster": max(kinds, key=appeal), "at": at}, mana=mana
    )


def monsters_in_order(context: Context) -> list[UnitId]:
    """One that has moved acts first; the master goes last."""
    ready = {name: unit for name, unit in context.living("master").items() if not unit.acted}
    return sorted(ready, key=lambda name: (not ready[name].moved, name == MASTER))


def lead_monster(context: Context, name: UnitId) -> Action | None:
    unit, heroes = context.state.units[name], context.survey.sides["heroes"]
    here, stands = BIT[unit.at], stands_of(context, name)
    if name == MASTER and stands != here:
        return _lead_master(context, stands)
    deed = best_deed(context, name, stands)
    if deed and deed.stands != stands:
        return _work_towards(context, name, deed)
    if stands == here:
        return do(context, deed) if deed else None
    return context.because("close_in", go(name, context.nearest(stands & ~here, heroes, unit.moves)))


def _work_towards(context: Context, name: UnitId, deed: Deed) -> Action:
    here = BIT[context.state.units[name].at]
    if deed.stands == here:
        return do(context, deed)
    stand = context.farthest(deed.stands & ~here, context.survey.sides["heroes"])
    return context.because(f"line_up_{deed.action['kind']}", go(name, stand))


def master_is_pressed(context: Context) -> bool:
    master = context.state.units[MASTER]
    return (within(master.at, 3) & context.survey.sides["heroes"]).bit_count() >= 2


def _lead_master(context: Context, stands: Area) -> Action | None:
    """He strikes only from where the party can do little back, and otherwise keeps his distance."""
    master, heroes = context.state.units[MASTER], context.survey.sides["heroes"]
    here, threats = BIT[master.at], _threats(context, stands)
    bearable = max(_RISK * master.hp, min(threats.values()))
    safe = area_of(at for at, threat in threats.items() if threat <= bearable)
    if deed := best_deed(context, MASTER, safe):
        return _work_towards(context, MASTER, deed)
    if safe == here:
        return None
    return context.because("keep_away", go(MASTER, context.farthest(safe & ~here, heroes)))


def _threats(context: Context, stands: Area) -> dict[Square, float]:
    """The damage to expect on each square in the party's next turn."""
    threats = dict.fromkeys(squares_in(stands), 0.0)
    for hero in context.living("heroes").values():
        if "paralysed" not in hero.statuses:
            rings = context.spread(BIT[hero.at], hero.moves)
            for steps, ring in zip(range(8), rings, strict=False):
                for at in squares_in(ring & stands):
                    threats[at] += hero.atk * min((8 - steps) / 6, 1)
    return threats
