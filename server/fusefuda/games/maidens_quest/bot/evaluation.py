"""What faces and decks are worth, in basic icons."""

from collections.abc import Iterable
from math import log
from typing import Final

from fusefuda.games.maidens_quest.content.cards import Cards, Face
from fusefuda.games.maidens_quest.content.difficulty import Tower
from fusefuda.games.maidens_quest.content.icons import Icon, kind_of
from fusefuda.games.maidens_quest.state import WINS, Quest

WIN: Final = 60.0
_ICONS: Final = {
    "wild": 1.5,
    "+1": 1.0,
    "+2": 1.9,
    "+3": 2.7,
    "evade": 0.9,
    "foresight": 1.0,
    "haste": 1.0,
    "upgrade": 2.0,
    "treasure": 1.8,
    "gift": 1.0,
    "shield": 1.1,
    "damage": -2.0,
    "downgrade": -1.6,
}
_BASIC: Final = 0.8
_WANTED_BY_THE_CAPTOR: Final = 0.4
_GREEN_SHARE: Final = 0.5
_REPLACEABLE: Final = 1.2
"""A grey card is never worth less than the draw that replaces it."""
_EXIT: Final = 5.0
_STRICT_EXIT: Final = 0.5
_NEAR_AN_EXIT: Final = 0.3
_HEARTS: Final = 14.0


def worth_of_icons(icons: Iterable[Icon]) -> float:
    return sum(_ICONS.get(kind_of(icon), 0.0) * (_GREEN_SHARE if ":" in icon else 1.0) for icon in icons)


class Evaluation:
    """Every face's worth against one captor, and the damage that its card can still absorb."""

    def __init__(self, cards: Cards, captor: str, tower: Tower) -> None:
        boss = cards[captor]["unresolved"].challenge
        assert boss is not None
        self._wanted = {icon for term in boss.ways[0] for icon in term.icons}
        self._exit = _STRICT_EXIT if tower.strict_exits else _EXIT
        faces = [face for each in cards.values() for face in each.values()]
        self.worth = {(face.card, face.name): self._worth(face) for face in faces}
        self.reserve = {(face.card, face.name): _reserve(cards, face) for face in faces}

    def _worth(self, face: Face) -> float:
        if face.name == "exit":
            return self._exit
        worth = worth_of_icons((*face.icons, *face.ability))
        worth += sum(_BASIC + _WANTED_BY_THE_CAPTOR * (icon in self._wanted) for icon in face.basics)
        if face.grey:
            return max(worth, _REPLACEABLE * (face.name != "broken"))
        return worth + (_NEAR_AN_EXIT * self._exit if face.down == "exit" else 0.0)

    def reserve_of(self, quest: Quest) -> int:
        return sum(map(self.reserve.__getitem__, quest.faces.items()))

    def of_turning(self, quest: Quest, card: str, face: str) -> float:
        """What the deck gains if `card` comes to lie on `face`."""
        old, new = (card, quest.faces[card]), (card, face)
        reserve = self.reserve_of(quest)
        hearts = _of_reserve(reserve + self.reserve[new] - self.reserve[old]) - _of_reserve(reserve)
        return self.worth[new] - self.worth[old] + hearts

    def of_damage(self, quest: Quest) -> float:
        """What one damage costs: more as hearts run out, and everything once they have."""
        reserve = self.reserve_of(quest)
        return _BASIC + _of_reserve(reserve) - _of_reserve(reserve - 1) if reserve else WIN / 3

    def of_quest(self, quest: Quest) -> float:
        """Near zero for a deck with nothing in it, and for a loss."""
        if quest.ending:
            return 0.0 if quest.ending not in WINS else self._of_deck(quest) + WIN
        return self._of_deck(quest)

    def _of_deck(self, quest: Quest) -> float:
        return sum(map(self.worth.__getitem__, quest.faces.items())) + _of_reserve(self.reserve_of(quest))


def _reserve(cards: Cards, face: Face) -> int:
    return face.hearts + _reserve(cards, cards[face.card][face.down]) if face.down else 0


def _of_reserve(reserve: int) -> float:
    return _HEARTS * log(1 + reserve / 3)
