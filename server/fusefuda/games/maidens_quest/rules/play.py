"""One quest in reader: what the rules read it through, and gather their changes and events in."""

from typing import Any, Final

from msgspec.structs import replace

from fusefuda.engine import Dice, Event, Seat
from fusefuda.games.maidens_quest.content.cards import Cards, Challenge, Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.rules.difficulty import TOWERS
from fusefuda.games.maidens_quest.state import Encounter, State

FAN_SIZE: Final = 5


class QuestReader:
    """A seat's quest, to be read. `state` is the match as it was when the quest was picked up."""

    __slots__ = ("cards", "quest", "seat", "state", "tower")

    def __init__(self, cards: Cards, state: State, seat: Seat) -> None:
        self.cards = cards
        self.state = state
        self.seat = seat
        self.quest = state.quests[seat]
        self.tower = TOWERS[state.difficulty]

    @property
    def encounter(self) -> Encounter:
        assert self.quest.encounter is not None
        return self.quest.encounter

    @property
    def challenge(self) -> Challenge:
        challenge = self.counted(self.encounter.card).challenge
        assert challenge is not None
        return challenge

    @property
    def level(self) -> int:
        return self.tower.level(self.quest.passes)

    @property
    def hearts(self) -> int:
        return sum(self.cards[card][face].hearts for card, face in self.quest.faces.items())

    def face(self, card: str) -> Face:
        """The face that the card lies on."""
        return self.cards[card][self.quest.faces[card]]

    def counted(self, card: str) -> Face:
        """The face that the card counts as until the encounter ends."""
        return self.cards[card][self.encounter.turned.get(card) or self.quest.faces[card]]

    def fan(self) -> list[Face]:
        cards, faces, turned = self.cards, self.quest.faces, self.encounter.turned
        return [cards[card][turned.get(card) or faces[card]] for card in self.encounter.fan]


class Play(QuestReader):
    """A seat's quest, to be changed. It lives for one step; the states that it makes are immutable."""

    __slots__ = ("dice", "events", "helpers_share", "revealed")

    def __init__(self, cards: Cards, state: State, seat: Seat, dice: Dice) -> None:
        super().__init__(cards, state, seat)
        self.dice = dice
        self.events: list[Event] = []
        self.revealed = False
        """Whether the player has learnt something, which rules out a takeback."""
        self.helpers_share: tuple[Icon, ...] = ()
        """The gift or the FAIL that this step's verdict holds for a helper."""

    def change_quest(self, **fields: Any) -> None:
        self.quest = replace(self.quest, **fields)

    def change_encounter(self, **fields: Any) -> None:
        self.quest = replace(self.quest, encounter=replace(self.encounter, **fields))

    def tell(self, kind: str, /, **facts: Any) -> None:
        self.events.append(Event({"kind": kind, "seat": self.seat, **facts}))

    def new_state(self) -> State:
        return replace(self.state, quests={**self.state.quests, self.seat: self.quest})
