"""Looking at the next cards, and placing them one at a time."""

from typing import Literal

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play, QuestReader
from fusefuda.games.maidens_quest.state import Foresight


def foresee(play: Play) -> None:
    seen = play.quest.ahead[:FAN_SIZE]
    if seen:
        play.revealed = True
        play.quest = replace(play.quest, foreseen=len(seen))
        play.encounter = replace(play.encounter, foresight=Foresight(placed=0, left=len(seen)))
        play.tell(wire.Foresaw(play.seat, count=len(seen)))
        play.tell(wire.Foreseen(play.seat, cards=list(seen)), to=[play.seat])


def unplaced(reader: QuestReader) -> tuple[str, ...]:
    foresight = reader.encounter.foresight
    assert foresight is not None
    return reader.quest.ahead[foresight.placed : foresight.placed + foresight.left]


def keep(play: Play, card: str) -> None:
    foresight = play.encounter.foresight
    assert foresight is not None
    others = [each for each in play.quest.ahead if each != card]
    play.quest = replace(play.quest, ahead=(*others[: foresight.placed], card, *others[foresight.placed :]))
    _placed(play, "keep", foresight.placed + 1, foresight.left - 1)


def bury(play: Play, card: str) -> None:
    quest, foresight = play.quest, play.encounter.foresight
    assert foresight is not None
    play.quest = replace(
        play.quest,
        ahead=tuple(each for each in quest.ahead if each != card),
        behind=(*quest.behind, card),
        buried=(*quest.buried, card),
        foreseen=quest.foreseen - 1,
    )
    _placed(play, "bury", foresight.placed, foresight.left - 1)


def keep_all(play: Play) -> None:
    _placed(play, "keep", 0, 0)


def _placed(play: Play, how: Literal["keep", "bury"], placed: int, left: int) -> None:
    play.encounter = replace(play.encounter, foresight=Foresight(placed, left) if left else None)
    play.tell(wire.Placed(play.seat, left=left, variant=how))
