"""A free input in a stage's list: items to tick, or an entry that opens a box to type in."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from textual.widget import Widget
from textual.worker import Worker

from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.keys import Key
from fusefuda_cli.app.menu import Entry, Menu
from fusefuda_cli.free_input import limits_in_words, read_typed, within
from fusefuda_cli.room.decision import Decision
from fusefuda_protocol.views import InputView


class InputControl:
    def __init__(
        self,
        owner: Widget,
        menu: Menu,
        decision: Decision,
        take: Callable[[Any], None],
        redraw: Callable[[], None],
    ) -> None:
        self._owner, self._menu, self._decision, self._take, self._redraw = (
            owner,
            menu,
            decision,
            take,
            redraw,
        )
        self._step: Hashable = None
        self._ticked: list[int] = []
        self._typing: Worker[None] | None = None

    def follow(self, step: Hashable) -> None:
        """What was ticked or typed belongs to one step of one question."""
        step = step, repr(self._decision.limits)
        if step != self._step:
            self._step, self._ticked = step, []
            if self._typing:
                self._typing.cancel()

    def entries(self, limits: InputView) -> list[Entry]:
        words = self._decision.scene.words
        rule = limits_in_words(limits, words)
        if "of" not in limits:
            return [Entry(words("input.type", rule=rule), partial(self._open_box, limits, ""))]
        entries = [
            Entry(f"[{self._mark(limits, place)}] {label}", partial(self._tick, place))
            for place, label in enumerate(self._decision.item_labels())
        ]
        value = [limits["of"][place] for place in self._ticked]
        if not within(limits, value):
            return [*entries, Entry(rule, self._owner.app.bell)]
        return [*entries, Entry(words("input.done", count=len(value)), partial(self._take, value))]

    def keys(self) -> list[Key]:
        """A digit begins the number, where it would otherwise take an entry of the list."""
        limits = self._decision.limits
        if limits is None or limits["type"] != "number":
            return []
        return [Key(" ".join("0123456789-"), "", partial(self._open_box, limits))]

    def _mark(self, limits: InputView, place: int) -> str:
        if place not in self._ticked:
            return " "
        return str(self._ticked.index(place) + 1) if limits["type"] == "order" else "x"

    def _tick(self, place: int) -> None:
        if place in self._ticked:
            self._ticked.remove(place)
        else:
            self._ticked.append(place)
        self._redraw()
        self._menu.highlight(place)

    def _open_box(self, limits: InputView, begun: str) -> None:
        if self._typing is None or self._typing.is_finished:
            self._typing = self._owner.run_worker(self._ask(limits, begun))

    async def _ask(self, limits: InputView, begun: str) -> None:
        words = self._decision.scene.words
        dialogs = Dialogs(self._owner.app, words)
        title = question = f"{self._decision.title()} {limits_in_words(limits, words)}"
        typed: str | None = begun
        while (typed := await dialogs.ask(title, typed or "", go_on=True)) is not None:
            if (value := read_typed(limits, typed)) is not None:
                self._typing = None
                self._take(value)
                return
            title = f"{words('input.unfit')} {question}"
