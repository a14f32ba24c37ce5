"""The colours, and the filters for terminals that have none or know only ASCII."""

import os
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

THEME = Theme(
    name="fusefuda",
    primary="#e0af68",
    secondary="#7fdcff",
    accent="#ff9e64",
    error="#ff7a8a",
    success="#9ece6a",
    foreground="#d5d8e6",
    background="#14161f",
    surface="#1b1e2b",
    panel="#272b3d",
)
TONES = {"event": "#aab0c8", "chat": "#7fdcff", "notice": "bold #e0af68", "error": "bold #ff7a8a"}

_ASCII = dict.fromkeys(range(9472, 9600), "+") | dict.fromkeys(range(9600, 9632), " ")
_ASCII |= {
    ord(fancy): plain
    for fancies, plain in [
        ("─–—−", "-"), ("━═", "="), ("│┃║", "|"), ("█", "#"), ("░·…", "."), ("←", "<"), ("→▶", ">"),
        ("↑", "^"), ("↓", "v"), ("☆★♥", "*"), ("×", "x"), ("‘’", "'"), ("“”", '"'),
    ]
    for fancy in fancies
}  # fmt: skip


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")


class AsciiOnly(LineFilter):
    """Lines, bars and arrows become ASCII of the same width. Letters stay, since names are made of them."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style, control) for text, style, control in segments]


class Colourless(LineFilter):
    """Textual's own answer to NO_COLOR still paints in greys. This leaves the terminal's colours alone."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _uncoloured(style), control) for text, style, control in segments]


@lru_cache(1024)
def _uncoloured(style: Style) -> Style:
    return style.without_color + Style(meta=style.meta)
