"""Fields that take any value within limits: a number, a subset, an order or a short text.

Each kind reads an untrusted value, lists a few legal ones for clients that know no `input`, and draws one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import force_setattr

from fusefuda.engine.dice import Dice
from fusefuda.engine.refusal import Refusal

Scalar = str | int | bool

MAX_ITEMS: Final = 200
MAX_TEXT: Final = 500
_MAX_NUMBER: Final = 2**52
"""The distance between two such numbers is still exact in a browser."""
_NUMBERS_LISTED: Final = 5
# Line breaks, the controls that drive terminals, marks that reverse the text after them, and half characters.
_NOT_TEXT: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


class NumberInput(Struct, frozen=True, omit_defaults=True, tag="number", tag_field="type"):
    """A whole number from `min` to `max`, both included, in steps of `step` from `min`."""

    min: int
    max: int
    step: int = 1

    def __post_init__(self) -> None:
        whole = all(type(each) is int for each in (self.min, self.max, self.step))
        if not (whole and -_MAX_NUMBER <= self.min <= self.max <= _MAX_NUMBER and self.step > 0):
            raise ValueError(f"{self} needs whole numbers within 2**52, min <= max, and a step above 0.")
        force_setattr(self, "max", self.min + self._steps() * self.step)

    def read(self, value: Any) -> int:
        if type(value) is not int or not self.min <= value <= self.max:
            message = "Give a whole number from {min} to {max}."
            raise _past_limit("number", message, min=self.min, max=self.max, step=self.step)
        if (value - self.min) % self.step:
            message = "Give a number from {min} to {max}, in steps of {step}."
            raise _past_limit("step", message, min=self.min, max=self.max, step=self.step)
        return value

    def listed(self) -> list[Any]:
        parts = _NUMBERS_LISTED - 1
        return sorted({self.min + self._steps() * part // parts * self.step for part in range(parts + 1)})

    def draw(self, dice: Dice, listed: Sequence[Any]) -> Any:
        return self.min + dice.below(self._steps() + 1) * self.step

    def _steps(self) -> int:
        return (self.max - self.min) // self.step


class SubsetInput(Struct, frozen=True, tag="subset", tag_field="type"):
    """From `min` to `max` of the items. The rules get them as a list, in the order of `of`."""

    of: Sequence[Scalar]
    min: int = 0
    max: int = MAX_ITEMS

    def __post_init__(self) -> None:
        force_setattr(self, "of", _items(self.of))
        force_setattr(self, "max", min(self.max, len(self.of)))
        if not 0 <= self.min <= self.max:
            raise ValueError(f"{self} needs 0 <= min <= max, and at least `min` items.")

    def read(self, value: Any) -> list[Scalar]:
        chosen = _among(self.of, value)
        if chosen is None:
            raise _past_limit("items", "Give a list of the offered items, each at most as often as offered.")
        if not self.min <= len(chosen) <= self.max:
            if self.min == self.max:
                raise _past_limit("exactly", "Choose exactly {min}.", min=self.min)
            raise _past_limit("subset", "Choose from {min} to {max}.", min=self.min, max=self.max)
        return chosen

    def listed(self) -> list[Any]:
        items, some = list(self.of), min(self.min or 1, self.max)
        return _distinct([items[: self.min], items[:some], items[len(items) - some :], items[: self.max]])

    def draw(self, dice: Dice, listed: Sequence[Any]) -> Any:
        return self.read(dice.sample(self.of, self.min + dice.below(self.max - self.min + 1)))


class OrderInput(Struct, frozen=True, tag="order", tag_field="type"):
    """All of the items, as a list in the player's order."""

    of: Sequence[Scalar]

    def __post_init__(self) -> None:
        force_setattr(self, "of", _items(self.of))

    def read(self, value: Any) -> list[Scalar]:
        if _among(self.of, value) is None or len(value) != len(self.of):
            raise _past_limit("order", "Put all {count} items in order, each once.", count=len(self.of))
        return list(value)

    def listed(self) -> list[Any]:
        items = list(self.of)
        return _distinct([items, items[1:] + items[:1], items[::-1]])

    def draw(self, dice: Dice, listed: Sequence[Any]) -> Any:
        return dice.shuffled(self.of)


class TextInput(Struct, frozen=True, kw_only=True, tag="text", tag_field="type"):
    """One line of `min` to `max` characters. The rules get it without the spaces at its ends."""

    min: int = 1
    max: int

    def __post_init__(self) -> None:
        if not 0 <= self.min <= self.max <= MAX_TEXT:
            raise ValueError(f"{self} needs 0 <= min <= max <= {MAX_TEXT}.")

    def read(self, value: Any) -> str:
        if type(value) is not str or len(value) > self.max or len(value.strip()) < self.min:
            raise _past_limit("text", "Write from {min} to {max} characters.", min=self.min, max=self.max)
        if _NOT_TEXT.search(value):
            raise _past_limit("line", "Write one line, without control characters.")
        return value.strip()

    def listed(self) -> list[Any]:
        return ["?" * self.min]

    def draw(self, dice: Dice, listed: Sequence[Any]) -> Any:
        """Only the game knows which words make sense."""
        return dice.choice(listed)


Input = NumberInput | SubsetInput | OrderInput | TextInput


def _past_limit(variant: str, message: str, **limits: int) -> Refusal:
    return Refusal("illegal_action", message.format(**limits), {"variant": variant, **limits})


def _items(items: Sequence[Scalar]) -> tuple[Scalar, ...]:
    if len(items) > MAX_ITEMS or not all(type(item) in (str, int, bool) for item in items):
        raise ValueError(f"An input lists at most {MAX_ITEMS} items, each a string, an integer or a bool.")
    return tuple(items)


def _among(items: Sequence[Scalar], value: Any) -> list[Scalar] | None:
    """`value` in the order of `items`, or None if it is no list of them. Items may repeat."""
    if type(value) not in (list, tuple) or len(value) > len(items):
        return None
    # `repr` tells True from 1, and takes whatever a frame may hold.
    wanted = Counter(map(repr, value))
    found = []
    for item in items:
        if wanted[repr(item)]:
            wanted[repr(item)] -= 1
            found.append(item)
    return found if len(found) == len(value) else None


def _distinct(values: list[list[Scalar]]) -> list[list[Scalar]]:
    return list({repr(value): value for value in values}.values())
