"""Running text, wrapped to its widget. A line that starts with two spaces keeps that indent."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from fusefuda_cli.app.wrapping import wrapped


class Paragraphs(Widget):
    DEFAULT_CSS = "Paragraphs { height: auto; }"

    def __init__(self, lines: Sequence[str] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines = lines

    def say(self, *lines: str) -> None:
        if lines != self.lines:
            self.lines = lines
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Text:
        width, height = self.size
        rows = self._rows(width)
        if 0 < height < len(rows):
            rows[height - 1].truncate(width - 1)
            rows[height - 1].append("…")
        return Text("\n").join(rows)

    def _rows(self, width: int) -> list[Text]:
        outlined = any(line.startswith("  ") for line in self.lines)
        rows = []
        for line in self.lines:
            indent = "  " * line.startswith("  ")
            style = "bold #7fdcff" if outlined and not indent else ""
            rows += [Text(indent + row, style) for row in wrapped(line.strip(), width - len(indent))]
        return rows
