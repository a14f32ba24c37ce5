"""Answering a prompt one step at a time: a choice, then a value for each of its picks."""

from typing import Any, NamedTuple

from fusefuda_cli.boards import board_of
from fusefuda_cli.boards.board import allows, picked_label
from fusefuda_cli.room import lesson
from fusefuda_cli.room.caution import is_fatal
from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import ChoiceView, InputView

Action = dict[str, Any]

_ORDERS_KEPT = 200


class Option(NamedTuple):
    """`value` is a choice's name, or a value of the field being picked."""

    label: str
    value: Any


class Decision:
    """A half-made answer. It survives a new scene as long as the same prompt still offers it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._name: str | None = None
        self.picked: dict[str, Any] = {}
        self._orders: dict[frozenset[str], list[str]] = {}
        self.restart()

    @property
    def choices(self) -> dict[str, ChoiceView]:
        return self.scene.prompt["choices"] if self.scene.prompt else {}

    @property
    def choice(self) -> ChoiceView | None:
        return None if self._name is None else self.choices.get(self._name)

    @property
    def name(self) -> str | None:
        return self._name

    @property
    def field(self) -> str | None:
        """The field to pick now, or None while no choice is made."""
        picks = self.choice.get("pick", {}) if self.choice else {}
        return next((field for field in picks if field not in self.picked), None)

    @property
    def values(self) -> list[Any]:
        return self.choice["pick"][self.field] if self.choice and self.field else []

    @property
    def limits(self) -> InputView | None:
        """The limits of the field to pick now, if it is a free input."""
        return self.choice.get("input", {}).get(self.field) if self.choice and self.field else None

    def item_labels(self) -> list[str]:
        """The items of the subset or the order that is asked for now."""
        choice, field, limits, board = self.choice, self.field, self.limits, board_of(self.scene)
        if not (choice and field and limits):
            return []
        return [board.value_label(choice, field, item) for item in limits.get("of", ())]

    @property
    def can_go_back(self) -> bool:
        return bool(self.picked) or self._name != self._only_choice()

    def follow(self, scene: Scene) -> None:
        before, self.scene = self.scene.prompt, scene
        same = before and scene.prompt and before["id"] == scene.prompt["id"]
        choice = self.choice
        stands = choice and self.field and all(allows(choice, *each) for each in self.picked.items())
        if not (same and stands):
            self.restart()

    def restart(self) -> None:
        self._name, self.picked = self._only_choice(), {}

    def back(self) -> None:
        if self.picked:
            self.picked.popitem()
        else:
            self.restart()

    def title(self) -> str:
        words, prompt = self.scene.words, self.scene.prompt
        if prompt is None:
            return ""
        if self.choice is None or self.field is None:
            return words.prompt(prompt)
        if not self.can_go_back:
            if prompt["key"] == self.field:  # The prompt has asked for it already.
                return self._with_ends(words.prompt(prompt), self.choice)
            return self._with_ends(f"{words.prompt(prompt)} {words.pick(self.field)}", self.choice)
        board = board_of(self.scene)
        so_far = [picked_label(board, self.choice, field, value) for field, value in self.picked.items()]
        return " > ".join([board.choice_label(self.choice), *so_far, words.pick(self.field)])

    def options(self) -> list[Option]:
        board = board_of(self.scene)
        if (choice := self.choice) and (field := self.field):
            return [Option(picked_label(board, choice, field, value), value) for value in self.values]
        choices = self.choices
        ranked = sorted(self._order(), key=lambda name: (is_fatal(choices[name]), board.rank(choices[name])))
        return [
            Option(self._with_ends(board.choice_label(choices[name]), choices[name]), name) for name in ranked
        ]

    @property
    def strays(self) -> bool:
        """Whether what is chosen so far must be taken back, to reach what a lesson points at."""
        point = lesson.point_in(self.scene)
        return "choice" in point and self.can_go_back and not lesson.fits(point, self._name, self.picked)

    def pointed(self) -> Option | None:
        """The option that a lesson points at. Where any value will do, the first."""
        point = lesson.point_in(self.scene)
        if "choice" not in point or self.strays:
            return None
        wanted = point.get("pick", {}).get(self.field, self.values[0]) if self.field else point["choice"]
        return next((option for option in self.options() if option.value == wanted), None)

    def offers(self, value: Any) -> bool:
        return value in (self.values if self.field else self.choices)

    def take(self, value: Any) -> Action | None:
        """Take one of `options`. Gives the action once it is whole."""
        if self.field is None:
            return self.begin(value)
        self.picked[self.field] = value
        return self._whole()

    def begin(self, name: str, **picked: Any) -> Action | None:
        """Start on a choice, perhaps with some of its picks."""
        self._name, self.picked = name, picked
        return self._whole()

    def _order(self) -> list[str]:
        """As these choices were first listed: a patch puts one that a takeback restores at the end."""
        order = self._orders.setdefault(frozenset(self.choices), list(self.choices))
        if len(self._orders) > _ORDERS_KEPT:
            del self._orders[next(iter(self._orders))]
        return order

    def _with_ends(self, label: str, choice: ChoiceView) -> str:
        if "ends" not in choice:
            return label
        ends = self.scene.words.say(f"ends.{choice['ends']}")
        return label if ends in label else self.scene.words("ends", label=label, ends=ends)

    def _whole(self) -> Action | None:
        if self.choice is None or self.field is not None:
            return None
        action = self.choice["do"] | self.picked
        self.restart()
        return action

    def _only_choice(self) -> str | None:
        """A prompt with one choice goes straight to its picks."""
        names = list(self.choices)
        return names[0] if len(names) == 1 and self.choices[names[0]].get("pick") else None
