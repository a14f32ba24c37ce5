"""Views as text. Nothing here knows a rule or does I/O."""

from fusefuda_cli.boards.board import Board
from fusefuda_cli.boards.guard import GuardedBoard
from fusefuda_cli.plug_ins import installed
from fusefuda_cli.scene import Scene

__all__ = ["Board", "Scene", "board_of"]


def board_of(scene: Scene) -> Board:
    """The game's own board, or the plain one if the game has none."""
    own = installed("fusefuda.terminal_boards", scene, Board)
    return GuardedBoard(scene, own) if own else Board(scene)
