"""A game that asks for every kind of free input at once. Envelopes stay secret until both are in."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fusefuda import engine
from fusefuda.engine import Choice, Outcome, Prompt, Step, private, public

SEATS = ("p1", "p2")
SEAL = Choice(
    {"kind": "seal"},
    input={
        "bid": engine.NumberInput(0, 100_000),
        "cards": engine.SubsetInput(range(1, 11)),
        "route": engine.OrderInput(["hill", "lake", "town"]),
        "word": engine.TextInput(max=20),
    },
)


class Options(engine.Options, frozen=True):
    players: Literal[2] = 2
    rounds: int = 2


class Pack(engine.Pack, frozen=True):
    pass


class Envelope(Struct, frozen=True):
    bid: int
    cards: list[int]
    route: list[str]
    word: str


class State(Struct, frozen=True):
    rounds: int
    totals: dict[str, int]
    sealed: dict[str, Envelope] = {}
    quitter: str | None = None


def envelope_of(action):
    return Envelope(*(action[field] for field in SEAL.input))


class Sealed(engine.Game[State, Options, Pack]):
    id = "sealed"
    state_type, options_type, pack_type = State, Options, Pack

    def setup(self, table, dice):
        return Step(State(table.options.rounds, dict.fromkeys(SEATS, 0)))

    def prompts(self, state):
        prompt = Prompt("seal", {"seal": SEAL}, topic=str(state.rounds))
        return {seat: prompt for seat in SEATS if seat not in state.sealed}

    def apply(self, state, seat, action, dice):
        sealed = dict(sorted({**state.sealed, seat: envelope_of(action)}.items()))
        events = [private([seat], "sealed", **{field: action[field] for field in SEAL.input})]
        if len(sealed) < len(SEATS):
            return Step(replace(state, sealed=sealed), events)
        events += [public("opened", seat=each, word=sealed[each].word) for each in SEATS]
        totals = {each: state.totals[each] + sealed[each].bid for each in SEATS}
        return Step(State(state.rounds - 1, totals), events)

    def resign(self, state, seat, dice):
        return Step(replace(state, quitter=seat))

    def outcome(self, state):
        if state.quitter:
            return Outcome(tuple(seat for seat in SEATS if seat != state.quitter), "resigned")
        return None if state.rounds else Outcome((max(SEATS, key=state.totals.get),), "highest")

    def view(self, state, viewer):
        shown = {seat: each for seat, each in state.sealed.items() if viewer in (seat, engine.REVEALED)}
        return {"rounds": state.rounds, "totals": state.totals, "in": list(state.sealed), "sealed": shown}

    def scramble(self, state, viewer, dice):
        sealed = {
            seat: each if seat == viewer else replace(envelope_of(SEAL.random_action(dice)), word="other")
            for seat, each in state.sealed.items()
        }
        return replace(state, sealed=sealed)

    def advise(self, sight, dice):
        return {
            "kind": "seal",
            "bid": 99_999,
            "cards": [7, 2],
            "route": ["lake", "hill", "town"],
            "word": "hi",
        }

    def imagine(self, sight, dice):
        view = sight.view
        sealed = {seat: envelope_of(SEAL.random_action(dice)) for seat in view["in"]}
        return State(view["rounds"], view["totals"], sealed)
