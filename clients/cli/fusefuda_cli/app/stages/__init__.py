"""What fills the screen in a room: the lobby, a game's own board, or a plain list."""

from fusefuda_cli.app.stages.listing import ListStage, LobbyStage
from fusefuda_cli.app.stages.stage import Stage
from fusefuda_cli.plug_ins import installed
from fusefuda_cli.scene import Scene


def stage_type(scene: Scene) -> type[Stage]:
    if "game" not in scene.view:
        return LobbyStage
    return installed("fusefuda.terminal_stages", scene.room["game"], ListStage)
