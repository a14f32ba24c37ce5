"""Poison, hold, paralysis, drink and the two boons: how they begin, what they bar and how they end."""

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.wire import Status, Unit, UnitId


def can_move(unit: Unit) -> bool:
    return unit.steps > 0 and "held" not in unit.statuses and "paralysed" not in unit.statuses


def can_attack(unit: Unit) -> bool:
    return not unit.acted and "paralysed" not in unit.statuses


def can_use(unit: Unit, skill: str, effect: Effect) -> bool:
    if not can_attack(unit) or "held" in unit.statuses or skill in unit.resting:
        return False
    return effect.while_drunk or "drunk" not in unit.statuses


def is_berserk(play: Play, unit: Unit) -> bool:
    return play.book.pack.units[unit.kind].berserk


def refit(play: Play, name: UnitId, unit: Unit) -> None:
    """Keep a unit whose kind, cards or statuses have changed, with the numbers that follow from them."""
    fitted = play.book.refitted(unit)
    play.put_unit(name, fitted)
    if fitted.hp < unit.hp:
        play.tell(wire.HpCapped(unit=name, amount=unit.hp - fitted.hp, hp=fitted.hp))


def take_job(play: Play, name: UnitId, job: str) -> None:
    """The job's own immunities end what they guard against, so the Battle Priest is sober."""
    play.tell(wire.JobChanged(unit=name, job=job))
    refit(play, name, replace(play.state.units[name], kind=job))
    for status in play.book.loadout(job, ()).traits.immune:
        cure(play, name, status)


def inflict(play: Play, name: UnitId, status: Status, turns: int) -> None:
    """`turns` are the victim's next ones. A second dose does not extend the first."""
    unit, state = play.living(name), play.state
    if unit is None or status in unit.statuses:
        return
    if status in play.book.traits(unit).immune:
        play.tell(wire.StatusResisted(unit=name, status=status))
        return
    if status == "poisoned":
        turns = play.book.rules.poison_turns
    # The heroes go second, so a status from the master's turn counts the present turn as its first.
    still_to_go = state.phase == "master" and unit.side == "heroes"
    last_turn = 0 if status == "drunk" else max(state.turn, state.turn + turns - still_to_go)
    play.tell(wire.StatusGained(unit=name, status=status))
    refit(play, name, replace(play.state.units[name], statuses={**unit.statuses, status: last_turn}))
    if status == "drunk":
        for kind, job in play.book.jobs.items():
            if job.berserk and job.promotes == unit.kind:
                take_job(play, name, kind)


def cure(play: Play, name: UnitId, status: Status) -> None:
    unit = play.state.units[name]
    if status not in unit.statuses:
        return
    play.tell(wire.StatusEnded(unit=name, status=status))
    refit(
        play,
        name,
        replace(
            play.state.units[name],
            statuses={each: last for each, last in unit.statuses.items() if each != status},
        ),
    )
    if status == "drunk" and is_berserk(play, unit):
        take_job(play, name, play.book.jobs[unit.kind].promotes)


def wear_off(play: Play, name: UnitId) -> None:
    """At the end of the unit's side's turn."""
    unit = play.state.units[name]
    for status, last_turn in unit.statuses.items():
        if status != "drunk":
            if last_turn <= play.state.turn:
                cure(play, name, status)
        elif not is_berserk(play, unit):
            dice = play.toss()
            play.tell(wire.SoberRolled(unit=name, dice=dice))
            if dice[0] % 2 == 0:
                cure(play, name, status)
