"""What every stage has: a question, its list of answers, and the log."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Protocol

from rich.text import Text
from textual.containers import Container, Vertical
from textual.widgets import Static

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.log_pane import LogPane
from fusefuda_cli.app.menu import Entry, Menu
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.app.stages.input_control import InputControl
from fusefuda_cli.room.caution import is_fatal
from fusefuda_cli.room.decision import Action, Decision, Option
from fusefuda_cli.room.lesson import is_done
from fusefuda_cli.scene import Line, Scene


class Controller(Protocol):
    """The screen around a stage: a live room or a replay."""

    @property
    def lines(self) -> Sequence[Line]: ...
    @property
    def hinted(self) -> Action | None: ...
    @property
    def link(self) -> str: ...
    def answer(self, action: Action) -> None: ...
    def can(self, name: str) -> bool: ...
    def command(self, name: str, typed: str = "") -> None: ...
    def read(self, title: str, lines: Sequence[str]) -> None: ...
    def extras(self) -> list[Entry]: ...
    def show_keys(self) -> None: ...


class Label(Static):
    """Lays the screen out again only when its text has changed."""

    def say(self, text: Text) -> None:
        if text != self.content:
            self.update(text)


class Stage(Container):
    def __init__(self, scene: Scene, controller: Controller) -> None:
        super().__init__()
        self.scene = scene
        self.controller = controller
        self.followed = scene.seat
        """The seat whose own lines the log shows."""
        self.decision = Decision(scene)
        self.menu = Menu(self.highlight_moved)
        self.log_pane = LogPane()
        self.question = Paragraphs(id="question")
        self.asking = Vertical(self.question, self.menu, id="asking")
        self._listed: Hashable = None
        self._input_control = InputControl(self, self.menu, self.decision, self.take, self.redraw)

    def show(self, scene: Scene, events: list[dict[str, Any]]) -> None:
        self.scene = scene
        self.decision.follow(scene)
        self.follow(events)
        self.redraw()

    def follow(self, events: list[dict[str, Any]]) -> None:
        """Bring the stage's own state in line with a new scene."""

    def draw(self) -> None:
        """Fill the stage's own widgets."""

    def highlight_moved(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def redraw(self) -> None:
        listed, self._listed = self._listed, self.listing()
        self._input_control.follow(self._listed)
        entries, kept = self.entries(), self.menu.current
        stays = listed == self._listed and kept is not None and kept.label in (each.label for each in entries)
        safe = next((index for index, each in enumerate(entries) if not is_fatal(each.about)), 0)
        self.menu.offer(entries, None if stays else safe)
        self.question.set_class("outcome" in self.scene.view, "-ending")
        self.question.say(self.title())
        self.log_pane.show(self.controller.lines, self.followed)
        self.draw()
        self.controller.show_keys()

    def listing(self) -> Hashable:
        """When this changes, the highlight goes back to the first entry that is not fatal."""
        return self.scene.prompt and self.scene.prompt["id"], self.decision.name, self.decision.field

    def title(self) -> str:
        if self.scene.prompt and not is_done(self.scene):
            return self.decision.title()
        return self.scene.verdict() or (
            self.scene.waiting_for() if "asked" in self.scene.room or not self.scene.game else ""
        )

    def entries(self) -> list[Entry]:
        if is_done(self.scene):
            return self.controller.extras()
        extras = [] if self.decision.can_go_back else self.controller.extras()
        if limits := self.decision.limits:
            return [*self._input_control.entries(limits), *extras]
        return [*map(self.entry, self.decision.options()), *extras]

    def entry(self, option: Option) -> Entry:
        choice = None if self.decision.field else self.decision.choices[option.value]
        return Entry(option.label, partial(self.take, option.value), choice)

    def take(self, value: Any) -> None:
        self.conclude(self.decision.take(value))

    def conclude(self, action: Action | None) -> None:
        if action:
            self.controller.answer(action)
        self.redraw()

    def back(self) -> None:
        self.decision.back()
        self.redraw()

    def keys(self) -> list[Key]:
        words = self.scene.words
        back = [key("escape backspace", words("key.back"), self.back)] if self.decision.can_go_back else []
        return [*self._input_control.keys(), *self.menu.keys(words), *back]

    def point_out(self) -> list[str]:
        """Marks the entry that a lesson points at, and gives the keys that lead there next."""
        decision, entries = self.decision, self.menu.entries
        rows = []
        if option := decision.pointed():
            wanted = self.entry(option)
            rows = [
                row
                for row, each in enumerate(entries)
                if (each.label, each.about) == (wanted.label, wanted.about)
            ]
        self.menu.point_at(rows[0] if rows else None)
        return self.menu.keys_to(rows[0]) if rows else ["escape"] * decision.strays

    def page_keys(self) -> list[Key]:
        """Keys that only look at things, and so work in a replay too."""
        return []

    def guide(self) -> list[str]:
        return []
