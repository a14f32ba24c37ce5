"""Dice whose draws can be changed one at a time, and dice that forget the order of what they shuffle."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import Any, TypeVar

from fusefuda.engine import Dice

T = TypeVar("T")

Tape = dict[tuple[int, int], tuple[int, int]]
"""The value and the limit of each draw, by the place in the rules that made it and its number there."""


class RiggedDice(Dice):
    """Repeats the draws of a tape, and notes its own in `tape`.

    A draw is known by where it is made, so a die that is rolled once more does not shift the deal after it.
    """

    def __init__(self, script: Tape, spare: Dice) -> None:
        super().__init__(b"")
        self.tape: Tape = {}
        self._script = script
        self._spare = spare
        self._made: Counter[int] = Counter()

    def below(self, limit: int) -> int:
        calls = []
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals.get("__package__") != __package__:
            calls.append((id(frame.f_code), frame.f_lineno))
            frame = frame.f_back
        place = hash(tuple(calls))
        self._made[place] += 1
        self.draws += 1
        name = place, self._made[place]
        value = self._script[name][0] % limit if name in self._script else self._spare.below(limit)
        self.tape[name] = value, limit
        return value


class SortingDice(Dice):
    """With these, `scramble` gives one result for all the states that it takes to be alike."""

    def choice(self, items: Sequence[T]) -> T:
        ordered: Sequence[Any] = items if isinstance(items, range) else _in_order(items)
        chosen: T = super().choice(ordered)
        return chosen

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return super().sample(_in_order(items), count)


def _in_order(items: Iterable[Any]) -> list[Any]:
    return sorted(items, key=repr)


def with_one_change(tape: Tape, dice: Dice) -> Tape:
    names = [name for name, (_, limit) in tape.items() if limit > 1]
    if not names:
        return tape
    # A deal takes the first cards of a long shuffle, so early draws are tried more often.
    name = dice.choice(names[: dice.choice((4, 16, len(names), len(names)))])
    value, limit = tape[name]
    return tape | {name: ((value + 1 + dice.below(limit - 1)) % limit, limit)}
