"""Gold and mana coming and going."""

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.wire import Side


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


def earn_by_moving(play: Play, side: Side) -> int:
    """One gold or one mana, up to the side's cap for a turn. Returns what was earned."""
    state, rules = play.state, play.book.rules
    if state.earned >= (rules.gold_income_cap if side == "heroes" else rules.mana_income_cap):
        return 0
    play.state = replace(play.state, earned=state.earned + 1)
    if side == "heroes":
        play.put_party(replace(play.state.party, gold=state.party.gold + 1))
    else:
        add_mana(play, 1)
    return 1
