"""Where a unit can go, and by which way."""

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Passive
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.purse import COINS, earn_by_moving, give_pay_back
from fusefuda.games.dungeon_desu.squares import Area, routes_through, squares_along, waves_from
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Square, Unit, UnitId


@keep_latest
def survey_of(book: Rulebook, state: State) -> Survey:
    """One for a prompt, its forecast and the rehearsals that start from there."""
    return Survey(state)


def reachable(survey: Survey, unit: Unit, traits: Passive) -> Area:
    """A hero's move halts on a chip. A monster passes over chips and cannot stop on one."""
    ends = survey.board.open & ~survey.occupied if unit.side == "heroes" else survey.vacant()
    return sum(waves_of(survey, unit, traits)) & ends


def routes(survey: Survey, unit: Unit, traits: Passive) -> dict[Square, str]:
    """A shortest way to every square that the unit can get to or pass, as keypad digits."""
    halts = survey.chips if unit.side == "heroes" else 0
    return routes_through(waves_of(survey, unit, traits), unit.moves, _ground(survey, traits), halts)


def path_to(survey: Survey, unit: Unit, traits: Passive, to: Square) -> list[Square]:
    """The squares of the route to a reachable square, both ends included."""
    return squares_along(unit.at, routes(survey, unit, traits)[to])


def _ground(survey: Survey, traits: Passive) -> Area:
    return survey.board.floor if traits.flying else survey.board.open


def waves_of(survey: Survey, unit: Unit, traits: Passive) -> tuple[Area, ...]:
    """The squares first reached after no step, one step, two steps and so on."""
    barred = 0 if traits.flying or traits.slippery else survey.foes_of(unit.side)
    halts = survey.chips if unit.side == "heroes" else 0
    return waves_from(unit.at, unit.steps, unit.moves, _ground(survey, traits), barred, halts)


def switch_to_unit(play: Play, name: UnitId) -> None:
    """Using a monster ends the summoning. Using a hero ends the move of that player's previous hero."""
    state = play.state
    if name not in state.commanders:
        if state.altar != "closed":
            play.state = replace(play.state, altar="closed")
        return
    for other in left_behind(state, name):
        play.put_unit(other, replace(play.state.units[other], steps=0))


def left_behind(state: State, name: UnitId) -> list[UnitId]:
    """The heroes who lose the rest of their move when their player uses this one."""
    return [
        other
        for other, commander in state.commanders.items()
        if (unit := state.units[other]).moved and unit.steps
        if other != name and commander == state.commanders[name]
    ]


def walk_to(play: Play, name: UnitId, to: Square) -> None:
    switch_to_unit(play, name)
    unit = play.state.units[name]
    path = path_to(survey_of(play.book, play.state), unit, play.book.traits(unit), to)
    steps = unit.steps - (len(path) - 1) if unit.side == "heroes" else 0
    if to == play.state.paid_from.get(name):
        play.tell(wire.Moved(unit=name, path=tuple(path), to=to, earned=0, variant="back"))
        give_pay_back(play, name)
    else:
        earned = earn_by_moving(play, name)
        coin = COINS[unit.side] if earned else None
        play.tell(wire.Moved(unit=name, path=tuple(path), to=to, earned=earned, variant=coin))
    if not unit.moved:
        steps += sum(_roll_gear(play, name, card) for card in unit.cards)
    play.put_unit(name, replace(play.state.units[name], at=to, steps=steps, moved=True))


def displace(play: Play, name: UnitId, to: Square) -> None:
    play.tell(wire.Displaced(unit=name, origin=play.state.units[name].at, to=to))
    play.put_unit(name, replace(play.state.units[name], at=to))


def _roll_gear(play: Play, name: UnitId, card: str) -> int:
    """The steps that Fur Armour or the Scarf adds to a move."""
    passive = play.book.cards[card].passive
    if passive is None or not (passive.step_on_even or passive.move_on_odd):
        return 0
    dice = play.toss()
    steps = int(passive.step_on_even and dice[0] % 2 == 0)
    if passive.move_on_odd and dice[0] % 2:
        dice += play.roll(1)
        steps = dice[1]
    play.tell(wire.GearRolled(unit=name, card=card, dice=dice, steps=steps))
    return steps
