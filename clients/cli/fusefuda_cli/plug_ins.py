"""Finds the board and the stage that a game brings for the terminal, by entry point."""

from functools import cache
from importlib.metadata import entry_points
from typing import TypeVar

from fusefuda_cli.scene import Scene

T = TypeVar("T")


def installed(group: str, scene: Scene, base: type[T]) -> type[T] | None:
    """The game's own subclass of `base`. None if the game has none, or if its board has failed."""
    game = scene.room["game"]
    if scene.failure.notice:
        return None
    try:
        found: type[T] | None = _load(group, game, base)
    except Exception as error:
        scene.report_failure(error)
        return None
    return found


@cache
def _load(group: str, game: str, base: type) -> type | None:
    for entry in entry_points(group=group, name=game):
        loaded = entry.load()
        if not (isinstance(loaded, type) and issubclass(loaded, base)):
            raise TypeError(f"{entry.value} is not a subclass of {base.__name__}")
        return loaded
    return None
