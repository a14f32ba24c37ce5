"""A free input's limits, so that a slip is named before it is sent. The server has the last word."""

import re
from collections import Counter
from typing import Any

from fusefuda_cli.words import Words, folded
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.views import InputView

NOTHING = "-"
# A Japanese keyboard gives the long vowel mark for the minus key.
_DASHES = str.maketrans("\u2212\u30fc", "--")
_NUMBER = re.compile(r"[+-]?([0-9]{1,16}|[0-9]{1,3}(,[0-9]{3}){1,5})")
_RUN = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


def within(limits: InputView, value: Any) -> bool:
    if limits["type"] == "number":
        return type(value) is int and value in range(limits["min"], limits["max"] + 1, limits.get("step", 1))
    if limits["type"] == "text":
        return isinstance(value, str) and limits["min"] <= len(value) <= limits["max"]
    if not isinstance(value, list) or Counter(map(repr, value)) - Counter(map(repr, limits["of"])):
        return False
    return limits.get("min", len(limits["of"])) <= len(value) <= limits.get("max", len(limits["of"]))


def limits_in_words(limits: InputView, words: Words) -> str:
    """The sentence with which the server would refuse a value past them."""
    variant: str = limits["type"]
    if limits.get("step", 1) > 1:
        variant = "step"
    elif variant == "subset" and limits["min"] == limits["max"]:
        variant = "exactly"
    return words.say(f"error.illegal_action.{variant}", {**limits, "count": len(limits.get("of", ()))})


def read_typed(limits: InputView, typed: str) -> Any:
    """The value that was typed, or None if it is none within the limits. Items go by their numbers."""
    plain = folded(typed).translate(_DASHES)
    value: Any
    if limits["type"] == "number":
        value = int(plain.replace(",", "")) if _NUMBER.fullmatch(plain) else None
    elif limits["type"] == "text":
        value = "" if plain == NOTHING and limits["min"] == 0 else plain_text(typed)
    else:
        value = [] if plain == NOTHING else _items(limits["of"], plain)
    return value if within(limits, value) else None


def _items(items: list[Any], typed: str) -> list[Any] | None:
    numbers: list[int] = []
    for part in re.findall(r"[^\s,、]+", typed)[: len(items) + 1]:
        if not (run := _RUN.fullmatch(part)):
            return None
        first, last = int(run[1]), int(run[2] or run[1])
        step = 1 if first <= last else -1
        numbers += range(first, last + step, step)
    sound = numbers and len(set(numbers)) == len(numbers) and all(1 <= each <= len(items) for each in numbers)
    return [items[number - 1] for number in numbers] if sound else None
