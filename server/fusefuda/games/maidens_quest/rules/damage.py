"""Damage: shields cancel it, the fan's hearts pay it, and then the deck's."""

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.rules.deck import end_quest, send_back, take
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.rules.tally import shields_left
from fusefuda.games.maidens_quest.rules.turning import downgrade


def suffer(play: Play, damage: int) -> None:
    encounter, blocked = play.encounter, min(damage, shields_left(play))
    play.encounter = replace(
        encounter,
        damage=damage - blocked,
        paid=(),
        shields_used=encounter.shields_used + blocked,
        hurt=encounter.hurt + damage - blocked,
    )
    play.tell(
        wire.Hurt(
            play.seat,
            damage=damage - blocked,
            blocked=blocked,
            variant=None if not blocked else "blocked" if blocked == damage else "shielded",
        )
    )


def payers(reader: QuestReader) -> list[str]:
    """The fan cards whose hearts may pay now."""
    cards, faces, encounter = reader.cards, reader.quest.faces, reader.encounter
    return [card for card in encounter.fan if cards[card][faces[card]].hearts and card not in encounter.paid]


def pay(play: Play, card: str) -> None:
    play.encounter = replace(play.encounter, paid=(*play.encounter.paid, card))
    _absorb(play, card)


def pay_unasked(play: Play) -> bool:
    """Go on paying, unless the player has a choice of hearts. Returns whether it did."""
    cards = payers(play)
    hearts = [play.face(card).hearts for card in cards]
    if not cards:
        _search_for_hearts(play)
    elif sum(hearts) - min(hearts) < play.encounter.damage:
        pay(play, cards[0])
    else:
        return False
    return True


def _search_for_hearts(play: Play) -> None:
    """One lap of the deck at most. If damage is left after it, the fan may pay again."""
    if not play.hearts:
        end_quest(play, "out_of_health")
        return
    ahead, behind = play.quest.ahead, play.quest.behind
    count, owed, found = 0, play.encounter.damage, []
    for card in (*ahead, *behind):
        if owed <= 0:
            break
        count += 1
        if hearts := play.face(card).hearts:
            owed -= hearts
            found.append(card)
    send_back(play, take(play, count))
    if count > len(ahead) or owed > 0:
        _search_past_rest(play, count - len(ahead))
    play.tell(wire.Searched(play.seat, count=count))
    play.encounter = replace(play.encounter, paid=())
    for card in found:
        _absorb(play, card)


def _search_past_rest(play: Play, count: int) -> None:
    quest = play.quest
    seen = quest.behind[:count]
    buried = tuple(card for card in quest.buried if card not in seen)
    play.quest = replace(play.quest, behind=quest.behind[count:] + seen, buried=buried)
    play.encounter = replace(play.encounter, rest_aside=True)


def _absorb(play: Play, card: str) -> None:
    play.encounter = replace(play.encounter, damage=max(0, play.encounter.damage - play.face(card).hearts))
    downgrade(play, card, "damage")
