"""A game for six with no board, whose view holds one of everything that the default table draws."""

from msgspec import Struct
from msgspec.structs import replace

from fusefuda import engine
from fusefuda.engine import Choice, Outcome, Prompt, Step


class Options(engine.Options, frozen=True):
    players: int = 6


class State(Struct, frozen=True):
    cups: dict[str, tuple[int, ...]]
    moves: int = 0


class Parlour(engine.Game):
    id = "parlour"
    state_type, options_type, pack_type = State, Options, engine.Pack
    table_hints = {  # noqa: RUF012
        "cups": "dice",
        "players.hand": "hand",
        "players.gold_coins": "counter",
        "field": "grid",
        "pot": "counter",
        "trump": "card",
        "serial": "hidden",
    }

    def setup(self, table, dice):
        return Step(State({seat: tuple(dice.roll(6) for _ in range(5)) for seat in table.seats}))

    def prompts(self, state):
        bids = {
            f"bid{face}": Choice({"kind": "bid", "face": face}, {"count": [*range(1, 31)]})
            for face in range(1, 7)
        }
        return {"p1": Prompt("bid", {"ready": Choice({"kind": "ready"}), **bids})}

    def apply(self, state, seat, action, dice):
        return Step(replace(state, moves=state.moves + 1))

    def resign(self, state, seat, dice):
        return Step(replace(state, moves=2))

    def outcome(self, state):
        return Outcome(("p1",), "resigned") if state.moves >= 2 else None

    def view(self, state, viewer):
        known = [seat for seat in state.cups if viewer in (seat, engine.REVEALED)]
        hands = dict.fromkeys(state.cups, 3) | dict.fromkeys(known, ("A♠", "10♥", "jester"))
        return {
            "serial": 4711,
            "pot": 12 + state.moves,
            "dealer": "p2",
            "trump": "Q♦",
            "field": [["p1", "", "p2"], ["", "x", ""]],
            "players": {seat: {"gold_coins": 5, "hand": hand} for seat, hand in hands.items()},
            "cups": {seat: state.cups[seat] for seat in known},
        }

    def scramble(self, state, viewer, dice):
        others = {seat: tuple(dice.roll(6) for _ in range(5)) for seat in state.cups if seat != viewer}
        return replace(state, cups=state.cups | others)
