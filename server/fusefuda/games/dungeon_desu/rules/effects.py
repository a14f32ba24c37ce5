"""What each kind of effect does. Skills, items, goods, traps and core events all use them."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, TypedDict

from msgspec import Struct

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.aiming import units_hit
from fusefuda.games.dungeon_desu.rules.altar import bring_monster, has_room_for_monster
from fusefuda.games.dungeon_desu.rules.attacks import roll_for_double
from fusefuda.games.dungeon_desu.rules.chests import roll_chest
from fusefuda.games.dungeon_desu.rules.damage import after_guard, heal, hurt, revive
from fusefuda.games.dungeon_desu.rules.equipment import break_equipment
from fusefuda.games.dungeon_desu.rules.movement import displace
from fusefuda.games.dungeon_desu.rules.purse import add_mana, lose_gold
from fusefuda.games.dungeon_desu.rules.statuses import cure, inflict
from fusefuda.games.dungeon_desu.squares import BIT
from fusefuda.games.dungeon_desu.state import HERO, NOWHERE, Blow, present_name
from fusefuda.games.dungeon_desu.wire import Square, UnitId


class Cast(Struct, frozen=True):
    """One use of an effect. The master is the user of goods, traps and core events."""

    effect: Effect
    user: UnitId
    targets: Sequence[UnitId]
    at: Square = NOWHERE
    trap: bool = False
    skill: bool = False


class Picked(TypedDict, total=False):
    target: UnitId
    at: Square
    sheet: int
    variant: Literal["target", "at", "sheet"]


def picked(aim: wire.Aimed) -> Picked:
    """What an action aimed at, as the facts of its event."""
    if aim.target:
        return Picked(target=aim.target, variant="target")
    if aim.at:
        return Picked(at=aim.at, variant="at")
    return Picked(sheet=aim.sheet, variant="sheet") if aim.sheet else {}


def use_effect(play: Play, user: UnitId, effect: Effect, aim: wire.Aimed) -> None:
    targets = units_hit(play.state, user, effect, aim)
    carry_out(play, Cast(effect, user, targets, aim.at or NOWHERE, skill=isinstance(aim, wire.UseSkill)))


def carry_out(play: Play, cast: Cast) -> None:
    _EFFECTS[cast.effect.effect](play, cast)


def _harm(play: Play, cast: Cast) -> None:
    effect, dealt = cast.effect, 0
    power = _power(play, cast)
    if cast.skill and play.book.rules.skills_are_attacks:
        power *= roll_for_double(play, cast.user)
    blow = Blow("trap") if cast.trap else Blow("unit", present_name(play.state, cast.user))
    for name in cast.targets:
        if target := play.living(name):
            spared = min(play.book.traits(target).trap_guard, 100) * power // 100 if cast.trap else 0
            dealt += hurt(play, name, after_guard(target, power - spared), blow, cast.user)
            if effect.breaks:
                break_equipment(play, name)
    _status(play, cast)
    heal(play, cast.user, dealt * effect.drain // 100)


def _power(play: Play, cast: Cast) -> int:
    effect, units = cast.effect, play.state.units
    amount = effect.amount if units[HERO].hp else effect.amount_if_hero_dead or effect.amount
    if effect.dice:
        dice = play.roll(effect.dice)
        play.tell(wire.PowerRolled(unit=cast.user, dice=dice, times=amount))
        amount *= sum(dice)
    return amount + units[cast.user].atk * effect.atk_percent // 100


def _status(play: Play, cast: Cast) -> None:
    if status := cast.effect.status:
        for name in cast.targets:
            inflict(play, name, status, cast.effect.turns)


def _heal(play: Play, cast: Cast) -> None:
    for name in cast.targets:
        if unit := play.living(name):
            heal(play, name, unit.max_hp if cast.effect.full else cast.effect.amount)
            for status in cast.effect.cures:
                cure(play, name, status)
        else:
            revive(play, name)


def _haste(play: Play, cast: Cast) -> None:
    for name in cast.targets:
        if not (unit := play.state.units[name]).acted:
            play.put_unit(name, replace(play.state.units[name], steps=unit.steps + cast.effect.amount))
            play.tell(wire.Hastened(unit=name, steps=cast.effect.amount))


def _leap(play: Play, cast: Cast) -> None:
    displace(play, cast.user, cast.at)


def _recall(play: Play, cast: Cast) -> None:
    for name in cast.targets:
        survey = Survey(play.state)
        entrance = survey.board.entrance
        if BIT[play.state.units[name].at] != entrance and (to := survey.nearest_vacant(entrance)):
            displace(play, name, to)
    _heal(play, cast)


def _smash(play: Play, cast: Cast) -> None:
    dungeon = play.state.dungeon
    assert dungeon is not None
    play.state = replace(
        play.state,
        dungeon=replace(dungeon, blocks=tuple(block for block in dungeon.blocks if block != cast.at)),
    )
    play.tell(wire.BlockBroken(at=cast.at))


def _spawn(play: Play, cast: Cast) -> None:
    origin = BIT[cast.at or play.state.units[cast.user].at]
    for _ in range(max(cast.effect.amount, 1)):
        if not has_room_for_monster(play.book, play.state) or not (
            at := Survey(play.state).nearest_vacant(origin)
        ):
            return
        bring_monster(play, cast.effect.monster, at)


def _chest(play: Play, cast: Cast) -> None:
    play.ask(roll_chest(play, cast.user, cast.effect.dice))


def _mana(play: Play, cast: Cast) -> None:
    add_mana(play, cast.effect.amount)
    play.tell(wire.ManaGained(mana=cast.effect.amount))


def _steal(play: Play, cast: Cast) -> None:
    lose_gold(play, cast.effect.amount)


_EFFECTS: Final[dict[str, Callable[[Play, Cast], None]]] = {
    "harm": _harm,
    "status": _status,
    "heal": _heal,
    "haste": _haste,
    "leap": _leap,
    "recall": _recall,
    "smash": _smash,
    "spawn": _spawn,
    "chest": _chest,
    "mana": _mana,
    "steal": _steal,
}
