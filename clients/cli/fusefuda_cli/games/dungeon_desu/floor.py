"""Squares, and what lies on them."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeGuard

from fusefuda.games.dungeon_desu.wire import Square, UnitId, View

CANVAS = 24


class Point(NamedTuple):
    x: int
    y: int

    @property
    def square(self) -> Square:
        return Square(f"{chr(ord('a') + self.x)}{self.y + 1}")


class Bounds(NamedTuple):
    columns: range
    rows: range

    def nearest(self, x: int, y: int) -> Point:
        return Point(min(max(x, self.columns[0]), self.columns[-1]), min(max(y, self.rows[0]), self.rows[-1]))


def is_square(value: Any) -> TypeGuard[Square]:
    return isinstance(value, str) and re.fullmatch("[a-x][0-9]{1,2}", value) is not None


def point_of(square: Square) -> Point:
    return Point(ord(square[0]) - ord("a"), int(square[1:]) - 1)


class Floor:
    def __init__(self, game: View) -> None:
        dungeon = game["dungeon"]
        self._size = min(dungeon.sheet_size, CANVAS)
        self.sheets: dict[Square, int] = {
            square: number
            for number, corner in enumerate(dungeon.sheets, 1)
            for square in self.sheet_at(corner)
        }
        self.units: dict[Square, UnitId] = {unit.at: id for id, unit in game["units"].items() if unit.at}
        self.pieces: dict[Square, str] = {
            dungeon.entrance: "entrance",
            **dict.fromkeys(dungeon.portals, "portal"),
            **dict.fromkeys(dungeon.blocks, "block"),
            **game["chips"],
        }

    def sheet_at(self, corner: Square) -> list[Square]:
        x, y = point_of(corner)
        return [Point(x + i, y + j).square for j in range(self._size) for i in range(self._size)]

    def bounds(self, also: Iterable[Square] = ()) -> Bounds:
        xs, ys = zip(*map(point_of, (*self.sheets, *also)), strict=True)
        return Bounds(range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1))
