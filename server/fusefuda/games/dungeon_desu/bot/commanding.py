"""How the bot summons and leads monsters, and keeps the master alive."""

import math
from typing import Final

from fusefuda.engine import Action
from fusefuda.games.dungeon_desu.bot.seen import Seen
from fusefuda.games.dungeon_desu.bot.tactics import best_deed, go, stands_of
from fusefuda.games.dungeon_desu.bot.worth import fighting_worth
from fusefuda.games.dungeon_desu.squares import BIT, area_of, first_in, within
from fusefuda.games.dungeon_desu.state import MASTER, UnitId

_SAFE_ARRIVAL: Final = 3
"""A monster summoned nearer to a hero than this is likely to die before it acts."""


def at_altar(seen: Seen) -> Action | None:
    """Summoning gives up a prayer, so it is done seldom and in numbers."""
    state = seen.state
    wave: float = 13 if seen.keen else 9 + 12 * seen.whim("wave", state.turn // 3)
    if state.turn >= state.turn_limit - 2 or master_is_pressed(seen):
        wave = 8
    if (state.altar == "summoning" or state.secrets.mana >= wave) and (action := summon(seen)):
        return action
    return {"kind": "pray"} if state.altar == "open" else None


def summon(seen: Seen) -> Action | None:
    book, mana = seen.book, seen.state.secrets.mana
    kinds = seen.picks("summon", "monster")
    if not kinds:
        return None
    slots = book.rules.monster_cap - len(seen.living("master")) + 1

    def appeal(kind: str) -> float:
        if seen.keen:
            return fighting_worth(book.pack.units[kind]) / math.sqrt(max(book.costs[kind], mana / slots))
        return seen.whim(kind, seen.state.turn, mana) * math.pow(book.costs[kind] / mana, 0.15)

    squares = area_of(seen.picks("summon", "at"))
    sheltered = squares & ~seen.survey.near_heroes(_SAFE_ARRIVAL)
    at = first_in(seen.nearest(sheltered or squares, seen.survey.sides["heroes"]))
    return {"kind": "summon", "monster": max(kinds, key=appeal), "at": at}


def monsters_in_order(seen: Seen) -> list[UnitId]:
    """One that has moved acts first; the master goes last."""
    ready = {name: unit for name, unit in seen.living("master").items() if not unit.acted}
    return sorted(ready, key=lambda name: (not ready[name].moved, name == MASTER))


def lead_monster(seen: Seen, name: UnitId) -> Action | None:
    unit, heroes = seen.state.units[name], seen.survey.sides["heroes"]
    here, stands = BIT[unit.at], stands_of(seen, name)
    if name == MASTER and stands != here and not _dares(seen):
        return go(name, seen.farthest(stands & ~here, heroes))
    deed = best_deed(seen, name, stands)
    if deed and deed.stands != stands:
        return deed.action if deed.stands == here else go(name, seen.farthest(deed.stands & ~here, heroes))
    if stands == here:
        return deed.action if deed else None
    if name == MASTER:
        return go(name, seen.nearest(stands & ~here, seen.known_cores() or here))
    return go(name, seen.nearest(stands & ~here, heroes, unit.moves))


def master_is_pressed(seen: Seen) -> bool:
    master = seen.state.units[MASTER]
    return (within(master.at, 3) & seen.survey.sides["heroes"]).bit_count() >= 2


def _dares(seen: Seen) -> bool:
    master = seen.state.units[MASTER]
    threat = sum(hero.atk for hero in seen.living("heroes").values() if within(master.at, 6) & BIT[hero.at])
    return master.hp > 20 + threat
