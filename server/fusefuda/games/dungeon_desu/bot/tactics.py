"""What a unit could do this turn, from which squares, and what it would be worth."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from fusefuda.engine import Action
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.worth import MANA, effect_worth, harm_worth, status_cost
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.rules.altar import has_room_for_monster
from fusefuda.games.dungeon_desu.rules.attacks import attack_damage
from fusefuda.games.dungeon_desu.rules.statuses import can_attack, can_use
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, first_in, one_step, within
from fusefuda.games.dungeon_desu.wire import Unit, UnitId

_REMAKING: Final = 14.0
"""What it costs to make a broken card again."""


class Deed(Struct, frozen=True):
    """An attack or a skill, with the squares on which the unit can stand to do it."""

    worth: float
    stands: Area
    action: Action


def stands_of(context: Context, name: UnitId) -> Area:
    """Where the unit is, and where it can go."""
    return BIT[context.state.units[name].at] | area_of(context.picks(f"move:{name}", "to"))


def best_deed(context: Context, name: UnitId, stands: Area) -> Deed | None:
    here = BIT[context.state.units[name].at]
    return max(
        deeds(context, name, stands), key=lambda deed: deed.worth + bool(deed.stands & here), default=None
    )


def deeds(context: Context, name: UnitId, stands: Area) -> list[Deed]:
    """Every attack and skill that is worth something."""
    unit = context.state.units[name]
    if not can_attack(unit):
        return []
    found = list(_attacks(context, name, unit, stands))
    for skill, effect in context.book.loadout(unit.kind, unit.cards).actives.items():
        if can_use(unit, skill, effect):
            found += _skill_uses(
                context, name, effect, stands, {"kind": "skill", "unit": name, "skill": skill}
            )
    return [deed for deed in found if deed.worth > 0]


def do(context: Context, deed: Deed) -> Action:
    return context.because(f"best_{deed.action['kind']}", deed.action)


def go(name: UnitId, squares: Area) -> Action:
    return {"kind": "move", "unit": name, "to": first_in(squares)}


def _attacks(context: Context, name: UnitId, unit: Unit, stands: Area) -> Iterator[Deed]:
    book, survey, traits = context.book, context.survey, context.book.traits(unit)
    for foe in survey.units_in(one_step(stands, unit.moves, survey.board.open) & survey.foes_of(unit.side)):
        target = context.state.units[foe]
        damage = attack_damage(survey, unit, traits, target)
        worth = harm_worth(book, target, damage) * (1.2 if traits.double_on_odd else 1)
        if damage < target.hp:
            worth -= harm_worth(book, unit, book.traits(target).thorns) / 2
            if traits.poisons and "poisoned" not in (*target.statuses, *book.traits(target).immune):
                worth += status_cost(book, target, "poisoned", 0)
        area = one_step(BIT[target.at], unit.moves, survey.board.open) & stands
        yield Deed(worth, area, {"kind": "attack", "unit": name, "target": foe})


def _skill_uses(
    context: Context, name: UnitId, effect: Effect, stands: Area, action: Action
) -> Iterator[Deed]:
    book, survey, units = context.book, context.survey, context.state.units
    unit, reluctance = units[name], 2.0 * effect.rest + _REMAKING * effect.breaks_card
    if effect.effect == "spawn" and effect.aim == "self" and has_room_for_monster(book, context.state):
        yield Deed(MANA * book.costs[effect.monster], stands, action)
    elif effect.aim == "sheet":
        for sheet in context.picks(f"skill:{name}:{action['skill']}", "sheet"):
            foes = survey.units_in(survey.board.sheets[sheet - 1] & survey.foes_of(unit.side))
            worth = sum(effect_worth(book, unit, effect, units[foe]) for foe in foes)
            yield Deed(worth - reluctance, BIT[unit.at] & stands, {**action, "sheet": sheet})
    elif effect.aim in ("reach", "foe", "ally"):
        for target, area, worth in _targets(context, name, effect, stands):
            yield Deed(worth - reluctance, area, {**action, "target": target})
    elif effect.aim in ("foes", "allies", "everyone"):
        zones = {stands: -reluctance}
        for _, area, worth in _targets(context, name, effect, stands):
            inside = {zone & area: total + worth for zone, total in zones.items()}
            zones = {zone & ~area: total for zone, total in zones.items()} | inside
            zones.pop(0, None)
        yield from (Deed(total, zone, action) for zone, total in zones.items())


def _targets(
    context: Context, name: UnitId, effect: Effect, stands: Area
) -> Iterator[tuple[UnitId, Area, float]]:
    """Each unit that the effect could touch, the stands from which it would, and the worth of that."""
    unit, friendly = context.state.units[name], effect.aim in ("ally", "allies")
    for other, target in context.state.units.items():
        if not target.hp or (
            other == name if effect.aim == "everyone" else (target.side == unit.side) != friendly
        ):
            continue
        if effect.aim == "reach":
            area = one_step(BIT[target.at], unit.moves, context.survey.board.open) & stands
        else:
            area = within(target.at, effect.range) & stands if effect.range and other != name else stands
        if area and (worth := effect_worth(context.book, unit, effect, target)):
            yield other, area, worth
