"""Values at the limits of a free input, and just past them, where rules tend to break."""

from typing import Any, Final

from fusefuda.engine import Action, Choice, Dice, NumberInput, OrderInput, SubsetInput
from fusefuda.engine.inputs import Input

_AWKWARD: Final = ("w", "あ", "\U0001f3b2", "Ａ１", "<b>&", "[/]", "{0}%s", "=1,\"'\\", "İß", "0")


def probing_action(choice: Choice, dice: Dice) -> Action:
    """A random action, in which an input is as often as not at an edge."""
    action = choice.random_action(dice)
    for field, limits in choice.input.items():
        if dice.below(2):
            action[field] = dice.choice([*choice.pick[field], *_edges(limits)])
    return action


def past_limits(limits: Input) -> list[Any]:
    """Values that must be refused."""
    if isinstance(limits, NumberInput):
        between = [limits.min + 1] if limits.step > 1 else []
        return [limits.min - limits.step, limits.max + limits.step, *between, float(limits.min), True, "1"]
    if isinstance(limits, SubsetInput | OrderInput):
        items = list(limits.of)
        fewest, most = (limits.min, limits.max) if isinstance(limits, SubsetInput) else (len(items),) * 2
        too_few = [items[: fewest - 1]] if fewest else []
        return [*too_few, [*items, *items, ""][: most + 1], [None], [items], ""]
    return [
        "w" * (limits.max + 1),
        *([" " * limits.min] if limits.min else []),
        "\x1b" * (limits.max or 1),
        1,
    ]


def _edges(limits: Input) -> list[Any]:
    if isinstance(limits, NumberInput):
        near = (limits.min, limits.min + limits.step, -1, 0, 1, limits.max - limits.step, limits.max)
        return [each for each in near if each in range(limits.min, limits.max + 1, limits.step)]
    if isinstance(limits, SubsetInput):
        items = list(limits.of)
        return [
            each for size in (limits.min, limits.max) for each in (items[:size], items[len(items) - size :])
        ]
    if isinstance(limits, OrderInput):
        return [list(limits.of), list(limits.of)[::-1]]
    return [(each * size)[:size] for each in _AWKWARD for size in (limits.min, limits.max)]
