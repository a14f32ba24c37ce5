"""The first choice of the master's turn: pray or summon."""

from itertools import count

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.purse import add_mana
from fusefuda.games.dungeon_desu.squares import Area, squares_in, within
from fusefuda.games.dungeon_desu.state import PARTY, State
from fusefuda.games.dungeon_desu.wire import Square, UnitId


def summoning_area(book: Rulebook, survey: Survey) -> Area:
    """On or beside a portal, unless a hero on or beside it has closed it."""
    area = 0
    for portal in squares_in(survey.board.portals):
        around = within(portal, 1)
        if not (book.house.close_portals and around & survey.sides["heroes"]):
            area |= around
    return area & survey.vacant()


def has_room_for_monster(book: Rulebook, state: State) -> bool:
    return len(state.units) - len(PARTY) - 1 < book.monster_cap


def altar_choices(book: Rulebook, state: State, survey: Survey) -> Choices:
    choices: Choices = {}
    if state.altar == "open":
        choices["pray"] = Choice({"kind": "pray"}, about=wire.About(mana=book.rules.prayer_mana))
    if state.altar != "closed" and has_room_for_monster(book, state):
        monsters = [kind for kind, cost in book.costs.items() if cost <= state.secrets.mana]
        if monsters and (squares := squares_in(summoning_area(book, survey))):
            choices["summon"] = Choice({"kind": "summon"}, {"monster": monsters, "at": squares})
    return choices


def pray(play: Play, seat: Seat, action: wire.Pray) -> None:
    play.state = replace(play.state, altar="closed")
    add_mana(play, play.book.rules.prayer_mana)
    play.tell(wire.Prayed(mana=play.book.rules.prayer_mana))


def summon(play: Play, seat: Seat, action: wire.Summon) -> None:
    play.state = replace(play.state, altar="summoning")
    add_mana(play, -play.book.costs[action.monster])
    play.tell(wire.ManaPaid(mana=play.book.costs[action.monster]))
    bring_monster(play, action.monster, action.at)


def bring_monster(play: Play, kind: str, at: Square) -> None:
    """A new monster cannot act in the turn of its arrival."""
    name = next(name for number in count(1) if (name := UnitId(f"{kind}#{number}")) not in play.state.units)
    play.put_unit(name, play.book.new_unit(kind, "master", at))
    play.put_unit(name, replace(play.state.units[name], acted=play.state.phase == "master"))
    play.tell(wire.Summoned(unit=name, monster=kind, at=at))
