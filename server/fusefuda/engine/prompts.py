"""Questions and their answers. An action is legal exactly when a prompt offers it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from fusefuda.engine.dice import Dice
from fusefuda.engine.inputs import Input
from fusefuda.engine.inputs import Scalar as Scalar
from fusefuda.engine.refusal import Refusal

Action = dict[str, Any]
"""One choice's `do` plus a value for each of its `pick` fields: a scalar, or an input's list of them."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """`about` holds facts for display, such as a cost. It is no part of the action.

    `ends` says that taking it is sure, from what its seat knows, to end the match or that seat's part in it.

    A field of `input` takes any value within its limits. It is in `pick` too, with a few legal values: the
    game's own if it lists some, and otherwise the engine's.
    """

    do: dict[str, Scalar]
    pick: Mapping[str, Sequence[Any]] = {}
    about: Mapping[str, Any] = {}
    ends: Literal["win", "loss"] | None = None
    input: Mapping[str, Input] = {}

    def __post_init__(self) -> None:
        if self.input:
            listed = {field: _listed(self, field) for field in self.input}
            force_setattr(self, "pick", {**self.pick, **listed})

    def random_action(self, dice: Dice) -> Action:
        action: Action = dict(self.do)
        for field, values in self.pick.items():
            action[field] = (
                self.input[field].draw(dice, values) if field in self.input else dice.choice(values)
            )
        return action

    def actions(self) -> Iterator[Action]:
        """The listed actions. An input allows more."""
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
        """The offered action that equals `action`, with its fields in order and its inputs read, or None."""
        kind = action.get("kind")
        for choice in self.choices.values():
            if choice.do["kind"] == kind and len(action) == len(choice.do) + len(choice.pick):
                try:
                    found = _match(choice, action)
                except Refusal:
                    continue
                if found is not None:
                    return found
        return None

    def refusal_of(self, action: Mapping[str, Any]) -> Refusal:
        """Why `action` is not offered. It names the limit, if an input is past one."""
        for choice in self.choices.values():
            if action.keys() == {*choice.do, *choice.pick}:
                try:
                    _match(choice, action)
                except Refusal as refusal:
                    return refusal
        return not_offered()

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
        return choice.random_action(dice)


def not_offered() -> Refusal:
    return Refusal("illegal_action", "That is not one of your choices now.")


def _listed(choice: Choice, field: str) -> list[Any]:
    limits = choice.input[field]
    if not isinstance(limits, Input):
        raise TypeError(
            f"The input for {field!r} is {limits!r:.80}. "
            "It must be a NumberInput, SubsetInput, OrderInput or TextInput."
        )
    try:
        return [limits.read(value) for value in choice.pick.get(field, ())] or limits.listed()
    except Refusal as refusal:
        raise ValueError(f"`pick` lists a value for {field!r} that its input refuses: {refusal}") from None


def _match(choice: Choice, action: Mapping[str, Any]) -> Action | None:
    """Raises Refusal if all fits but an input."""
    # Types are compared too, since Python holds True == 1 == 1.0.
    for field, value in choice.do.items():
        given = action.get(field)
        if given != value or type(given) is not type(value):
            return None
    found: Action = dict(choice.do)
    for field, values in choice.pick.items():
        given = action.get(field)
        listed = given in values and type(given) is type(values[values.index(given)])
        if not listed and field not in choice.input:
            return None
        found[field] = given
    if choice.input:
        for field, limits in choice.input.items():
            try:
                found[field] = limits.read(found[field])
            except Refusal as refusal:
                facts = {**(refusal.facts or {}), "field": field}
                raise Refusal(refusal.code, f"`{field}`: {refusal}", facts) from None
    return found
