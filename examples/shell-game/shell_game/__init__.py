"""One player hides a pea under a cup; the other has a few lifts to find it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from fusefuda import engine
from fusefuda.engine import Action, Choice, Dice, Outcome, Prompt, Seat, Step, Viewer, private, public


class Options(engine.Options, frozen=True):
    players: Literal[2] = 2
    rounds: Annotated[int, Meta(ge=1, le=99)] = 5


class Pack(engine.Pack, frozen=True):
    cups: Annotated[int, Meta(ge=4, le=9)]
    lifts: Annotated[int, Meta(ge=1, le=2)]


class State(Struct, frozen=True):
    rounds: int
    pea: int
    hiding: bool = True
    lifted: tuple[int, ...] = ()
    found: tuple[bool, ...] = ()
    quitter: Seat | None = None


HIDER, SEEKER = "p1", "p2"


class ShellGame(engine.Game[State, Options, Pack]):
    id = "shell-game"
    state_type, options_type, pack_type = State, Options, Pack

    def setup(self, table: engine.Table[Options], dice: Dice) -> Step[State]:
        return Step(State(table.options.rounds, pea=dice.roll(self.pack.cups)))

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        cups = {"cup": self._unlifted(state)}
        if state.hiding:
            choices = {"slide": Choice({"kind": "slide"}, cups), "ready": Choice({"kind": "ready"})}
            return {HIDER: Prompt("hide", choices, {"cup": state.pea})}
        return {SEEKER: Prompt("seek", {"lift": Choice({"kind": "lift"}, cups)})}

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
        if action["kind"] == "ready":
            return Step(replace(state, hiding=False), [public("hidden", seat=seat)])
        cup = action["cup"]
        if action["kind"] == "slide":
            return Step(replace(state, pea=cup), [private([seat], "slid", cup=cup)], undoable=True)
        events = [public("found" if cup == state.pea else "empty", seat=seat, cup=cup)]
        if cup != state.pea and len(state.lifted) + 1 < self.pack.lifts:
            return Step(replace(state, lifted=(*state.lifted, cup)), events)
        found = (*state.found, cup == state.pea)
        return Step(State(state.rounds, dice.roll(self.pack.cups), found=found), events)

    def resign(self, state: State, seat: Seat, dice: Dice) -> Step[State]:
        return Step(replace(state, quitter=seat))

    def outcome(self, state: State) -> Outcome | None:
        if state.quitter:
            return Outcome((SEEKER if state.quitter == HIDER else HIDER,), "resigned")
        if len(state.found) < state.rounds:
            return None
        if 2 * sum(state.found) > state.rounds:
            return Outcome((SEEKER,), "sharp_eye")
        return Outcome((HIDER,), "quick_hands")

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        seen = {"rounds": state.rounds, "finds": sum(state.found), "played": len(state.found)}
        secret = {"pea": state.pea} if viewer in (HIDER, engine.REVEALED) else {}
        return {**seen, "lifted": state.lifted, **secret}

    def scramble(self, state: State, viewer: Viewer, dice: Dice) -> State:
        return state if viewer == HIDER else replace(state, pea=dice.choice(self._unlifted(state)))

    def side(self, state: State, seat: Seat) -> str:
        return "hider" if seat == HIDER else "seeker"

    def _unlifted(self, state: State) -> list[int]:
        return [cup for cup in range(1, self.pack.cups + 1) if cup not in state.lifted]
