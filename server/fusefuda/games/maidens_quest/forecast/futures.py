"""Running the rules to the end of an encounter, along every way in which its price can be paid."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from typing import Final

from fusefuda.engine import Dice, Viewer, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.rules import actions, damage, deck, encounters, offers
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.state import Encounter

_MOST_BRANCHES: Final = 400
"""Bounds the work that a pack with outlandish cards can cause."""
FACES_KEPT: Final = 4096
"""How many faces a ranking is remembered for: those of several packs."""
_ANY_KEY: Final = b"forecast"


class TooManyFutures(Exception):
    pass


class Future(Play):
    """A play that nobody hears of. Of its events, it keeps only what a forecast reads."""

    __slots__ = ("without_target",)

    def __init__(self, reader: QuestReader, dice: Dice, without_target: tuple[Icon, ...] = ()) -> None:
        """Goes on from where `reader` stands, with all that it has counted."""
        self.cards, self.rules, self.tower = reader.cards, reader.rules, reader.tower
        self.state, self.seat, self.quest = reader.state, reader.seat, reader.quest
        self._fan, self._hearts, self.dice = reader._fan, reader._hearts, dice
        self.events, self.revealed, self.drew, self.helpers_share = [], False, False, ()
        self.without_target = without_target
        """The downgrades that found nothing to lower."""

    def tell(self, event: wire.Event, to: Iterable[Viewer] | None = None) -> None:
        if type(event) is wire.NoTarget:
            self.without_target += (event.icon,)

    def fork(self) -> "Future":
        return Future(self, self.dice, self.without_target)


def copy_of(reader: QuestReader) -> Future:
    """A quest to run the rules on, with dice that tell nothing of the match's."""
    return Future(reader, Dice(_ANY_KEY))


def rehearsal(reader: QuestReader) -> Future:
    """A copy whose hidden cards lie harshest first, so that nothing done with it can tell their order."""
    _ = reader.hearts  # Counted once here, they are carried into every fork.
    play = copy_of(reader)
    faces = sorted(hidden_faces(play), key=partial(_kindness, play.level))
    lay_first(play, [face.card for face in faces])
    return play


@lru_cache(maxsize=FACES_KEPT)
def _kindness(level: int, face: Face) -> tuple[bool, bool, int, int, bool, int, str]:
    options, harm = bool(face.optional or face.grey), face.damage + len(face.downgrades)
    icons = len(face.basics) + face.wild
    return deck.is_above(face, level), options, -harm, face.shields, bool(face.down), icons, face.card


def hidden(reader: QuestReader) -> tuple[str, ...]:
    """The cards to come whose order she does not know."""
    return reader.quest.ahead[reader.quest.foreseen :]


def hidden_faces(reader: QuestReader) -> list[Face]:
    cards, faces = reader.cards, reader.quest.faces
    return [cards[card][faces[card]] for card in hidden(reader)]


def lay_first(play: Future, cards: Sequence[str]) -> None:
    """Suppose that these are the first of the hidden cards."""
    known, first = play.quest.ahead[: play.quest.foreseen], set(cards)
    others = filterfalse(first.__contains__, hidden(play))
    play.quest = replace(play.quest, ahead=(*known, *cards, *others))


def encounter_of(future: Play) -> Encounter:
    """The encounter that was rehearsed, which an ending has put away."""
    if future.quest.encounter is not None:
        return future.quest.encounter
    assert future.quest.last is not None
    return future.quest.last.encounter


def futures(play: Future, *, every_payment: bool) -> Iterator[Future]:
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


def _run(play: Future, every_payment: bool) -> list[Future]:
    """Run on to the next fork in the road, and return its branches. At the end there are none."""
    while play.quest.ending is None and not _is_paid(play.encounter):
        if play.encounter.damage and not damage.payers(play) and play.hearts:
            if every_payment:
                return [_searched(play.fork(), cards) for cards in _finds(play)]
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


def _sways_the_verdict(play: Future) -> bool:
    encounter = play.encounter
    return play.rules.new_face_at_once and encounter.stance == "fight" and encounter.result is None


def _is_paid(encounter: Encounter) -> bool:
    """What follows a win is a reward, and costs nothing."""
    return encounter.closed and (encounter.result == "won" or not (encounter.due or encounter.damage))


def _answered(play: Future, key: str) -> Iterator[Future]:
    """One branch for each kind of card that she may lower."""
    encounter = play.encounter
    fail = play.challenge.fail if "verdict" in encounter.due else ()
    green = any(":" in icon for icon in (*encounter.due, *fail))
    ways = play.challenge.ways if _sways_the_verdict(play) else ()
    wanted = {icon for way in ways for term in way for icon in term.icons}
    kinds = {}
    for answer in offers.answers(play, key):
        card = getattr(answer, "card", "")
        kind = _hearts_to_come(play, card), card in encounter.changed, green and play.counted(card).basics
        kinds[kind, _icons_at_stake(play, card, wanted)] = answer
    for answer in kinds.values():
        branch = play.fork()
        actions.carry_out(branch, answer)
        yield branch


def _icons_at_stake(reader: QuestReader, card: str, wanted: set[Icon]) -> Hashable:
    """What the card gives to the rest of this encounter, on each face that it may yet fall to."""
    if not reader.rules.new_face_at_once:
        return None
    return tuple(
        [
            (tuple(filter(wanted.__contains__, face.basics)), bool(wanted) and face.wild, face.shields)
            for face in _faces_to_come(reader, card)
        ]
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


def _finds(play: Future) -> Iterator[tuple[str, ...]]:
    """Each run of hidden hearts that a search may come upon. Cards with the same hearts count as one."""
    known = play.quest.ahead[: play.quest.foreseen]
    owed = play.encounter.damage - sum(play.face(card).hearts for card in known)
    faces = sorted([face for face in hidden_faces(play) if face.hearts], key=lambda face: -face.hearts)
    return _runs(play, [face.card for face in faces], owed)


def _runs(play: Future, cards: Sequence[str], owed: int) -> Iterator[tuple[str, ...]]:
    if owed <= 0 or not cards:
        yield ()
        return
    for card in {_hearts_to_come(play, card): card for card in cards}.values():
        for later in _runs(play, [each for each in cards if each != card], owed - play.face(card).hearts):
            yield card, *later


def _searched(play: Future, found: Sequence[str]) -> Future:
    lay_first(play, found)
    encounters.step(play)
    return play


def _position(play: Future) -> Hashable:
    """Branches that differ only in the order of their choices go on alike."""
    quest, encounter = play.quest, encounter_of(play)
    cards, faces = play.cards, quest.faces
    hearts_behind = tuple([card for card in quest.behind if cards[card][faces[card]].hearts])
    turned = frozenset(encounter.changed), frozenset(encounter.paid), tuple(faces.values())
    place = quest.passes, len(quest.ahead), encounter.rest_aside
    return turned, hearts_behind, place, encounter.due, encounter.damage, encounter.result
