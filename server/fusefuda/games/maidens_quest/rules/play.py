"""What the rules read one quest through, and what they gather a step's changes and events in."""

from collections.abc import Iterable, Sequence
from typing import Final, Literal

from fusefuda.engine import Dice, Event, Seat, Viewer, event_of, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, Challenge, Face
from fusefuda.games.maidens_quest.content.difficulty import tower_for
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.state import Encounter, Quest, State

FAN_SIZE: Final = 5


class QuestReader:
    """A seat's quest, to be read. `state` is the match as it was when the reader was made."""

    __slots__ = ("_fan", "cards", "quest", "rules", "seat", "state", "tower")

    def __init__(self, cards: Cards, state: State, seat: Seat) -> None:
        self.cards = cards
        self.rules = cards.rules
        self.state = state
        self.seat = seat
        self.quest = state.quests[seat]
        self.tower = tower_for(state.difficulty, cards.rules)
        self._fan: tuple[Quest | None, Sequence[Face]] = (None, ())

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
        cards = self.cards
        return sum([cards[card][face].hearts for card, face in self.quest.faces.items()])

    def face(self, card: str) -> Face:
        """The face that the card lies on."""
        return self.cards[card][self.quest.faces[card]]

    def counted(self, card: str) -> Face:
        """The face that a card counts as in this encounter, which may be one that it has turned from."""
        return self.cards[card][self.encounter.turned.get(card) or self.quest.faces[card]]

    def fan(self) -> Sequence[Face]:
        """The faces that the fan counts as. The rules ask often, so the answer is kept."""
        if self._fan[0] is not self.quest:
            cards, faces, turned = self.cards, self.quest.faces, self.encounter.turned
            self._fan = (
                self.quest,
                [cards[card][turned.get(card) or faces[card]] for card in self.encounter.fan],
            )
        return self._fan[1]


class Play(QuestReader):
    """A seat's quest, to be changed. It lives for one step; the states that it makes are immutable."""

    __slots__ = ("dice", "drew", "events", "helpers_share", "revealed")

    def __init__(self, cards: Cards, state: State, seat: Seat, dice: Dice) -> None:
        super().__init__(cards, state, seat)
        self.dice = dice
        self.events: list[Event] = []
        self.revealed = False
        """Whether the player has learnt something, which rules out a takeback."""
        self.drew = False
        """Whether cards have entered the present fan in this step."""
        self.helpers_share: tuple[Icon, ...] = ()
        """The gift or the FAIL that this step's verdict holds for a helper."""

    @property
    def encounter(self) -> Encounter:
        assert self.quest.encounter is not None
        return self.quest.encounter

    @encounter.setter
    def encounter(self, encounter: Encounter) -> None:
        self.quest = replace(self.quest, encounter=encounter)

    def tell(self, event: wire.Event, to: Iterable[Viewer] | None = None) -> None:
        self.events.append(event_of(event, to))

    def owe(self, icons: Sequence[Icon], why: Literal["bite", "fail", "flight", "share"]) -> None:
        """Say why the downgrades and the damage that follow are due."""
        if icons:
            self.tell(wire.Owed(self.seat, icons=list(icons), variant=why))

    def new_state(self) -> State:
        """The match with this quest as it now stands."""
        return replace(self.state, quests={**self.state.quests, self.seat: self.quest})
