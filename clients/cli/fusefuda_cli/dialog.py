"""The few ways to ask a person something. Menus are written once against this, whatever the mode."""

from collections.abc import Awaitable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Dialog(Protocol):
    """Each question gives None if the person backs out."""

    @property
    def interactive(self) -> bool:
        """False if the answers were written in advance, so that a new question would put them out of step."""

    async def choose(self, title: str, labels: Sequence[str], start: int = 0) -> int | None:
        """The index of one label. `start` is where a cursor begins."""

    async def ask(self, title: str, default: str = "") -> str | None: ...

    async def show(self, title: str, lines: Sequence[str]) -> None: ...

    async def show_link(self, title: str, lines: Sequence[str], link: str) -> None:
        """The lines and the link, with its QR code where that can be drawn."""

    async def wait(self, title: str, work: Awaitable[T]) -> T | None:
        """The result of `work`, which is cancelled if the person gives up."""


async def agrees(dialog: Dialog, question: str, no: str, yes: str) -> bool:
    """Ask a person before a step that cannot be undone. A script is taken at its word."""
    return not dialog.interactive or await dialog.choose(question, [no, yes]) == 1


async def pick(dialog: Dialog, title: str, entries: Sequence[tuple[str, T]], start: int = 0) -> T | None:
    """The value beside the chosen label."""
    index = await dialog.choose(title, [label for label, _ in entries], start)
    return None if index is None else entries[index][1]
