"""The terminal's bell and title, which call back a player who is looking at another window."""

import contextlib
from collections.abc import Callable, Iterator

from fusefuda_cli.scene import Scene
from fusefuda_protocol.plain_text import plain_text

_BELL, _SAVE_TITLE, _RESTORE_TITLE = "\a", "\x1b[22;0t", "\x1b[23;0t"


def print_now(codes: str) -> None:
    print(codes, end="", flush=True)


@contextlib.contextmanager
def borrowed_title() -> Iterator[None]:
    print_now(_SAVE_TITLE)
    try:
        yield
    finally:
        # A terminal that saves no titles is left with an empty one, and then shows its default.
        with contextlib.suppress(OSError):
            print_now(_titled("") + _RESTORE_TITLE)


class Attention:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._title = ""
        self._waiting = False

    def follow(self, scene: Scene) -> None:
        """Rings when a wait ends, so not at each question of one turn."""
        words, asked = scene.words, scene.prompt is not None
        over = "outcome" in scene.view
        if self._waiting and (asked or over):
            self._write(_BELL)
        self._waiting = scene.seat is not None and not (asked or over)
        turn = f"{words('your_turn')} - " if asked and scene.game else ""
        self._show(f"{turn}{words.say('game.name')} {scene.room['code']}")

    def leave(self) -> None:
        self._show("Fusefuda")

    def _show(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._write(_titled(title))


def _titled(title: str) -> str:
    return f"\x1b]2;{plain_text(title)}\x1b\\"
