"""A prompt as a numbered question. A number keeps its meaning for as long as the question stands."""

from collections.abc import Hashable

from fusefuda_cli.free_input import limits_in_words, read_typed
from fusefuda_cli.plain.console import Console
from fusefuda_cli.room import lesson
from fusefuda_cli.room.decision import Action, Decision, Option
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import folded, whole_number
from fusefuda_protocol.views import InputView


class Question:
    def __init__(self, scene: Scene, console: Console) -> None:
        self._decision = Decision(scene)
        self._console = console
        self._posed: Hashable = None
        self._options: list[Option] = []

    def follow(self, scene: Scene) -> None:
        self._decision.follow(scene)

    @property
    def wants_text(self) -> bool:
        limits = self._decision.limits
        return limits is not None and limits["type"] == "text"

    def withdraw(self) -> None:
        """Have the next `pose` print the whole question again."""
        self._posed = None

    def pose(self) -> None:
        """Print the question if it is new. What another seat has made possible since gets further numbers."""
        decision, console = self._decision, self._console
        assert decision.scene.prompt
        step = decision.scene.prompt["id"], decision.name, decision.field
        if limits := decision.limits:
            self._pose_input((step, repr(limits)), limits)
            return
        if step != self._posed:
            self._posed, self._options = step, decision.options()
            key = "plain.choose_or_back" if decision.can_go_back else "plain.choose"
            listing = console.numbered([option.label for option in self._options])
            console.write(
                [
                    *self._caption(),
                    decision.title(),
                    *listing,
                    *self._pointer(),
                    console.words(key, count=len(self._options)),
                ]
            )
            return
        listed = [option.value for option in self._options]
        if added := [option for option in decision.options() if option.value not in listed]:
            listing = console.numbered([option.label for option in added], len(listed) + 1)
            console.write([console.words("plain.also"), *listing])
            self._options += added

    def _pose_input(self, step: Hashable, limits: InputView) -> None:
        if step == self._posed:
            return
        self._posed = step
        decision, words = self._decision, self._console.words
        labels = decision.item_labels()
        self._console.write(
            [
                *self._caption(),
                decision.title(),
                *(self._console.numbered(labels) if labels else []),
                limits_in_words(limits, words),
                *[words("input.back")] * decision.can_go_back,
                words(f"input.how.{limits['type']}"),
            ]
        )

    def _answer_input(self, limits: InputView, typed: str) -> Action | None:
        if not typed.strip() or ("of" in limits and whole_number(typed) == 0):
            self._decision.back()
        elif (value := read_typed(limits, typed)) is not None:
            return self._decision.take(value)
        else:
            self._console.write([self._console.words("input.unfit")])
        return None

    def _caption(self) -> list[str]:
        """A lesson's caption stands before the first step of each answer."""
        caption = lesson.caption(self._decision.scene)
        return ["", caption] if caption and not self._decision.can_go_back else []

    def _pointer(self) -> list[str]:
        decision, words = self._decision, self._console.words
        if lesson.point_in(decision.scene).get("retry"):
            return [words("lesson.type", answer="/retry", action=words("command.retry"))]
        if decision.strays:
            return [words("lesson.type", answer=0, action=words("key.back"))]
        if option := decision.pointed():
            return [words("lesson.type", answer=self._options.index(option) + 1, action=option.label)]
        return []

    def answer(self, typed: str) -> Action | None:
        """Take a number, or an option's own name such as a square's. Gives the action once it is whole."""
        decision, words = self._decision, self._console.words
        self.withdraw()
        if limits := decision.limits:
            return self._answer_input(limits, typed)
        number = whole_number(typed)
        if number == 0:
            decision.back()
            return None
        if number is None:
            meant = [
                each
                for each in self._options
                if folded(typed) in (folded(str(each.value)), folded(each.label))
            ]
        else:
            meant = self._options[number - 1 : number]
        if meant and decision.offers(meant[0].value):
            return decision.take(meant[0].value)
        if typed.strip():
            self._console.write([words("plain.gone" if meant else "plain.not_a_number")])
        return None
