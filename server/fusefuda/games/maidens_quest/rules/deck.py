"""The deck as a queue: taking from the top, sending to the back, and Rest."""

from collections.abc import Iterable

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.rules.play import Play
from fusefuda.games.maidens_quest.state import Ending, PastEncounter


def take(play: Play, count: int) -> tuple[str, ...]:
    """Up to `count` cards from the top, stopping short of Rest."""
    quest = play.quest
    play.revealed = True
    play.quest = replace(play.quest, ahead=quest.ahead[count:], foreseen=max(0, quest.foreseen - count))
    return quest.ahead[:count]


def send_back(play: Play, cards: Iterable[str]) -> None:
    play.quest = replace(play.quest, behind=(*play.quest.behind, *cards))


def is_above(face: Face, level: int) -> bool:
    return face.challenge is not None and face.challenge.level > level


def stops_the_deck(face: Face, level: int) -> bool:
    """Whether the card is an encounter when it comes to the top."""
    return face.is_maiden or (face.challenge is not None and face.challenge.level <= level)


def put_encounter_away(play: Play) -> None:
    quest, encounter = play.quest, play.encounter
    last, earlier = quest.last, quest.earlier
    if encounter.fan:
        if last and last.number >= play.state.quests[play.seat].encounters:
            earlier = (*earlier, last)
        fan_faces = tuple(quest.faces[card] for card in encounter.fan)
        face = play.counted(encounter.card).name
        last = PastEncounter(encounter, face, fan_faces, quest.encounters, unseen=play.drew)
    play.drew = False
    behind = (*quest.behind, encounter.card, *encounter.fan)
    play.quest = replace(quest, encounter=None, behind=behind, last=last, earlier=earlier)


def forget_unseen(play: Play) -> None:
    """Her next choice shows that she has caught up."""
    if (last := play.quest.last) and last.unseen:
        play.quest = replace(play.quest, last=replace(last, unseen=False), earlier=())


def rest(play: Play) -> None:
    """Resolve Rest. An encounter that is still under way stays out of the shuffle, with its fan."""
    if play.quest.passes == play.tower.last_pass:
        end_quest(play, play.tower.ending)
        return
    level = play.level
    _shuffle(play)
    play.quest = replace(play.quest, passes=play.quest.passes + 1, called=False)
    play.tell(
        wire.Rested(
            play.seat,
            level=play.level,
            passes=play.quest.passes,
            variant="climbed" if play.level > level else None,
        )
    )


def end_quest(play: Play, ending: Ending) -> None:
    if play.quest.encounter is not None:
        put_encounter_away(play)
    if play.state.mode == "coop":
        # A player whose quest is over may still lend cards, and does so from her whole deck.
        _shuffle(play)
    play.quest = replace(play.quest, ending=ending)
    play.revealed = True
    play.tell(wire.Ended(play.seat, variant=ending))


def _shuffle(play: Play) -> None:
    encounter = play.quest.encounter
    held = (encounter.card, *encounter.fan) if encounter else ()
    ahead = tuple(play.dice.shuffled([card for card in play.quest.faces if card not in held]))
    play.quest = replace(play.quest, ahead=ahead, behind=(), foreseen=0, buried=(), skipped=())
