"""A numbered list. Its screen passes it the keys; the mouse reaches it directly."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.widget import Widget

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.words import Words

_DIGITS = "123456789"
_GUTTER = 3
_MOVES = {"down": 1, "up": -1, "pagedown": 8, "pageup": -8, "end": 10_000, "home": -10_000}


class Entry(NamedTuple):
    """`about` is for whoever lists the entry, such as the choice that it stands for."""

    label: str
    run: Callable[[], object]
    about: Any = None


class Menu(Widget):
    ALLOW_SELECT = False

    def __init__(self, moved: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = []
        self.highlighted = 0
        self.idle = False
        """Drawn with no highlight, while the arrows do something else."""
        self.pointed: int | None = None
        """The entry that a lesson points at."""
        self._moved = moved
        self._top = 0

    @property
    def current(self) -> Entry | None:
        return self.entries[self.highlighted] if self.entries else None

    def offer(self, entries: Sequence[Entry], start: int | None = None) -> None:
        """Without `start`, the highlight stays on its entry if that is still there."""
        labels, kept = [entry.label for entry in entries], self.current
        if start is None:
            start = labels.index(kept.label) if kept and kept.label in labels else 0
        if labels != [entry.label for entry in self.entries]:
            self.pointed = None
        self.entries, self.highlighted = entries, start
        self.refresh()

    def highlight(self, index: int) -> None:
        self.highlighted = max(0, min(index, len(self.entries) - 1))
        self.refresh()
        self._moved()

    def point_at(self, index: int | None) -> None:
        """The highlight goes there once, which also scrolls the entry into sight."""
        if index != self.pointed:
            self.pointed = index
            self.refresh()
            if index is not None:
                self.highlight(index)

    def keys_to(self, index: int) -> list[str]:
        if index < len(_DIGITS):
            return [_DIGITS[index]]
        return [*["down"] * (index - self.highlighted), *["up"] * (self.highlighted - index), "enter"]

    def digit_keys(self) -> list[Key]:
        digits = " ".join(_DIGITS[: len(self.entries)])
        return [Key(digits, "", lambda digit: self.entries[int(digit) - 1].run())]

    def keys(self, words: Words) -> list[Key]:
        if (current := self.current) is None:
            return []
        return [
            Key(" ".join(_MOVES), words("key.choose"), self._move, "↑↓"),
            key("enter", words("key.select"), current.run),
            *self.digit_keys(),
        ]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Text:
        width, height = self.size
        rows = self._rows(width)
        own = [number for number, (index, _) in enumerate(rows) if index == self.highlighted] or [0]
        self._top = max(0, min(max(self._top, own[-1] + 1 - height), own[0], len(rows) - height))
        lines = []
        for number, (index, text) in list(enumerate(rows))[self._top : self._top + height]:
            first = number == 0 or rows[number - 1][0] != index
            chosen = index == self.highlighted and not self.idle
            pointed = index == self.pointed
            line = Text(style="bold reverse #7fdcff" if pointed else "bold reverse #e0af68" * chosen)
            line.append(
                ((">" if chosen else " ") + _DIGITS[index : index + 1] if first else "").ljust(_GUTTER),
                "bold",
            )
            line.append(set_cell_size(text, max(0, width - _GUTTER - 1)))
            above, below = number == self._top > 0, number == self._top + height - 1 < len(rows) - 1
            lines.append(line.append("↑" if above else "↓" if below else " ", "bold"))
        return Text("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        for index, _ in self._rows(self.size.width)[self._top + event.y :][:1]:
            self.entries[index].run()

    def on_mouse_scroll_down(self) -> None:
        self.highlight(self.highlighted + 1)

    def on_mouse_scroll_up(self) -> None:
        self.highlight(self.highlighted - 1)

    def _move(self, name: str) -> None:
        target = self.highlighted + _MOVES[name]
        self.highlight(target % len(self.entries) if name in ("up", "down") else target)

    def _rows(self, width: int) -> list[tuple[int, str]]:
        """Each line, with the index of its entry."""
        return [
            (index, line)
            for index, entry in enumerate(self.entries)
            for line in wrapped(entry.label, width - _GUTTER - 1)
        ]
