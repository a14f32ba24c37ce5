"""The shape of a dungeon, and where everything stands in it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

from fusefuda.games.dungeon_desu.squares import (
    BIT,
    CANVAS,
    PLACE,
    SQUARE_AT,
    Area,
    area_of,
    first_in,
    rectangle,
    rings,
    squares_in,
    walk,
    within,
)
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Dungeon, Side, Square, UnitId

SEAM: Final = 2
"""Sheets are joined where they meet along at least this many squares."""
START_STEPS: Final = 2
LIVE_BOARDS: Final = 16384
"""How many boards the caches hold: more than one server has matches under way."""


@cache
def sheet_area(corner: Square, size: int) -> Area:
    x, y = PLACE[corner]
    return rectangle(x, y, x + size - 1, y + size - 1)


def fits_canvas(corner: Square, size: int) -> bool:
    return max(PLACE[corner]) + size <= CANVAS


@cache
def joining_corners(corner: Square, size: int) -> tuple[Square, ...]:
    """Every place for a sheet that is joined to the sheet at `corner`."""
    x, y = PLACE[corner]
    slides = range(SEAM - size, size - SEAM + 1)
    places = [(x + slide, y + side) for side in (-size, size) for slide in slides]
    places += [(x + side, y + slide) for side in (-size, size) for slide in slides]
    corners = [SQUARE_AT[place] for place in places if place in SQUARE_AT]
    return tuple(each for each in corners if fits_canvas(each, size))


def room_for_sheet(sheets: Sequence[Square], size: int) -> tuple[Square, ...]:
    """The corners at which one more sheet would join these without overlap."""
    floor = sum(sheet_area(corner, size) for corner in sheets)
    joining = area_of(corner for sheet in sheets for corner in joining_corners(sheet, size))
    return tuple(corner for corner in squares_in(joining) if not sheet_area(corner, size) & floor)


class Board:
    """What follows from a dungeon's fixed parts."""

    __slots__ = ("blocks", "entrance", "floor", "open", "portals", "sheets")

    def __init__(self, dungeon: Dungeon) -> None:
        self.sheets = tuple(sheet_area(corner, dungeon.sheet_size) for corner in dungeon.sheets)
        self.floor = sum(self.sheets)
        self.blocks = area_of(dungeon.blocks)
        self.open = self.floor & ~self.blocks
        self.portals = area_of(dungeon.portals)
        self.entrance = BIT[dungeon.entrance]

    def near_entrance(self, steps: int) -> Area:
        return walk(self.entrance, self.open, steps)

    def start_area(self) -> Area:
        return self.near_entrance(START_STEPS) & ~self.portals


board_of = lru_cache(maxsize=LIVE_BOARDS)(Board)


class Survey:
    """Who and what stands where in one state, worked out once for all the choices of a prompt."""

    __slots__ = ("board", "chips", "occupied", "sides", "standing")

    def __init__(self, state: State) -> None:
        assert state.dungeon is not None
        self.board = board_of(state.dungeon)
        self.chips = _chip_area(tuple(state.chips))
        self.standing: dict[Square, UnitId] = {}
        heroes = monsters = 0
        for name, unit in state.units.items():
            if at := unit.at:
                self.standing[at] = name
                if unit.side == "heroes":
                    heroes |= BIT[at]
                else:
                    monsters |= BIT[at]
        self.sides: dict[Side, Area] = {"heroes": heroes, "master": monsters}
        self.occupied = heroes | monsters

    def foes_of(self, side: Side) -> Area:
        return self.sides["master" if side == "heroes" else "heroes"]

    def units_in(self, area: Area) -> list[UnitId]:
        area &= self.occupied
        return [*map(self.standing.__getitem__, squares_in(area))] if area else []

    def vacant(self) -> Area:
        """Where a unit can be put down: no block, unit or chip."""
        return self.board.open & ~(self.occupied | self.chips)

    def empty(self) -> Area:
        """Where a block or a chip can go: vacant, and neither a portal nor the entrance."""
        return self.vacant() & ~(self.board.portals | self.board.entrance)

    def near_heroes(self, distance: int) -> Area:
        area = 0
        for square in squares_in(self.sides["heroes"]):
            area |= within(square, distance)
        return area

    def nearest_vacant(self, start: Area) -> Square | None:
        vacant = self.vacant()
        return next(
            (first_in(ring & vacant) for ring in rings(start, self.board.open) if ring & vacant), None
        )


_chip_area = lru_cache(maxsize=LIVE_BOARDS)(area_of)
