"""What a bot knows while it makes one decision, and the measures that it takes on the map."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any, cast

from fusefuda.engine import Action, Choice, Prompt, Seat
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, one_step
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import About, Moves, Side, Square, Unit, UnitId


def about(choice: Choice) -> About:
    return cast(About, choice.about)


class Context:
    """`state` is rebuilt from a view. The hard bot is `keen`: it buys for value, not for variety."""

    __slots__ = ("book", "keen", "prompt", "reason", "seat", "state", "survey")

    def __init__(self, book: Rulebook, state: State, seat: Seat, prompt: Prompt, keen: bool = False) -> None:
        self.book = book
        self.state = state
        self.seat = seat
        self.prompt = prompt
        self.keen = keen
        self.survey = Survey(state)
        self.reason: dict[str, Any] | None = None

    def because(self, kind: str, action: Action, **facts: Any) -> Action:
        """Settle on an action, and note the rule of thumb that did so: facts for the text `hint.<kind>`."""
        self.reason = {"kind": kind, **facts}
        return action

    def picks(self, choice: str, field: str) -> Sequence[Any]:
        found = self.prompt.choices.get(choice)
        return found.pick[field] if found else ()

    def living(self, side: Side) -> dict[UnitId, Unit]:
        return {name: unit for name, unit in self.state.units.items() if unit.hp and unit.side == side}

    def whim(self, *about: object) -> float:
        """A random-looking number from 0 to 1. It is the same all match long, as a bot has no memory."""
        dungeon = self.state.dungeon
        assert dungeon is not None
        digest = blake2b(repr((about, dungeon.entrance, dungeon.portals)).encode(), digest_size=2).digest()
        return int.from_bytes(digest, "big") / 2**16

    def spread(self, start: Area, moves: Moves = "all") -> Iterator[Area]:
        """`start`, then the squares one step from it, and so on, as if no unit were in the way."""
        ground = unvisited = self.survey.board.open
        while start:
            yield start
            unvisited &= ~start
            start = one_step(start, moves, ground) & unvisited

    def nearest(self, squares: Area, goal: Area, moves: Moves = "all") -> Area:
        """Those of the squares that are nearest to the goal; all of them if none leads there."""
        return next((ring & squares for ring in self.spread(goal, moves) if ring & squares), squares)

    def farthest(self, squares: Area, danger: Area) -> Area:
        return [squares, *(ring & squares for ring in self.spread(danger) if ring & squares)][-1]

    def distance(self, square: Square, goal: Area, moves: Moves = "all") -> int:
        return next((steps for steps, ring in enumerate(self.spread(goal, moves)) if ring & BIT[square]), 99)

    def known_cores(self) -> Area:
        state = self.state
        return area_of(at for at, chip in state.chips.items() if chip == "core" and at not in state.unseen)
