"""The reference game, as an ordinary plug-in. peers/ has the same game for the other servers.

Each of two players has 15 units and 8 chips that only they see; nobody sees the deck. A move steps one
unit across a board whose edges wrap, and counts itself.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from fusefuda import engine
from fusefuda.engine import Action, Choice, Dice, Outcome, Prompt, Seat, Step, Viewer

SEATS = ("p1", "p2")
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
KINDS = ("soldier", "archer", "knight")
CHIPS = ("trap", "chest")


class Options(engine.Options, frozen=True):
    players: Literal[2] = 2
    moves_per_turn: Annotated[int, Meta(ge=1)] = 1
    length: Annotated[int, Meta(ge=1)] = 30_000


class Pack(engine.Pack, frozen=True):
    board: int
    units: int
    chips: int
    cards: int


class Unit(Struct, frozen=True):
    kind: str
    owner: Seat
    x: int
    y: int
    hp: int


class State(Struct, frozen=True):
    options: Options
    units: dict[str, Unit]
    chips: dict[Seat, tuple[str, ...]]
    deck: tuple[int, ...]
    moves: int = 0
    quitter: Seat | None = None


class Skirmish(engine.Game[State, Options, Pack]):
    id = "skirmish"
    wire_has_no_typed_text = True
    state_type, options_type, pack_type = State, Options, Pack
    modes = {"short": {"length": 20}}  # noqa: RUF012

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._names = [f"u{n}" for n in range(pack.units)]
        # Units never change hands, so each seat is always asked the same.
        armies = {seat: self._names[side::2] for side, seat in enumerate(SEATS)}
        self._prompts = {
            seat: Prompt("step", {"step": Choice({"kind": "step"}, {"unit": army, "to": list(STEPS)})})
            for seat, army in armies.items()
        }

    def setup(self, table: engine.Table[Options], dice: Dice) -> Step[State]:
        units = {
            name: Unit(KINDS[n % 3], SEATS[n % 2], n // 2, n % 2 * (self.pack.board - 1), 10)
            for n, name in enumerate(self._names)
        }
        chips = {seat: self._drawn_chips(dice) for seat in SEATS}
        return Step(State(table.options, units, chips, tuple(dice.shuffled(range(self.pack.cards)))))

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        seat = SEATS[state.moves // state.options.moves_per_turn % 2]
        return {seat: self._prompts[seat]}

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
        unit, (east, south) = state.units[action["unit"]], STEPS[action["to"]]
        moved = replace(unit, x=(unit.x + east) % self.pack.board, y=(unit.y + south) % self.pack.board)
        return Step(replace(state, units={**state.units, action["unit"]: moved}, moves=state.moves + 1))

    def resign(self, state: State, seat: Seat, dice: Dice) -> Step[State]:
        return Step(replace(state, quitter=seat))

    def outcome(self, state: State) -> Outcome | None:
        if state.quitter:
            return Outcome(tuple(seat for seat in SEATS if seat != state.quitter), "resigned")
        return Outcome((), "drawn") if state.moves >= state.options.length else None

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        seen = {"units": state.units, "moves": state.moves, "deck": len(state.deck)}
        if viewer in state.chips:
            seen["chips"] = state.chips[viewer]
        return seen

    def scramble(self, state: State, viewer: Viewer, dice: Dice) -> State:
        chips = {
            seat: own if seat == viewer else self._drawn_chips(dice) for seat, own in state.chips.items()
        }
        return replace(state, chips=chips, deck=tuple(dice.shuffled(state.deck)))

    def _drawn_chips(self, dice: Dice) -> tuple[str, ...]:
        return tuple(dice.choice(CHIPS) for _ in range(self.pack.chips // 2))
