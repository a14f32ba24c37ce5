"""Looking at the next cards, and placing them one at a time."""

from fusefuda.engine import private
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play, QuestReader
from fusefuda.games.maidens_quest.state import Foresight


def foresee(play: Play) -> None:
    seen = play.quest.ahead[:FAN_SIZE]
    if seen:
        play.revealed = True
        play.change_quest(foreseen=len(seen))
        play.change_encounter(foresight=Foresight(placed=0, left=len(seen)))
        play.tell("foresaw", count=len(seen))
        play.events.append(private([play.seat], "foreseen", seat=play.seat, cards=list(seen)))


def unplaced(reader: QuestReader) -> tuple[str, ...]:
    foresight = reader.encounter.foresight
    assert foresight is not None
    return reader.quest.ahead[foresight.placed : foresight.placed + foresight.left]


def keep(play: Play, card: str) -> None:
    foresight = play.encounter.foresight
    assert foresight is not None
    others = [each for each in play.quest.ahead if each != card]
    play.change_quest(ahead=(*others[: foresight.placed], card, *others[foresight.placed :]))
    _placed(play, "keep", foresight.placed + 1, foresight.left - 1)


def bury(play: Play, card: str) -> None:
    quest, foresight = play.quest, play.encounter.foresight
    assert foresight is not None
    play.change_quest(
        ahead=tuple(each for each in quest.ahead if each != card),
        behind=(*quest.behind, card),
        buried=(*quest.buried, card),
        foreseen=quest.foreseen - 1,
    )
    _placed(play, "bury", foresight.placed, foresight.left - 1)


def keep_all(play: Play) -> None:
    _placed(play, "keep", 0, 0)


def _placed(play: Play, how: str, placed: int, left: int) -> None:
    play.change_encounter(foresight=Foresight(placed, left) if left else None)
    play.tell("placed", left=left, variant=how)
