"""Finds the board and the stage that a game brings for the terminal, by entry point."""

from functools import cache
from importlib.metadata import entry_points
from typing import TypeVar

from fusefuda_cli.scene import Scene

T = TypeVar("T")

_SHIPPED = "fusefuda_cli.games."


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
    # A plug-in that claims the id of a shipped game is left out, and so is its board.
    entries = sorted(
        entry_points(group=group, name=game), key=lambda each: not each.value.startswith(_SHIPPED)
    )
    try:
        return entries[0].load() if entries else None
    except SystemExit as error:
        raise ImportError(f"it ends the program when it is imported: {error}") from error
