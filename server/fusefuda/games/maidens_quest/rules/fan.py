"""Cards entering and leaving the fan."""

from collections.abc import Sequence
from typing import Literal

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.rules.deck import is_above, send_back, take
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader


def draw(play: Play, count: int) -> None:
    """Add `count` cards to the fan. If Rest comes first, the encounter breaks off.

    Whatever leaves the fan goes behind Rest, so no card can enter twice.
    """
    replaces = play.encounter.stance != "flight"
    level = play.level
    entering: list[str] = []
    above: list[str] = []
    for card in play.quest.ahead:
        if len(entering) == count:
            break
        (above if replaces and is_above(play.counted(card), level) else entering).append(card)
    take(play, len(entering) + len(above))
    if above:
        send_back(play, above)
        play.tell(wire.SentBack(play.seat, cards=above, variant="level"))
    if entering:
        play.drew = True
        play.encounter = replace(play.encounter, fan=(*play.encounter.fan, *entering))
        play.tell(wire.Drew(play.seat, cards=entering))
    if len(entering) < count:
        break_off(play)


def break_off(play: Play) -> None:
    play.encounter = replace(play.encounter, result="broken_off", closed=True, call=None)
    play.tell(wire.Decided(play.seat, card=play.encounter.card, variant="broken_off"))


def exchange(play: Play, cards: Sequence[str], reason: Literal["grey", "evade"]) -> None:
    """Send fan cards to the back, and draw as many."""
    play.encounter = replace(
        play.encounter, fan=tuple(card for card in play.encounter.fan if card not in cards)
    )
    send_back(play, cards)
    play.tell(wire.SentBack(play.seat, cards=list(cards), variant=reason))
    draw(play, len(cards))


def replaceable(reader: QuestReader) -> list[str]:
    kept = reader.encounter.kept
    return [face.card for face in reader.fan() if face.grey and face.card not in kept]


def in_force(reader: QuestReader) -> Sequence[Face]:
    """The faces whose corner icons resolve, in a fight or in the maiden's own encounter."""
    if reader.encounter.stance == "maiden":
        return [
            reader.face(reader.encounter.card),
            *(face for face in reader.fan() if face.challenge is None),
        ]
    return reader.fan()
