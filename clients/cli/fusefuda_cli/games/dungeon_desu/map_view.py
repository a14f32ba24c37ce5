"""The map as a widget: as large as there is room for, and scrolled to keep a square in sight."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.widget import Widget

from fusefuda_cli.games.dungeon_desu.drawing import GUTTER, Drawing
from fusefuda_cli.games.dungeon_desu.floor import Bounds, Point

_CELLS = ((5, 2), (4, 1), (3, 1))
_MARGIN = 1


class MapView(Widget):
    ALLOW_SELECT = False

    def __init__(self, clicked: Callable[[Point], None], hovered: Callable[[Point | None], None]) -> None:
        super().__init__()
        self._clicked, self._hovered = clicked, hovered
        self._picture = Text()
        self._window = Bounds(range(0), range(0))
        self._cell = _CELLS[-1]
        self._indent = 0

    def render(self) -> Text:
        return self._picture

    def show_text(self, text: str) -> None:
        self._window = Bounds(range(0), range(0))
        self._set(Text(f"\n {text}", "dim"), 3)

    def show(self, drawing: Drawing, bounds: Bounds, focus: Point, width: int, height: int) -> None:
        """Use at most `width` by `height` cells."""
        fitting = (
            (across, down)
            for across, down in _CELLS
            if GUTTER + across * len(bounds.columns) <= width and 1 + down * len(bounds.rows) <= height
        )
        self._cell = drawing.width, drawing.height = next(fitting, _CELLS[-1])
        self._window = window = Bounds(
            _slide(self._window.columns, bounds.columns, (width - GUTTER) // drawing.width, focus.x),
            _slide(self._window.rows, bounds.rows, (height - 1) // drawing.height, focus.y),
        )
        self._indent = max(0, (width - GUTTER - drawing.width * len(window.columns)) // 2)
        rows = drawing.rows(window)
        rows[0] = Text(_more(window, bounds).ljust(GUTTER)[:GUTTER], "bold #e0af68") + rows[0][GUTTER:]
        self._set(Text("\n").join(Text(" " * self._indent) + row for row in rows), len(rows))

    def offset_of(self, point: Point) -> tuple[int, int]:
        """The cell in the middle of a square."""
        across, down = self._cell
        column, row = self._window.columns.index(point.x), self._window.rows.index(point.y)
        return self._indent + GUTTER + column * across + 1, 1 + row * down

    def on_click(self, event: events.Click) -> None:
        if point := self._under(event):
            self._clicked(point)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hovered(self._under(event))

    def on_leave(self) -> None:
        self._hovered(None)

    def _under(self, event: events.MouseEvent) -> Point | None:
        column, row = (event.x - self._indent - GUTTER) // self._cell[0], (event.y - 1) // self._cell[1]
        if 0 <= column < len(self._window.columns) and 0 <= row < len(self._window.rows):
            return Point(self._window.columns[column], self._window.rows[row])
        return None

    def _set(self, picture: Text, height: int) -> None:
        self._picture = picture
        self.styles.height = height
        self.refresh()


def _slide(shown: range, whole: range, room: int, focus: int) -> range:
    """What to show of `whole`: `shown`, moved as little as `focus` needs, or centred if `room` changed."""
    room = max(1, min(room, len(whole)))
    start = shown.start if len(shown) == room else focus - room // 2
    start = max(min(start, focus - _MARGIN), focus + _MARGIN + 1 - room)
    start = min(max(start, whole.start), whole.stop - room)
    return range(start, start + room)


def _more(window: Bounds, bounds: Bounds) -> str:
    """Arrows for the directions in which the map goes on."""
    beyond = [
        ("←", window.columns.start > bounds.columns.start),
        ("↑", window.rows.start > bounds.rows.start),
        ("↓", window.rows.stop < bounds.rows.stop),
        ("→", window.columns.stop < bounds.columns.stop),
    ]
    return "".join(arrow for arrow, hidden in beyond if hidden)
