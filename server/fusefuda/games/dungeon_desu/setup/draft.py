"""A dungeon while it is being built, and what makes one legal."""

from collections import Counter
from typing import Final

from msgspec import Struct

from fusefuda.games.dungeon_desu.board import Board, board_of, joining_corners
from fusefuda.games.dungeon_desu.content.parts import Rules, Size
from fusefuda.games.dungeon_desu.squares import Area, area_of, squares_in, walk
from fusefuda.games.dungeon_desu.state import CORES, MASTER, PARTY, State
from fusefuda.games.dungeon_desu.wire import Chip, Dungeon, Square

CHIPS: Final[tuple[Chip, ...]] = ("trap", "chest", "core")


class Draft(Struct, frozen=True):
    """One piece to a square: a block, a chip, a portal, the master or the entrance."""

    sheet_size: int
    sheets: tuple[Square, ...]
    pieces: dict[Square, str]

    @classmethod
    def of(cls, state: State) -> "Draft":
        dungeon = state.dungeon
        assert dungeon is not None
        pieces: dict[Square, str] = {dungeon.entrance: "entrance", state.units[MASTER].at: "master"}
        pieces |= dict.fromkeys(dungeon.blocks, "block") | dict.fromkeys(dungeon.portals, "portal")
        return cls(dungeon.sheet_size, dungeon.sheets, {**pieces, **state.chips})

    def area(self, *pieces: str) -> Area:
        return area_of(square for square, piece in self.pieces.items() if piece in pieces)

    def squares(self, *pieces: str) -> tuple[Square, ...]:
        return squares_in(self.area(*pieces))

    def dungeon(self) -> Dungeon:
        (entrance,) = self.squares("entrance")
        return Dungeon(self.sheet_size, self.sheets, self.squares("block"), self.squares("portal"), entrance)

    def board(self) -> Board:
        return board_of(self.dungeon())

    def chips(self) -> dict[Square, Chip]:
        return {
            square: chip for square in self.squares(*CHIPS) for chip in CHIPS if self.pieces[square] == chip
        }

    def stock(self, rules: Rules, size: Size) -> dict[str, int]:
        """What is left to place."""
        placed = Counter(self.pieces.values())
        given = {"block": rules.blocks, "trap": size.trap_chips, "chest": size.chests, "core": CORES}
        return {piece: count - placed[piece] for piece, count in given.items()}

    def start_area(self, rules: Rules) -> Area:
        """Where chips may lie in it, the heroes start around them."""
        taken = self.area("master") if rules.house.limit_chips else self.area("master", *CHIPS)
        return self.board().start_area() & ~taken

    def chip_area(self, rules: Rules, size: Size) -> Area:
        """All chips obey the same limit of distance, so a chip's place does not show what it is."""
        board = self.board()
        if not rules.house.limit_chips:
            return board.open & ~(board.entrance | board.portals)
        return board.near_entrance(size.chip_distance) & ~(board.start_area() | board.portals)

    def problems(self, rules: Rules, size: Size) -> dict[str, tuple[Square, ...]]:
        """Why the draft is illegal, with the squares at fault."""
        board, stock = self.board(), self.stock(rules, size)
        limited = self.area(*CHIPS) if rules.house.limit_chips else 0
        connected = walk(board.entrance, board.open)
        apart = self._sheets_apart(board)
        at_fault = {
            "sheets_apart": apart,
            "walled_in": board.open & ~connected & ~apart,
            "portals": sum(sheet for sheet in board.sheets if (sheet & board.portals).bit_count() != 1),
            "chip_at_start": limited & board.start_area(),
            "chip_too_far": limited & connected & ~board.near_entrance(size.chip_distance),
            "no_room": board.entrance if self.start_area(rules).bit_count() < len(PARTY) else 0,
        }
        problems = {problem: squares_in(area) for problem, area in at_fault.items() if area}
        return problems | {f"{chip}s_missing": () for chip in ("core", "chest") if stock[chip]}

    def _sheets_apart(self, board: Board) -> Area:
        areas = dict(zip(self.sheets, board.sheets, strict=True))
        joined = [corner for corner, area in areas.items() if area & board.entrance]
        for corner in joined:
            joined += [
                each
                for each in joining_corners(corner, self.sheet_size)
                if each in areas and each not in joined
            ]
        return sum(area for corner, area in areas.items() if corner not in joined)
