"""Finds the board and the stage that a game brings for the terminal, by entry point."""

from functools import cache
from importlib.metadata import entry_points
from typing import TypeVar

from fusefuda_cli.scene import Scene

T = TypeVar("T")


def installed(group: str, scene: Scene, base: type[T]) -> type[T] | None:
    """The game's own subclass of `base`. None if the game has none, or if its board has failed."""
    game = str(scene.room["game"])
    if scene.failure.notice:
        return None
    try:
        loaded = _load(group, game)
        if loaded is None or (isinstance(loaded, type) and issubclass(loaded, base)):
            return loaded
        raise TypeError(f"its entry point in {group} names no subclass of {base.__name__}")
    except Exception as error:
        scene.report_failure(error)
        return None


@cache
def _load(group: str, game: str) -> object:
    return next((entry.load() for entry in entry_points(group=group, name=game)), None)
