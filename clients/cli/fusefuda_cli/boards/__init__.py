"""Views as text. Nothing here knows a rule or does I/O."""

from fusefuda_cli.boards.board import Board
from fusefuda_cli.plug_ins import installed
from fusefuda_cli.scene import Scene


def board_of(scene: Scene) -> Board:
    return installed("fusefuda.terminal_boards", scene.room["game"], Board)(scene)
