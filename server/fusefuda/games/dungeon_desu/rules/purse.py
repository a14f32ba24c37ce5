"""Gold and mana coming and going."""

from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.state import Side


def gain_gold(play: Play, gold: int) -> None:
    if gold:
        play.change_party(gold=play.state.party.gold + gold)
        play.tell("gold_gained", gold=gold)


def lose_gold(play: Play, gold: int) -> None:
    if lost := min(gold, play.state.party.gold):
        play.change_party(gold=play.state.party.gold - lost)
        play.tell("gold_lost", gold=lost)


def add_mana(play: Play, change: int) -> None:
    """Tells nobody, as the master's mana is secret."""
    play.change_secrets(mana=play.state.secrets.mana + change)


def earn_by_moving(play: Play, side: Side) -> int:
    """One gold or one mana, up to the side's cap for a turn. Returns what was earned."""
    state, rules = play.state, play.book.rules
    if state.earned >= (rules.gold_income_cap if side == "heroes" else rules.mana_income_cap):
        return 0
    play.change(earned=state.earned + 1)
    if side == "heroes":
        play.change_party(gold=state.party.gold + 1)
    else:
        add_mana(play, 1)
    return 1
