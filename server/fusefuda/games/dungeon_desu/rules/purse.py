"""Gold and mana coming and going."""

from typing import Final, Literal

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Side, Unit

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


def pay_for_moving(book: Rulebook, state: State, unit: Unit) -> int:
    """A unit's first move in a turn earns one gold or one mana, up to its side's cap."""
    cap = book.rules.gold_income_cap if unit.side == "heroes" else book.rules.mana_income_cap
    return int(not unit.moved and state.earned < cap)


def earn_by_moving(play: Play, unit: Unit) -> int:
    """Returns what was earned."""
    state = play.state
    if not pay_for_moving(play.book, state, unit):
        return 0
    play.state = replace(play.state, earned=state.earned + 1)
    if unit.side == "heroes":
        play.put_party(replace(play.state.party, gold=state.party.gold + 1))
    else:
        add_mana(play, 1)
    return 1
