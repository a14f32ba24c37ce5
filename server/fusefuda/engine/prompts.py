"""Questions and their answers. An action is legal exactly when a prompt offers it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from fusefuda.engine.dice import Dice

Scalar = str | int | bool
Action = dict[str, Any]
"""One choice's `do` plus one listed value for each of its `pick` fields. Values are scalars."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """`about` holds facts for display, such as a cost. It is no part of the action.

    `ends` says that taking it is sure, from what its seat knows, to end the match or that seat's part in it.
    """

    do: dict[str, Scalar]
    pick: Mapping[str, Sequence[Scalar]] = {}
    about: Mapping[str, Any] = {}
    ends: Literal["win", "loss"] | None = None

    def actions(self) -> Iterator[Action]:
        for values in product(*self.pick.values()):
            yield {**self.do, **dict(zip(self.pick, values, strict=True))}


class Prompt(Struct, frozen=True, omit_defaults=True):
    """What one seat is asked.

    `key` names the question's text, and `about` fills it in. `topic` tells two askings of one key apart
    (say, by the turn's number): when key or topic changes, answers to the old question become stale.
    The topic never leaves the server.
    """

    key: str
    choices: dict[str, Choice]
    about: Mapping[str, Any] = {}
    topic: str = ""

    def offered(self, action: Mapping[str, Any]) -> Action | None:
        """The offered action that equals `action`, with its fields in order, or None."""
        kind = action.get("kind")
        for choice in self.choices.values():
            if choice.do["kind"] == kind and len(action) == len(choice.do) + len(choice.pick):
                found = _match(choice, action)
                if found is not None:
                    return found
        return None

    def choice_of(self, action: Mapping[str, Any]) -> Choice | None:
        """The choice that offers `action`."""
        return next((each for each in self.choices.values() if Prompt("", {"": each}).offered(action)), None)

    def actions(self) -> Iterator[Action]:
        for choice in self.choices.values():
            yield from choice.actions()

    def random_action(self, dice: Dice) -> Action:
        """Play as the simplest client does: `ready` when it is offered, otherwise at random."""
        choices = list(self.choices.values())
        choice = dice.choice([each for each in choices if each.do["kind"] == "ready"] or choices)
        return {**choice.do, **{field: dice.choice(values) for field, values in choice.pick.items()}}


def _match(choice: Choice, action: Mapping[str, Any]) -> Action | None:
    # Types are compared too, since Python holds True == 1 == 1.0.
    for field, value in choice.do.items():
        given = action.get(field)
        if given != value or type(given) is not type(value):
            return None
    found: Action = dict(choice.do)
    for field, values in choice.pick.items():
        given = action.get(field)
        if given not in values or type(given) is not type(values[values.index(given)]):
            return None
        found[field] = given
    return found
