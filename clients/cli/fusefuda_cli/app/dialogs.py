"""Questions as boxes over the screen."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from fusefuda_cli.app.keys import Key, KeyBar, KeyedScreen, key
from fusefuda_cli.app.line_input import LineInput
from fusefuda_cli.app.menu import Entry, Menu
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.qr_code import qr_rows
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused

T = TypeVar("T")


def logo(words: Words) -> Static:
    cards = f"┌─┐┌─┐┌─┐\n│?││?││!│  F U S E F U D A\n└─┘└─┘└─┘  {words('home.tagline')}"
    return Static(cards, id="logo", markup=False)


class Box(KeyedScreen[None]):
    """Gives its answer through `answer`; whoever opened it closes it."""

    def __init__(self, title: str, words: Words) -> None:
        super().__init__()
        self.heading = title
        self.words = words
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    def compose(self) -> ComposeResult:
        if self.has_class("-first"):
            yield logo(self.words)
        with Vertical(id="box"):
            yield Paragraphs(self.heading.split("\n"), id="title")
            yield from self.contents()
        yield KeyBar()

    def contents(self) -> ComposeResult:
        return []

    def on_mount(self) -> None:
        self.call_next(self.show_keys)

    def give(self, answer: Any = None) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)

    def key_groups(self) -> list[list[Key]]:
        return [[key("escape", self.words("key.cancel"), self.give)]]


class Picker(Box):
    def __init__(self, title: str, words: Words, labels: Sequence[str], start: int) -> None:
        super().__init__(title, words)
        self.menu = Menu()
        self.menu.offer(
            [Entry(label, partial(self.give, index)) for index, label in enumerate(labels)], start
        )

    def contents(self) -> ComposeResult:
        yield self.menu

    def key_groups(self) -> list[list[Key]]:
        # Esc does not quit, so that one press too many on the way back costs nothing.
        at_home = self.heading.rpartition("\n")[2] == self.words("home.title")
        names, label = ("q", "quit") if at_home else ("escape q", "back")
        return [[*self.menu.keys(self.words), key(names, self.words(f"key.{label}"), self.give)]]


class Asker(Box):
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, words: Words, default: str, go_on: bool) -> None:
        super().__init__(title, words)
        self._input = LineInput(default, compact=True, select_on_focus=False)
        self._replaces = not go_on

    def on_mount(self) -> None:
        # Not when the focus comes, which may be after the first keys.
        if self._replaces:
            self._input.select_all()
        else:
            self._input.action_end()

    def line_input(self) -> LineInput:
        return self._input

    def contents(self) -> ComposeResult:
        yield self._input

    def key_groups(self) -> list[list[Key]]:
        submit = key("enter", self.words("key.select"), lambda: self.give(self._input.value))
        return [[submit, *super().key_groups()[0]]]


class Page(Box):
    def __init__(self, title: str, words: Words, lines: Sequence[str], at_end: bool = False) -> None:
        super().__init__(title, words)
        self._scroll = VerticalScroll(Paragraphs(lines), can_focus=False)
        self._at_end = at_end

    def contents(self) -> ComposeResult:
        yield self._scroll

    def on_mount(self) -> None:
        if self._at_end:
            self._scroll.scroll_end(animate=False)

    def key_groups(self) -> list[list[Key]]:
        page = self._scroll
        # Not the widget's `action_` methods, which raise on a page that is too short to scroll.
        moves: dict[str, Callable[[], None]] = {
            "down": page.scroll_down,
            "up": page.scroll_up,
            "pagedown": page.scroll_page_down,
            "space": page.scroll_page_down,
            "pageup": page.scroll_page_up,
            "home": page.scroll_home,
            "end": page.scroll_end,
        }
        scroll = Key(" ".join(moves), self.words("key.scroll"), lambda name: moves[name](), "↑↓")
        return [[scroll, key("escape enter q", self.words("key.close"), self.give)]]


class LinkPage(Box):
    """Fills the screen, since a QR code takes most of 24 rows. One that does not fit is left out."""

    def __init__(self, title: str, words: Words, lines: Sequence[str], link: str, blocks: bool) -> None:
        super().__init__(title, words)
        self._link = link
        self._rows = qr_rows(link) if blocks else []
        self._code = Static("\n".join(self._rows), id="qr", markup=False)
        self._lines = [title, *(part for line in lines for part in ("", line))]
        self._text = Paragraphs(self._lines)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._code, self._text)
        yield Paragraphs([self._link], id="link")
        yield KeyBar()

    def on_resize(self) -> None:
        width, height = self.size
        below = 1 + len(wrapped(self._link, width))
        fits = bool(self._rows) and len(self._rows) + below <= height and len(self._rows[0]) + 20 <= width
        self._code.display = fits
        self._text.say(*self._lines, *(["", self.words("qr.too_small")] if self._rows and not fits else []))

    def key_groups(self) -> list[list[Key]]:
        copy = key("c", self.words("key.copy"), lambda: self.app.copy_to_clipboard(self._link))
        return [[copy, key("escape enter q", self.words("key.close"), self.give)]]


class Dialogs:
    """A Dialog. Cancelling a question takes its box away."""

    interactive = True

    def __init__(self, app: App[Any], words: Words, ascii_only: bool = False) -> None:
        self._app = app
        self._ascii_only = ascii_only
        self._words = words

    async def choose(self, title: str, labels: Sequence[str], start: int = 0) -> int | None:
        index: int | None = await self._open(Picker(title, self._words, labels, start))
        return index

    async def ask(self, title: str, default: str = "", *, go_on: bool = False) -> str | None:
        """Typing replaces `default`, or with `go_on` adds to it."""
        typed: str | None = await self._open(Asker(title, self._words, default, go_on))
        return typed

    async def show(self, title: str, lines: Sequence[str], at_end: bool = False) -> None:
        await self._open(Page(title, self._words, lines, at_end))

    async def show_link(self, title: str, lines: Sequence[str], link: str) -> None:
        await self._open(LinkPage(title, self._words, lines, link, blocks=not self._ascii_only))

    async def refuse(self, refusal: Refused) -> None:
        await self.show(self._words("home.refused"), [self._words.refusal(refusal)])

    async def wait(self, title: str, work: Awaitable[T]) -> T | None:
        box, task = Box(title, self._words), asyncio.ensure_future(work)
        task.add_done_callback(lambda _: box.give())
        try:
            await self._open(box)
            return task.result() if task.done() else None
        finally:
            task.cancel()

    async def _open(self, box: Box) -> Any:
        box.set_class(len(self._app.screen_stack) == 1, "-first")
        self._app.push_screen(box)
        try:
            return await box.answer
        finally:
            if box in self._app.screen_stack[-1:]:
                self._app.pop_screen()
