"""Questions as numbered lines. The output holds no colour and no cursor movement."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from typing import Any, TypeVar

from rich.cells import cell_len

from fusefuda_cli.language import can_print
from fusefuda_cli.line_reader import LineReader
from fusefuda_cli.qr_code import qr_rows
from fusefuda_cli.words import Words, folded, whole_number

T = TypeVar("T")

_WIDTH = 79
_MANY = 9
_SHORT = 12


class Console:
    """A Dialog. Its questions raise EOFError when the input ends."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.input = LineReader()

    @property
    def interactive(self) -> bool:
        return self.input.interactive

    def write(self, lines: Iterable[str]) -> None:
        print("".join(f"{line}\n" for line in lines), end="", flush=True)

    def numbered(self, labels: Sequence[str], first: int = 1) -> list[str]:
        """One to a line; but many short ones, such as squares, share lines."""
        items = [f"  {number}. {label}" for number, label in enumerate(labels, first)]
        if len(labels) <= _MANY or max(map(cell_len, labels)) > _SHORT:
            return items
        lines = [""]
        for item in items:
            if cell_len(lines[-1] + item) > _WIDTH:
                lines.append("")
            lines[-1] += item
        return lines

    async def choose(self, title: str, labels: Sequence[str], start: int = 0) -> int | None:
        self.write(["", *title.split("\n"), *self.numbered(labels)])
        while True:
            self.write([self.words("plain.choose_or_back", count=len(labels))])
            typed = await self.input.read()
            if folded(typed) == "/quit":
                raise EOFError
            if (number := whole_number(typed)) is not None and number <= len(labels):
                return number - 1 if number else None
            self.write([self.words("plain.not_a_number")])

    async def ask(self, title: str, default: str = "") -> str | None:
        self.write(
            [self.words("plain.ask_or_default" if default else "plain.ask", title=title, default=default)]
        )
        return (await self.input.read()).strip() or default

    async def show(self, title: str, lines: Sequence[str]) -> None:
        self.write(["", title, *lines])

    async def show_link(self, title: str, lines: Sequence[str], link: str) -> None:
        """The QR code comes only if asked for, since a screen reader would read it out."""
        await self.show(title, [*lines, link])
        labels = [self.words("page.close"), self.words("qr.show")]
        if self.interactive and can_print("█▀▄") and await self.choose(title, labels):
            self.write(qr_rows(link))

    async def wait(self, title: str, work: Awaitable[T]) -> T | None:
        self.write([title])
        if not self.interactive:
            return await work
        self.write([self.words("plain.cancel")])
        task = asyncio.ensure_future(work)
        try:
            while True:
                awaited: list[asyncio.Future[Any]] = [task, self.input.upcoming()]
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                if task.done():
                    return task.result()
                if folded(await self.input.read()) in ("0", "/quit"):
                    return None
        finally:
            task.cancel()
