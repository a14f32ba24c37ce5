"""What fills the screen in a room: the lobby, a game's own stage, or a plain list."""

from collections.abc import Callable

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.stages.guard import guarded_stage
from fusefuda_cli.app.stages.listing import ListStage, LobbyStage
from fusefuda_cli.app.stages.stage import Controller, Stage
from fusefuda_cli.boards import board_of
from fusefuda_cli.plug_ins import installed
from fusefuda_cli.scene import Scene

__all__ = ["Key", "Stage", "key", "new_stage", "stage_type"]


def stage_type(scene: Scene) -> type[Stage]:
    if "game" not in scene.view:
        return LobbyStage
    board_of(scene)  # A game's stage is of no use if its board cannot be made, so try that first.
    return installed("fusefuda.terminal_stages", scene, Stage) or ListStage


def new_stage(scene: Scene, controller: Controller, on_failure: Callable[[], object]) -> Stage:
    """`on_failure` is called if a game's own stage raises later. The screen must then ask for a new stage."""
    kind = stage_type(scene)
    if kind in (LobbyStage, ListStage):
        return kind(scene, controller)
    try:
        return guarded_stage(kind(scene, controller), on_failure)
    except Exception as error:
        scene.report_failure(error)
        return ListStage(scene, controller)
