"""Losing HP, regaining it, and dying."""

from typing import Final, Literal

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.statuses import is_berserk, refit
from fusefuda.games.dungeon_desu.squares import Area, within
from fusefuda.games.dungeon_desu.state import MASTER, NOWHERE, PARTY, Blow, present_name
from fusefuda.games.dungeon_desu.wire import Kill, Unit, UnitId

BREATHING_ROOM: Final = 1
"""A foe this near to a hero denies her a breather."""


def after_guard(unit: Unit, amount: int) -> int:
    return (amount + 1) // 2 if "guarded" in unit.statuses else amount


def hurt(play: Play, name: UnitId, amount: int, blow: Blow, killer: UnitId | None = None) -> int:
    """Returns the HP lost. Only a monster that falls to a hero named as `killer` leaves loot."""
    unit = play.living(name)
    if unit is None or amount <= 0:
        return 0
    hp = max(unit.hp - amount, 0)
    endures = not hp and not unit.endured and (undying := play.book.traits(unit).undying) > 0
    if endures:
        hp = min(undying, unit.hp)
    play.put_unit(name, replace(play.state.units[name], hp=hp, endured=unit.endured or endures))
    cause = blow.how if blow.how == "poison" else None
    play.tell(wire.Damaged(unit=name, at=unit.at, amount=amount, hp=hp, variant=cause))
    if endures:
        play.tell(wire.Endured(unit=name))
    elif not hp:
        if name == MASTER or (unit.side == "heroes" and play.living(MASTER)):
            play.blow = replace(blow, victim=unit.kind)
        _die(play, name, unit, killer)
    return unit.hp - hp


def heal(play: Play, name: UnitId, amount: int, cause: Literal["breather"] | None = None) -> None:
    unit = play.living(name)
    if unit and (gain := min(amount, unit.max_hp - unit.hp)) > 0:
        play.put_unit(name, replace(play.state.units[name], hp=unit.hp + gain))
        play.tell(wire.Healed(unit=name, at=unit.at, amount=gain, hp=unit.hp + gain, variant=cause))


def take_breathers(play: Play) -> None:
    if amount := play.book.rules.breather_hp:
        foes = Survey(play.state).sides["master"]
        for name in PARTY:
            unit = play.living(name)
            if unit and "poisoned" not in unit.statuses and not is_pressed(unit, foes):
                heal(play, name, amount, "breather")


def is_pressed(unit: Unit, foes: Area) -> bool:
    return bool(within(unit.at, BREATHING_ROOM) & foes)


def revive(play: Play, name: UnitId) -> None:
    """At full HP beside the living, and done for this turn."""
    survey = Survey(play.state)
    if at := survey.nearest_vacant(survey.sides["heroes"]):
        play.put_unit(
            name, replace(play.state.units[name], at=at, hp=play.state.units[name].max_hp, acted=True)
        )
        play.tell(wire.Revived(unit=name, at=at, hp=play.state.units[name].hp, variant="hp"))


def _die(play: Play, name: UnitId, unit: Unit, killer: UnitId | None) -> None:
    play.tell(wire.Died(unit=name, at=unit.at))
    if unit.side == "heroes" or name == MASTER:
        # A berserk job lasts only while its unit is drunk, so that status outlives the unit.
        refit(
            play,
            name,
            replace(
                play.state.units[name],
                at=NOWHERE,
                steps=0,
                statuses={"drunk": 0} if is_berserk(play, unit) else {},
            ),
        )
    else:
        play.state = replace(
            play.state, units={each: other for each, other in play.state.units.items() if each != name}
        )
        if killer in play.state.commanders:
            play.ask(Kill(killer, unit.kind))
    if burst := play.book.traits(unit).burst:
        survey = Survey(play.state)
        for foe in survey.units_in(within(unit.at, 1) & survey.foes_of(unit.side)):
            if victim := play.living(foe):
                hurt(play, foe, after_guard(victim, burst), Blow("unit", present_name(play.state, name)))
