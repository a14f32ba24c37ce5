"""Finds what a game brings for the terminal."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeVar

T = TypeVar("T")


def installed(group: str, game: str, default: T) -> T:
    """What the entry point of that group and game names, if there is one."""
    found: T | None = _loaded(group, game)
    return found or default


@cache
def _loaded(group: str, game: str) -> Any:
    return next((entry.load() for entry in entry_points(group=group, name=game)), None)
