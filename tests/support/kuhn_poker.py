"""Kuhn poker: three cards, one hand, and no judgement but `imagine`. A score is the chips won."""

from typing import Literal

from msgspec import Struct

from fusefuda import engine
from fusefuda.engine import Choice, Outcome, Prompt, Step, private, public, replace

SEATS = ("p1", "p2")
CARDS = (1, 2, 3)


class Options(engine.Options, frozen=True):
    players: Literal[2] = 2


class State(Struct, frozen=True):
    cards: dict[str, int]
    said: tuple[str, ...] = ()


def other(seat):
    return SEATS[seat == "p1"]


class KuhnPoker(engine.Game):
    id = "kuhn-poker"
    state_type, options_type, pack_type = State, Options, engine.Pack

    def setup(self, table, dice):
        cards = dict(zip(SEATS, dice.sample(CARDS, 2), strict=True))
        return Step(State(cards), [private([seat], "dealt", card=cards[seat]) for seat in SEATS])

    def prompts(self, state):
        kinds = ("call", "fold") if "bet" in state.said else ("check", "bet")
        return {SEATS[len(state.said) % 2]: Prompt("act", {kind: Choice({"kind": kind}) for kind in kinds})}

    def apply(self, state, seat, action, dice):
        return Step(replace(state, said=(*state.said, action["kind"])), [public(action["kind"], seat=seat)])

    def resign(self, state, seat, dice):
        return Step(replace(state, said=("check",) * SEATS.index(seat) + ("fold",)))

    def outcome(self, state):
        if "fold" in state.said:
            winner, reason = SEATS[len(state.said) % 2], "fold"
        elif "call" in state.said or state.said == ("check", "check"):
            winner, reason = max(SEATS, key=state.cards.get), "showdown"
        else:
            return None
        chips = 2 if "call" in state.said else 1
        return Outcome(
            (winner,), reason, scores={seat: chips if seat == winner else -chips for seat in SEATS}
        )

    def view(self, state, viewer):
        cards = {seat: card for seat, card in state.cards.items() if viewer in (seat, engine.REVEALED)}
        return {"cards": cards, "said": state.said}

    def scramble(self, state, viewer, dice):
        known = self.view(state, viewer)["cards"]
        rest = dice.shuffled(card for card in CARDS if card not in known.values())
        return replace(state, cards={seat: known.get(seat) or rest.pop() for seat in SEATS})

    def imagine(self, sight, dice):
        return self.scramble(State(sight.view["cards"], tuple(sight.view["said"])), sight.seat, dice)
