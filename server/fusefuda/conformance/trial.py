"""What all the checks use: the match under test, what each viewer is sent, and `Fault`."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NoReturn

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.conformance.inputs import probing_action
from fusefuda.engine import SPECTATOR, Action, AnyGame, Dice, Prompt, Seat, Table, Viewer, heard_by
from fusefuda.engine.referee import ActMove, Position, Referee

encode = msgspec.msgpack.Encoder().encode


class Fault(AssertionError):
    """A game broke the contract. `check` names the rule; the notes say in which match, and where."""

    def __init__(self, check: str, detail: str) -> None:
        super().__init__(check, detail)
        self.check = check
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.check}: {self.detail}"


@dataclass
class Coverage:
    """What a run met, so that a test can insist that it reached every part of the game."""

    matches: int = 0
    actions: int = 0
    prompts: Counter[str] = field(default_factory=Counter)
    choices: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    tallies: Counter[str] = field(default_factory=Counter)
    promises: Counter[str] = field(default_factory=Counter)
    """How often a forecast was held to what happened, by kind of action and gauge."""
    scrambled: Counter[str] = field(default_factory=Counter)
    """How often `scramble` changed each field of the state."""
    checks: Counter[str] = field(default_factory=Counter)
    """How often each sampled check ran."""
    fields: set[str] = field(default_factory=set)
    """The paths met in views, while a hint for the default table still lacked its own."""


class Transition(Struct, frozen=True):
    before: Position
    move: ActMove
    after: Position


class Trial:
    """One match under test. `dice` are the harness's own, apart from the match's."""

    def __init__(self, game: AnyGame, table: Table[Any], key: bytes, dice: Dice, coverage: Coverage) -> None:
        self.game = game
        self.table = table
        self.referee = Referee(game, key)
        self.dice = dice
        self.coverage = coverage
        self.viewers: tuple[Viewer, ...] = (*table.seats, SPECTATOR)
        self._viewless = copy(game)
        self._viewless.view = _no_view  # type: ignore[method-assign]
        self._shown: dict[tuple[int, Viewer], tuple[Position, bytes]] = {}

    def shown(self, position: Position, viewer: Viewer) -> bytes:
        """Everything that the server would send a viewer of a position, but for its events."""
        if (known := self._shown.get((id(position), viewer))) is None:
            if len(self._shown) > 64:
                self._shown.clear()
            state = position.match.state
            prompt = self.prompt_for_person(position, viewer) if viewer in position.prompts else None
            parts = {
                "view": self.game.view(state, viewer),
                "bare prompt": prompt and replace(position.prompts[viewer], topic=""),
                "prompt": prompt and replace(prompt, topic=""),
                "waiting": None if prompt or position.outcome else self.game.explain_wait(state, viewer),
                "asked": list(position.prompts),
                "sides": [self.game.side(state, seat) for seat in self.table.seats],
                "outcome": position.outcome,
            }
            known = self._shown[id(position), viewer] = position, encode(parts)
        return known[1]

    def prompt_for_person(self, position: Position, seat: Seat) -> Prompt:
        return self.game.forecast_prompt(position.match.state, seat, position.prompts[seat])

    def heard(self, position: Position, viewer: Viewer) -> bytes:
        return encode({"events": heard_by(viewer, position.events)})

    def unnoticed(self, before: Position, after: Position, viewer: Viewer) -> bool:
        return not heard_by(viewer, after.events) and self.shown(before, viewer) == self.shown(after, viewer)

    def with_state(self, position: Position, state: Any) -> Position:
        return self.referee.position(replace(position.match, state=state))

    def scrambled(self, position: Position, viewer: Viewer) -> Any:
        return self._viewless.scramble(position.match.state, viewer, self.dice)

    def try_move(self, position: Position, move: ActMove) -> Position | None:
        """The position after the move, or None if it is not on offer there."""
        prompt = position.prompts.get(move.seat)
        return self.referee.play(position, move) if prompt and prompt.offered(move.action) else None

    def random_move(self, position: Position) -> ActMove:
        seat: Seat = self.dice.choice(list(position.prompts))
        prompt = position.prompts[seat]
        # A client that always takes `ready` would never try what is offered beside it.
        hurried = self.dice.below(3) == 0
        return ActMove(seat, prompt.random_action(self.dice) if hurried else self.some_actions(prompt, 1)[0])

    def some_actions(self, prompt: Prompt, count: int, kind: str | None = None) -> list[Action]:
        """Up to `count` actions, from as many different choices as there are."""
        choices = [choice for choice in prompt.choices.values() if kind in (None, choice.do["kind"])]
        chosen = self.dice.sample(choices, count)
        found = {}
        for choice in (chosen * count)[:count]:
            action = probing_action(choice, self.dice)
            found[encode(action)] = action
        return list(found.values())


def require_same(check: str, what: str, one: bytes, other: bytes) -> None:
    if one != other:
        decode = msgspec.msgpack.decode
        raise Fault(check, f"{what}: {next(_differences(decode(one), decode(other), ''), 'other bytes')}")


def _differences(one: Any, other: Any, place: str) -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _differences(one.get(key), other.get(key), f"{place}.{key}".lstrip("."))
        if list(one) != list(other):
            yield f"the keys of {place or 'the whole'} come in another order"
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from _differences(*pair, f"{place}[{index}]")
    elif one != other or type(one) is not type(other):
        yield f"{place} is {one!r:.300} or {other!r:.300}"


def _no_view(state: Any, viewer: Viewer) -> NoReturn:
    raise Fault("scramble", "it calls view, so it cannot be a test of view")
