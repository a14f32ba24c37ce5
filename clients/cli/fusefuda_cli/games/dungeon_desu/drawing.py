"""The map in characters. Every meaning has a mark as well as a colour."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from fusefuda.games.dungeon_desu.wire import Square
from fusefuda_cli.games.dungeon_desu import units
from fusefuda_cli.games.dungeon_desu.floor import Bounds, Floor, Point
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene

Light = Literal["reach", "exposed", "path", "threat", "target", "chosen", "fault", "ping"]

GUTTER = 3
"""Columns left of the map, for the rows' numbers."""

SIDE_COLOURS = {"heroes": "#7fdcff", "master": "#ff9e64"}

_PIECES = {
    "block": ("##", "#a9adc1 on #4a4e60"),
    "portal": ("()", "bold #c792ea"),
    "entrance": ("<<", "bold #9ece6a"),
    "hidden": ("??", "bold #ff6b81"),
    "trap": ("^^", "bold #ff6b81"),
    "chest": ("$$", "bold #ffd75f"),
    "core": ("<>", "bold #ff87ff"),
}
_LIGHTS = {
    "reach": ("+", "#1f4f6e"),
    "exposed": ("~", "#4f4370"),
    "path": ("*", "#2f7d8c"),
    "threat": ("x", "#8c5a14"),
    "target": ("!", "#8a2433"),
    "chosen": (">", "#3d6b35"),
    "fault": ("!", "#8a2433"),
    "ping": ("@", "#806a12"),
}
_SHEET_SHADES = ("#232738", "#2b2a3a", "#212d36", "#2d2833", "#252d30", "#282840")


@dataclass
class Drawing:
    """A square is `width` by `height` cells: a mark, then a glyph two cells wide."""

    scene: DungeonScene
    floor: Floor
    lights: Mapping[Square, Light] = field(default_factory=dict)
    cursor: Point | None = None
    coloured: bool = False
    width: int = 3
    height: int = 1

    def rows(self, bounds: Bounds) -> list[Text]:
        ruler = Text(" " * GUTTER)
        for x in bounds.columns:
            here = self.cursor is not None and self.cursor.x == x
            ruler.append(self._centred(f" {chr(ord('a') + x)} "), "bold" if here else "#8b8fa3")
        return [ruler, *(self._row(bounds, y, line) for y in bounds.rows for line in range(self.height))]

    def _row(self, bounds: Bounds, y: int, line: int) -> Text:
        here = self.cursor is not None and self.cursor.y == y
        row = Text()
        row.append(("" if line else f"{y + 1} ").rjust(GUTTER), "bold" if here else "#8b8fa3")
        for x in bounds.columns:
            row.append(*self._cell(Point(x, y), line))
        return row

    def _cell(self, point: Point, line: int) -> tuple[str, str]:
        square = point.square
        glyph, style = self._glyph(square)
        mark = " "
        if square in self.floor.sheets and " on " not in style:
            style += f" on {_SHEET_SHADES[self.floor.sheets[square] % len(_SHEET_SHADES)]}"
        if light := self.lights.get(square):
            mark, shade = _LIGHTS[light]
            style += f" on {shade}"
            if glyph in (". ", "  "):
                mark, glyph, style = " ", f"{mark} ", f"#b4d7ee on {shade}"
            elif light in ("reach", "exposed") and self.coloured:
                mark = " "
        if point == self.cursor:
            style += " on #14161f not dim bold reverse" + ("" if square in self.floor.units else " #ffffff")
        return self._centred(self._underneath(square) if line else mark + glyph), style

    def _glyph(self, square: Square) -> tuple[str, str]:
        if id := self.floor.units.get(square):
            unit = self.scene.game["units"][id]
            spent = unit.acted and unit.side == self.scene.game["phase"]
            weight = "not bold dim" if spent else "bold underline" if unit.statuses else "bold"
            return units.glyph(self.scene, id), f"{SIDE_COLOURS[unit.side]} {weight}"
        if piece := self.floor.pieces.get(square):
            return _PIECES[piece]
        return (". " if square in self.floor.sheets else "  "), "#6b7089"

    def _underneath(self, square: Square) -> str:
        """The second line of a large square."""
        if id := self.floor.units.get(square):
            return f"{self.scene.game['units'][id].hp:3}"
        return " ##" if self.floor.pieces.get(square) == "block" else ""

    def _centred(self, text: str) -> str:
        return set_cell_size(" " * ((self.width - cell_len(text)) // 2) + text, self.width)
