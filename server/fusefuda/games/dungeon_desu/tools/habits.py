"""Habits laid over the normal bot: always, or never, to buy, summon, spring or make one thing."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from fusefuda.engine import Action, AnyGame, Choice, Dice, Prompt, Sight, replace
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook

_FIELDS: Final = ("card", "monster", "recipe", "job", "material")
"""The fields by which an action names its thing."""


class Habit(NamedTuple):
    """`kind` is an action's. With no `thing`, the habit covers every action of that kind."""

    always: bool
    kind: str
    thing: str = ""

    def __str__(self) -> str:
        return f"{'always' if self.always else 'never'} {self.kind} {self.thing}".strip()

    def covers(self, kind: object, thing: object) -> bool:
        return kind == self.kind and self.thing in ("", thing)


def without_traps(book: Rulebook) -> tuple[Habit, ...]:
    """The mana that traps would cost is left for other things."""
    traps = [name for name, card in book.market.items() if card.type == "trap"]
    return (Habit(False, "spring"), *(Habit(False, "buy", name) for name in traps))


def keep(habits: Sequence[Habit], game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """With habits bound to it, this is a policy for a simulation."""
    return game.advise(replace(sight, prompt=_without(sight.prompt, habits)), dice)


def _without(prompt: Prompt, habits: Sequence[Habit]) -> Prompt:
    banned = [habit for habit in habits if not habit.always]
    return replace(prompt, choices=dict(_narrowed(prompt, banned)))


def _narrowed(prompt: Prompt, habits: Sequence[Habit]) -> Iterable[tuple[str, Choice]]:
    for name, choice in prompt.choices.items():
        kind = choice.do["kind"]
        if field := next((field for field in _FIELDS if field in choice.pick), None):
            things = [each for each in choice.pick[field] if not any(h.covers(kind, each) for h in habits)]
            if things:
                yield name, replace(choice, pick={**choice.pick, field: things})
        elif not any(habit.covers(kind, _thing_of(choice.do)) for habit in habits):
            yield name, choice


def _thing_of(action: Action) -> str:
    return next((str(action[field]) for field in _FIELDS if field in action), "")
