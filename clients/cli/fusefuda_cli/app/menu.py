"""A numbered list. Its screen passes it the keys; the mouse reaches it directly."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.table import Table
from rich.text import Text
from textual.widgets import OptionList

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.words import Words

_DIGITS = "123456789"


class Entry(NamedTuple):
    """`about` is for whoever lists the entry, such as the card that it acts on."""

    label: str
    run: Callable[[], object]
    about: Any = None


class Menu(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = []

    @property
    def current(self) -> Entry | None:
        return self.entries[self.highlighted] if self.entries and self.highlighted is not None else None

    def offer(self, entries: Sequence[Entry], start: int | None = None) -> None:
        """Without `start`, the highlight stays on its entry if that is still there."""
        labels, kept = [entry.label for entry in entries], self.current
        if start is None:
            start = labels.index(kept.label) if kept and kept.label in labels else 0
        changed = labels != [entry.label for entry in self.entries]
        self.entries = entries
        if changed:
            self.set_options([_row(number, label) for number, label in enumerate(labels)])
        self.highlighted = start if entries else None

    def digit_keys(self) -> list[Key]:
        return [
            Key(" ".join(_DIGITS[: len(self.entries)]), "", lambda digit: self.entries[int(digit) - 1].run())
        ]

    def keys(self, words: Words) -> list[Key]:
        if not self.entries:
            return []
        moves: dict[str, Callable[[], None]] = {
            "down": self.action_cursor_down,
            "up": self.action_cursor_up,
            "home": self.action_first,
            "end": self.action_last,
            "pageup": self.action_page_up,
            "pagedown": self.action_page_down,
        }
        return [
            Key(" ".join(moves), words("key.choose"), lambda name: moves[name](), "↑↓"),
            key("enter", words("key.select"), lambda: self.current and self.current.run()),
            *self.digit_keys(),
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self.entries) and self.options[event.option_index] is event.option:
            self.entries[event.option_index].run()


def _row(index: int, label: str) -> Table:
    row = Table.grid(expand=True)
    row.add_column(width=2)
    row.add_column(ratio=1, overflow="fold")
    row.add_row(Text(_DIGITS[index : index + 1], "bold"), Text(label))
    return row
