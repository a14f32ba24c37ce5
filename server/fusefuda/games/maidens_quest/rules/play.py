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

    __slots__ = ("_fan", "_hearts", "cards", "quest", "rules", "seat", "state", "tower")

    def __init__(self, cards: Cards, state: State, seat: Seat) -> None:
        self.cards = cards
        self.rules = cards.rules
        self.state = state
        self.seat = seat
        self.quest = state.quests[seat]
        self.tower = tower_for(state.difficulty, cards.rules)
        self._fan: tuple[Quest | None, Sequence[Face]] = (None, ())
        self._hearts: tuple[dict[str, str] | None, int] = (None, 0)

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
        cards, faces = self.cards, self.quest.faces
        if self._hearts[0] is not faces:
            self._hearts = faces, sum([cards[card][face].hearts for card, face in faces.items()])
        return self._hearts[1]

    def face(self, card: str) -> Face:
        """The face that the card lies on."""
        return self.cards[card][self.quest.faces[card]]

    def counted(self, card: str) -> Face:
        """The face that a card counts as in this encounter, which may be one that it has turned from."""
        return self.cards[card][self.encounter.turned.get(card) or self.quest.faces[card]]

    def fan(self) -> Sequence[Face]:
        """The faces that the fan counts as. The rules ask often, so the answer is kept."""
        quest = self.quest
        if self._fan[0] is not quest:
            cards, faces, encounter = self.cards, quest.faces, self.encounter
            turned = encounter.turned
            self._fan = quest, [cards[card][turned.get(card) or faces[card]] for card in encounter.fan]
        return self._fan[1]


class Readers:
    """One reader a seat for a state's prompts, forecasts and views, which are made one after the other."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._latest: tuple[State | None, dict[Seat, QuestReader]] = (None, {})

    def of(self, state: State) -> dict[Seat, QuestReader]:
        made_for, readers = self._latest
        if made_for is not state:
            readers = {seat: QuestReader(self._cards, state, seat) for seat in state.quests}
            self._latest = state, readers
        return readers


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

    def put_face(self, card: str, face: str, encounter: Encounter) -> None:
        """Carries the count of hearts over, since every point of damage asks for it."""
        faces = {**self.quest.faces, card: face}
        if self._hearts[0] is self.quest.faces:
            self._hearts = faces, self._hearts[1] + self.cards[card][face].hearts - self.face(card).hearts
        self.quest = replace(self.quest, faces=faces, encounter=encounter)

    def tell(self, event: wire.Event, to: Iterable[Viewer] | None = None) -> None:
        self.events.append(event_of(event, to))

    def owe(self, icons: Sequence[Icon], why: Literal["bite", "fail", "flight", "share"]) -> None:
        """Say why the downgrades and the damage that follow are due."""
        if icons:
            self.tell(wire.Owed(self.seat, icons=list(icons), variant=why))

    def new_state(self) -> State:
        """The match with this quest as it now stands."""
        return replace(self.state, quests={**self.state.quests, self.seat: self.quest})
