"""One list of keys both fills the footer and answers the keyboard, so the two cannot disagree."""

import asyncio
import unicodedata
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.screen import Screen
from textual.widget import Widget

from fusefuda_cli.app.line_input import LineInput, hand_on

T = TypeVar("T")

ONE_LINE_WIDTH = 150

_SHOWN = {"enter": "Enter", "escape": "Esc", "tab": "Tab", "space": "Space"}
_SHOWN |= {"left": "←", "up": "↑", "down": "↓", "right": "→"}


def shown_name(name: str) -> str:
    return _SHOWN.get(name, name)


class Key(NamedTuple):
    """`run` gets the name that was pressed. A key with no label works, but is not in the footer."""

    names: str
    label: str
    run: Callable[[str], object]
    shown: str = ""
    spare: bool = False
    """The footer may leave it out to make room, because the menu offers the same."""

    @property
    def first(self) -> str:
        return self.names.split()[0]


def key(names: str, label: str, run: Callable[[], object]) -> Key:
    return Key(names, label, lambda _: run())


class _Caption(NamedTuple):
    name: str
    shown: str
    label: str
    spare: bool


class KeyBar(Widget):
    """Each group of keys has a line, unless all fit on one."""

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[list[_Caption]] = []

    def show(self, *groups: Sequence[Key]) -> None:
        listed = [
            [_Caption(k.first, k.shown or shown_name(k.first), k.label, k.spare) for k in g if k.label]
            for g in groups
        ]
        if listed != self._groups:
            self._groups = listed
            self.refresh(layout=True)

    def render(self) -> Text:
        width = self.app.size.width
        groups = (
            [[each for group in self._groups for each in group]] if width >= ONE_LINE_WIDTH else self._groups
        )
        bar = Text("\n").join(_line(group, width) for group in groups)
        bar.no_wrap = True
        return bar

    def on_resize(self) -> None:
        self.refresh(layout=True)

    def on_click(self, event: events.Click) -> None:
        if (name := event.style.meta.get("key")) and isinstance(self.screen, KeyedScreen):
            self.screen.press(name)


def _fits(keys: list[_Caption], width: int) -> bool:
    return cell_len("  ".join(f"{each.shown} {each.label}" for each in keys)) < width


def _line(keys: list[_Caption], width: int) -> Text:
    for spare in [each for each in keys if each.spare]:
        if not _fits(keys, width):
            keys = [each for each in keys if each != spare]
    roomy = _fits(keys, width)
    line = Text(" " if roomy else "")
    for name, shown, label, _ in keys:
        click = Style(meta={"key": name})
        line.append(shown, click + Style(color="#e0af68", bold=True))
        line.append(f" {label}" + ("  " if roomy else " "), click)
    line.truncate(width)
    return line


class KeyedScreen(Screen[T]):
    AUTO_FOCUS: ClassVar[str | None] = None

    def key_groups(self) -> list[list[Key]]:
        raise NotImplementedError

    def show_keys(self) -> None:
        for bar in self.query(KeyBar):
            bar.show(*self.key_groups())

    def line_input(self) -> LineInput | None:
        """Where typing goes just now."""
        return None

    async def on_key(self, event: events.Key) -> None:
        if await self._answer_key(event):
            event.stop()
            event.prevent_default()
            # A box that this key opens must be there for the next one, which may be waiting already.
            await asyncio.sleep(0)

    async def _answer_key(self, event: events.Key) -> bool:
        top = self.app.screen
        if top is not self and isinstance(top, KeyedScreen) and top.line_input():
            hand_on(event, top)
            return True
        if (line := self.line_input()) and await line.take(event):
            return True
        # An input method left switched on sends full-width letters.
        typed = unicodedata.normalize("NFKC", event.character or "").lower()
        return self.press(event.key) or (
            event.is_printable and self.press("space" if typed == " " else typed)
        )

    def press(self, name: str) -> bool:
        for each in (each for group in self.key_groups() for each in group):
            if name in each.names.split():
                each.run(name)
                self.show_keys()
                return True
        return False
