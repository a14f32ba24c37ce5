"""Views as text. Nothing here knows a rule or does I/O."""

from fusefuda_cli.boards.board import Board
from fusefuda_cli.boards.dungeon import DungeonBoard
from fusefuda_cli.boards.maiden import MaidenBoard
from fusefuda_cli.scene import Scene

_BOARDS: dict[str, type[Board]] = {"dungeon-desu": DungeonBoard, "maidens-quest": MaidenBoard}


def board_of(scene: Scene) -> Board:
    return _BOARDS.get(scene.room["game"], Board)(scene)
