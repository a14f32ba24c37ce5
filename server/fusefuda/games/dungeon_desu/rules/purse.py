"""Gold and mana coming and going."""

from typing import Final, Literal

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Side, Unit, UnitId

COINS: Final[dict[Side, Literal["gold", "mana"]]] = {"heroes": "gold", "master": "mana"}


def gain_gold(play: Play, gold: int) -> None:
    if gold:
        play.put_party(replace(play.state.party, gold=play.state.party.gold + gold))
        play.tell(wire.GoldGained(gold=gold))


def lose_gold(play: Play, gold: int) -> None:
    if lost := min(gold, play.state.party.gold):
        play.put_party(replace(play.state.party, gold=play.state.party.gold - lost))
        play.tell(wire.GoldLost(gold=lost))


def add_mana(play: Play, change: int) -> None:
    """Tells nobody, as the master's mana is secret."""
    play.put_secrets(replace(play.state.secrets, mana=play.state.secrets.mana + change))


def pay_for_moving(book: Rulebook, state: State, name: UnitId) -> int:
    """A unit's move earns one gold or one mana once in a turn, up to any cap for its side."""
    unit = state.units[name]
    cap = book.rules.gold_income_cap if unit.side == "heroes" else book.rules.mana_income_cap
    done = name in state.paid_from if _may_walk_back(book, unit) else unit.moved
    return int(not done and (state.earned < cap or not book.house.cap_income))


def _may_walk_back(book: Rulebook, unit: Unit) -> bool:
    """A monster moves in one stretch, so it always ends on a new square."""
    return book.rules.pay_new_squares_only and unit.side == "heroes"


def give_pay_back(play: Play, name: UnitId) -> None:
    state = play.state
    others = {each: at for each, at in state.paid_from.items() if each != name}
    play.state = replace(state, earned=state.earned - 1, paid_from=others)
    lose_gold(play, 1)


def earn_by_moving(play: Play, name: UnitId) -> int:
    """Returns what was earned."""
    state, unit = play.state, play.state.units[name]
    if not pay_for_moving(play.book, state, name):
        return 0
    if _may_walk_back(play.book, unit):
        play.state = replace(state, paid_from={**state.paid_from, name: unit.at})
    play.state = replace(play.state, earned=state.earned + 1)
    if unit.side == "heroes":
        play.put_party(replace(play.state.party, gold=state.party.gold + 1))
    else:
        add_mana(play, 1)
    return 1
