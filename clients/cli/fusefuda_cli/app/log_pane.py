"""The last lines of the log."""

from collections.abc import Sequence
from itertools import islice

from rich.text import Text
from textual.widget import Widget

from fusefuda_cli.app.looks import TONES
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.scene import Line

_LOOK_BACK = 60


class LogPane(Widget):
    """The latest chat stays on the top line for a while, so that a busy turn does not sweep it away."""

    def __init__(self) -> None:
        super().__init__()
        self._recent: list[Line] = []

    def show(self, log: Sequence[Line], followed: str | None) -> None:
        wanted = (line for line in reversed(log) if line.whose in (None, followed))
        if (recent := list(islice(wanted, _LOOK_BACK))) != self._recent:
            self._recent = recent
            self.refresh()

    def render(self) -> Text:
        width, height = self.size
        rows: list[Text] = []
        shown = 0
        while shown < len(self._recent) and len(rows) < height:
            text, tone, *_ = self._recent[shown]
            rows[:0] = [Text(row, TONES[tone]) for row in wrapped(text, width)]
            shown += 1
        rows = rows[-height:]
        talk = next((index for index, line in enumerate(self._recent) if line.tone == "chat"), -1)
        if talk >= shown and height > 2:
            rows[0] = Text(self._recent[talk].text, TONES["chat"])
            rows[0].truncate(width, overflow="ellipsis")
        return Text("\n").join(rows)
