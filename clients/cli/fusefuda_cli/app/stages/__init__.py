"""What fills the screen in a room: the lobby, a game's own board, or a plain list."""

from fusefuda_cli.app.stages.dungeon import DungeonStage
from fusefuda_cli.app.stages.listing import ListStage, LobbyStage
from fusefuda_cli.app.stages.maiden import MaidenStage
from fusefuda_cli.app.stages.stage import Stage
from fusefuda_cli.scene import Scene

_STAGES: dict[str, type[Stage]] = {"dungeon-desu": DungeonStage, "maidens-quest": MaidenStage}


def stage_type(scene: Scene) -> type[Stage]:
    return _STAGES.get(scene.room["game"], ListStage) if "game" in scene.view else LobbyStage
