"""The start and the end of each side's turn, and all that happens by itself after an action."""

from collections.abc import Collection

from fusefuda.engine import Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.attacks import strike_drunkenly
from fusefuda.games.dungeon_desu.rules.damage import heal, hurt, take_breathers
from fusefuda.games.dungeon_desu.rules.endings import end_match, judge_match
from fusefuda.games.dungeon_desu.rules.jobs import awaken_legend
from fusefuda.games.dungeon_desu.rules.loot import advance_loot
from fusefuda.games.dungeon_desu.rules.market import show_hand_count
from fusefuda.games.dungeon_desu.rules.prompts import asked, can_only_end
from fusefuda.games.dungeon_desu.rules.statuses import wear_off
from fusefuda.games.dungeon_desu.rules.traps import open_trap
from fusefuda.games.dungeon_desu.state import Blow, State, seats_of
from fusefuda.games.dungeon_desu.wire import Side, UnitId


def finish(play: Play, seat: Seat, action: wire.Ready | wire.EndTurn) -> None:
    """A hero player has deployed, or ends the turn."""
    play.state = replace(play.state, finished=tuple(sorted((*play.state.finished, seat))))


def end_master_turn(play: Play, seat: Seat, action: wire.EndTurn) -> None:
    show_hand_count(play)
    play.put_secrets(replace(play.state.secrets, swapped=False))
    play.put_supply(replace(play.state.supply, laid=()))
    for name in _units(play.state, "master"):
        strike_drunkenly(play, name)
    if not judge_match(play):
        _close_turn(play, "master")
        begin_turn(play, "heroes")


def bystanders(state: State, actor: Seat) -> list[Seat]:
    """The hero players who may be answering their own question while this action is carried out."""
    if state.phase != "heroes":
        return []
    trap = open_trap(state)
    mover = state.commanders[trap.unit] if trap else actor
    return [seat for seat in state.commanders.values() if seat != mover]


def advance_to_next_choice(play: Play, undisturbed: Collection[Seat]) -> None:
    """Go on until somebody has a real choice to make, or the match is over.

    Nothing is decided for the `undisturbed` seats: their own answer may be on its way, and would be refused.
    """
    if play.state.phase == "deploy" and not asked(play.book, play.state):
        begin_turn(play, "master")
    while play.state.phase in ("master", "heroes") and not judge_match(play):
        awaken_legend(play)
        if play.state.phase == "master":
            return
        if play.state.pending:
            if not advance_loot(play, undisturbed):
                return
        elif not (seats := asked(play.book, play.state)):
            _end_heroes_turn(play)
        elif idle := [seat for seat in seats if seat not in undisturbed and _is_idle(play, seat)]:
            finish(play, idle[0], wire.EndTurn())
        else:
            return


def begin_turn(play: Play, side: Side) -> None:
    turn = play.state.turn + (side == "master")
    play.state = replace(
        play.state,
        phase=side,
        turn=turn,
        altar="open" if side == "master" else "closed",
        earned=0,
        paid_from={},
        finished=(),
    )
    play.tell(wire.TurnBegan(turn=turn, side=side))
    for name in _units(play.state, side):
        if unit := play.living(name):
            if "poisoned" in unit.statuses:
                hurt(play, name, play.book.rules.poison_damage, Blow("poison"))
            if regen := play.book.traits(unit).regen:
                heal(play, name, regen)
    if side == "heroes":
        take_breathers(play)
    _roll_moves(play, side)


def _roll_moves(play: Play, side: Side) -> None:
    units, rolls = dict(play.state.units), {}
    for name in _units(play.state, side):
        unit = units[name]
        if unit.resting:
            unit = replace(
                unit, resting={skill: turn for skill, turn in unit.resting.items() if turn > play.state.turn}
            )
        if unit.hp:
            rolls[name] = roll = play.dice.roll()
            unit = replace(unit, roll=roll, steps=max(roll + play.book.traits(unit).steps, 1))
        units[name] = unit
    play.state = replace(play.state, units=units)
    if rolls:
        play.tell(wire.Rolled(units=tuple(rolls), dice=tuple(rolls.values())))


def _is_idle(play: Play, seat: Seat) -> bool:
    """All of the heroes' choices are public, so ending the turn for them leaks no secret."""
    state = play.state
    for name, commander in state.commanders.items():
        if commander == seat and (unit := state.units[name]).hp and unit.steps and not unit.statuses:
            return False
    return can_only_end(play.book, state, seat)


def _end_heroes_turn(play: Play) -> None:
    for name in _units(play.state, "heroes"):
        strike_drunkenly(play, name)
        if judge_match(play):
            return
    # A drunken blow that kills brings loot, and the turn ends after that.
    if play.state.pending:
        return
    _close_turn(play, "heroes")
    play.put_party(replace(play.state.party, purchases=0))
    if play.state.turn < play.state.turn_limit:
        begin_turn(play, "master")
    else:
        end_match(play, "time_up", seats_of(play.state, "master"))


def _close_turn(play: Play, side: Side) -> None:
    names = _units(play.state, side)
    for name in names:
        if play.state.units[name].statuses:
            wear_off(play, name)
    units = play.state.units
    play.state = replace(
        play.state,
        units=units
        | {name: replace(units[name], roll=0, steps=0, moved=False, acted=False) for name in names},
    )


def _units(state: State, side: Side) -> list[UnitId]:
    return [name for name, unit in state.units.items() if unit.side == side]
