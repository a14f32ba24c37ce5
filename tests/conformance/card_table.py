"""A small game of hands, a deck and a public event, for deals to be played honestly or not."""

from msgspec import Struct
from msgspec.structs import replace

from fusefuda.engine import Choice, Outcome, Prompt, Step, private
from tests.support.example_game import ShellGame

SEATS = ("p1", "p2")


class Cards(Struct, frozen=True):
    hands: dict[str, tuple[int, ...]]
    deck: tuple[int, ...]
    turn: int = 0
    note: int = 0
    quitter: str | None = None


class CardTable(ShellGame):
    """Each turn draws a card. It borrows the shell game's pack and texts."""

    state_type = Cards
    size = 12
    keep = staticmethod(lambda cards: tuple(sorted(cards)))

    def setup(self, table, dice):
        state = self.dealt(dice.shuffled(range(1, self.size + 1)))
        return Step(state, self.tell_deal(state, dice))

    def dealt(self, cards):
        return Cards({"p1": self.keep(cards[:2]), "p2": self.keep(cards[2:4])}, tuple(cards[4:]))

    def tell_deal(self, state, dice):
        return [private([seat], "slid", cards=hand) for seat, hand in state.hands.items()]

    def prompts(self, state):
        return {SEATS[state.turn % 2]: Prompt("seek", {"ready": Choice({"kind": "ready"})})}

    def apply(self, state, seat, action, dice):
        step = self.act(state, seat, dice)
        return replace(step, state=replace(step.state, turn=state.turn + 1))

    def act(self, state, seat, dice):
        card = self.drawn(state, dice)
        hands = state.hands | {seat: self.keep((*state.hands[seat], card))}
        deck = tuple(each for each in state.deck if each != card)
        return Step(replace(state, hands=hands, deck=deck), self.tell_draw(seat, card))

    def drawn(self, state, dice):
        return state.deck[0]

    def tell_draw(self, seat, card):
        return [private([seat], "slid", cup=card)]

    def outcome(self, state):
        return Outcome(("p1",), "sharp_eye") if state.quitter or state.turn == 4 else None

    def view(self, state, viewer):
        return {"hand": state.hands.get(viewer, ()), "turn": state.turn, "note": state.note}

    def scramble(self, state, viewer, dice):
        others = [seat for seat in SEATS if seat != viewer]
        pool = dice.shuffled([*(card for seat in others for card in state.hands[seat]), *state.deck])
        hands = {seat: self.keep([pool.pop(0) for _ in state.hands[seat]]) for seat in others}
        return replace(state, hands=state.hands | hands, deck=tuple(pool))


class DiceTable(CardTable):
    """Each turn rolls the seat's three dice again, behind a screen."""

    def setup(self, table, dice):
        return Step(Cards({seat: self.cup(dice) for seat in SEATS}, ()))

    def cup(self, dice, count=3):
        return self.keep([dice.roll() for _ in range(count)])

    def rolled(self, state, seat, cup):
        return replace(state, hands=state.hands | {seat: self.keep(cup)})

    def act(self, state, seat, dice):
        cup = [dice.roll() for _ in range(3)]
        return Step(self.rolled(state, seat, cup), self.tell_roll(state, seat, cup, dice))

    def tell_roll(self, state, seat, cup, dice):
        return [private([seat], "slid", faces=cup)]

    def scramble(self, state, viewer, dice):
        cups = {seat: self.cup(dice, len(cup)) for seat, cup in state.hands.items() if seat != viewer}
        return replace(state, hands=state.hands | cups)
