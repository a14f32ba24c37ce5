"""The plain attack, and the passive skills that it triggers."""

from fusefuda.engine import Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Passive
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.damage import after_guard, hurt
from fusefuda.games.dungeon_desu.rules.movement import displace, survey_of, switch_to_unit
from fusefuda.games.dungeon_desu.rules.purse import lose_gold
from fusefuda.games.dungeon_desu.rules.statuses import can_attack, inflict
from fusefuda.games.dungeon_desu.squares import BIT, PLACE, Area, one_step, shifted, within
from fusefuda.games.dungeon_desu.state import Blow, present_name
from fusefuda.games.dungeon_desu.wire import Square, Unit, UnitId


def reach(survey: Survey, unit: Unit) -> Area:
    """A unit attacks the squares that it could step to."""
    return one_step(BIT[unit.at], unit.moves, survey.board.open)


def attack_damage(survey: Survey, unit: Unit, traits: Passive, target: Unit, times: int = 1) -> int:
    """Armour reduces an attack, but never below 1. It does not reduce skills and traps."""
    power = unit.atk + gang_bonus(survey, unit, traits, target)
    return after_guard(target, max(power * times - target.armour, min(power, 1)))


def gang_bonus(survey: Survey, unit: Unit, traits: Passive, target: Unit) -> int:
    if not traits.gang:
        return 0
    mates = within(target.at, 1) & survey.sides[unit.side] & ~(BIT[unit.at] | BIT[target.at])
    return traits.gang * mates.bit_count()


def attack(play: Play, seat: Seat, action: wire.Attack) -> None:
    switch_to_unit(play, action.unit)
    play.tell(wire.Attacked(unit=action.unit, target=action.target))
    _strike(play, action.unit, action.target)


def strike_drunkenly(play: Play, name: UnitId) -> None:
    """A drunk unit that has not attacked by the end of the turn hits whoever is in reach."""
    unit = play.living(name)
    if unit and "drunk" in unit.statuses and can_attack(unit):
        survey = Survey(play.state)
        play.put_unit(name, replace(play.state.units[name], acted=True, steps=0))
        if targets := survey.units_in(reach(survey, unit)):
            target = play.dice.choice(targets)
            play.tell(wire.Attacked(unit=name, target=target, variant="drunk"))
            _strike(play, name, target)


def roll_for_double(play: Play, name: UnitId) -> int:
    """What the unit's damage is multiplied by. Only the likes of the Demon Sword roll."""
    if not play.book.traits(play.state.units[name]).double_on_odd:
        return 1
    dice = play.toss()
    times = 2 if dice[0] % 2 else 1
    play.tell(wire.PowerRolled(unit=name, dice=dice, times=times))
    return times


def _strike(play: Play, name: UnitId, target_name: UnitId) -> None:
    unit, target = play.state.units[name], play.state.units[target_name]
    traits, survey = play.book.traits(unit), survey_of(play.book, play.state)
    play.put_unit(name, replace(play.state.units[name], acted=True, steps=0))
    times = roll_for_double(play, name)
    damage = attack_damage(survey, unit, traits, target, times)
    hurt(play, target_name, damage, Blow("unit", present_name(play.state, name)), killer=name)
    if traits.steals and unit.side != target.side == "heroes":
        lose_gold(play, traits.steals)
    if play.living(target_name):
        if traits.poisons:
            inflict(play, target_name, "poisoned", play.book.rules.poison_turns)
        if thorns := play.book.traits(target).thorns:
            hurt(play, name, after_guard(unit, thorns), Blow("unit", present_name(play.state, target_name)))
    if traits.knockback and play.living(target_name):
        _knock_back(play, target_name, unit.at)


def _knock_back(play: Play, name: UnitId, source: Square) -> None:
    at, survey = play.state.units[name].at, Survey(play.state)
    (x, y), (source_x, source_y) = PLACE[at], PLACE[source]
    to = shifted(at, x - source_x, y - source_y)
    if to and BIT[to] & survey.vacant() & one_step(BIT[at], "all", survey.board.open):
        displace(play, name, to)
