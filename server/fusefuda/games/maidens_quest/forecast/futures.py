"""Running the rules to the end of an encounter, along every way in which its price can be paid."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Final

from fusefuda.engine import Dice, replace
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.rules import actions, damage, deck, encounters, offers
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.state import Encounter

_MOST_BRANCHES: Final = 400
"""Bounds the work that a pack with outlandish cards can cause."""
_ANY_KEY: Final = b"forecast"


class TooManyFutures(Exception):
    pass


def copy_of(reader: QuestReader) -> Play:
    """A quest to run the rules on, with dice that tell nothing of the match's."""
    return Play(reader.cards, reader.state, reader.seat, Dice(_ANY_KEY))


def rehearsal(reader: QuestReader) -> Play:
    """A copy whose hidden cards lie harshest first, so that nothing done with it can tell their order."""
    play = copy_of(reader)
    level = play.level
    faces = sorted(
        map(play.face, hidden(play)), key=lambda face: (deck.is_above(face, level), _kindness(face))
    )
    lay_first(play, [face.card for face in faces])
    return play


def _kindness(face: Face) -> tuple[int, int, int, int, int, str]:
    options, harm = bool(face.optional or face.grey), face.damage + len(face.downgrades)
    return options, -harm, face.shields, bool(face.down), len(face.basics) + face.wild, face.card


def fork(play: Play) -> Play:
    other = Play(play.cards, play.state, play.seat, play.dice)
    other.quest, other.events = play.quest, play.events.copy()
    return other


def hidden(reader: QuestReader) -> tuple[str, ...]:
    """The cards to come whose order she does not know."""
    return reader.quest.ahead[reader.quest.foreseen :]


def lay_first(play: Play, cards: Sequence[str]) -> None:
    """Suppose that these are the first of the hidden cards."""
    known, first = play.quest.ahead[: play.quest.foreseen], set(cards)
    others = [card for card in hidden(play) if card not in first]
    play.quest = replace(play.quest, ahead=(*known, *cards, *others))


def encounter_of(future: Play) -> Encounter:
    """The encounter that was rehearsed, which an ending has put away."""
    if future.quest.encounter is not None:
        return future.quest.encounter
    assert future.quest.last is not None
    return future.quest.last.encounter


def futures(play: Play, *, every_payment: bool) -> Iterator[Play]:
    """Each way in which the encounter can go on, until all is paid or an open fan needs an answer.

    Within one lot of damage, the order of paying changes how many hearts go, but not whether they run out.
    Without `every_payment`, only one order is run.
    """
    waiting, met = [play], set()
    while waiting:
        play = waiting.pop()
        branches = _run(play, every_payment)
        if not branches:
            yield play
        for branch in branches:
            if (position := _position(branch)) not in met:
                met.add(position)
                waiting.append(branch)
        if len(met) > _MOST_BRANCHES:
            raise TooManyFutures


def _run(play: Play, every_payment: bool) -> list[Play]:
    """Run on to the next fork in the road, and return its branches. At the end there are none."""
    while play.quest.ending is None and not _is_paid(play.encounter):
        if play.encounter.damage and not damage.payers(play) and play.hearts:
            if every_payment:
                return [_searched(fork(play), cards) for cards in _finds(play)]
            _searched(play, next(_finds(play)))
        elif not encounters.step(play):
            key = offers.question(play)
            if key == "damage" and not every_payment and not _sways_the_verdict(play):
                damage.pay(play, damage.payers(play)[0])
            elif key in ("damage", "downgrade"):
                return list(_answered(play, key))
            else:
                break
    return []


def _sways_the_verdict(play: Play) -> bool:
    return play.rules.new_face_at_once and _is_undecided_fight(play)


def _is_undecided_fight(reader: QuestReader) -> bool:
    return reader.encounter.stance == "fight" and reader.encounter.result is None


def _is_paid(encounter: Encounter) -> bool:
    """What follows a win is a reward, and costs nothing."""
    return encounter.closed and (encounter.result == "won" or not (encounter.due or encounter.damage))


def _answered(play: Play, key: str) -> Iterator[Play]:
    """One branch for each kind of card that she may lower."""
    encounter = play.encounter
    fail = play.challenge.fail if "verdict" in encounter.due else ()
    green = any(":" in icon for icon in (*encounter.due, *fail))
    kinds = {}
    for answer in offers.answers(play, key):
        card = getattr(answer, "card", "")
        kind = _hearts_to_come(play, card), card in encounter.changed, green and play.counted(card).basics
        kinds[kind, _icons_at_stake(play, card)] = answer
    for answer in kinds.values():
        branch = fork(play)
        actions.carry_out(branch, answer)
        yield branch


def _icons_at_stake(reader: QuestReader, card: str) -> Hashable:
    """What the card gives to the rest of this encounter, on each face that it may yet fall to."""
    if not reader.rules.new_face_at_once:
        return None
    wanted = set()
    if _is_undecided_fight(reader):
        wanted = {icon for way in reader.challenge.ways for term in way for icon in term.icons}
    return tuple(
        (tuple(icon for icon in face.basics if icon in wanted), bool(wanted) and face.wild, face.shields)
        for face in _faces_to_come(reader, card)
    )


def _faces_to_come(reader: QuestReader, card: str) -> list[Face]:
    faces = [reader.face(card)]
    while lower := faces[-1].down:
        faces.append(reader.cards[card][lower])
    return faces


def _hearts_to_come(reader: QuestReader, card: str) -> tuple[int, ...]:
    """The card's hearts on each face from its present one down. It is empty if there are none."""
    hearts = tuple(face.hearts for face in _faces_to_come(reader, card))
    return hearts if any(hearts) else ()


def _finds(play: Play) -> Iterator[tuple[str, ...]]:
    """Each run of hidden hearts that a search may come upon. Cards with the same hearts count as one."""
    known = play.quest.ahead[: play.quest.foreseen]
    owed = play.encounter.damage - sum(play.face(card).hearts for card in known)
    cards = sorted(
        (card for card in hidden(play) if play.face(card).hearts), key=lambda card: -play.face(card).hearts
    )
    return _runs(play, cards, owed)


def _runs(play: Play, cards: Sequence[str], owed: int) -> Iterator[tuple[str, ...]]:
    if owed <= 0 or not cards:
        yield ()
        return
    for card in {_hearts_to_come(play, card): card for card in cards}.values():
        for later in _runs(play, [each for each in cards if each != card], owed - play.face(card).hearts):
            yield card, *later


def _searched(play: Play, found: Sequence[str]) -> Play:
    lay_first(play, found)
    encounters.step(play)
    return play


def _position(play: Play) -> Hashable:
    """Branches that differ only in the order of their choices go on alike."""
    quest, encounter = play.quest, encounter_of(play)
    hearts_behind = tuple(card for card in quest.behind if play.face(card).hearts)
    turned = frozenset(encounter.changed), frozenset(encounter.paid), tuple(quest.faces.values())
    place = quest.passes, len(quest.ahead), encounter.rest_aside
    return turned, hearts_behind, place, encounter.due, encounter.damage, encounter.result
