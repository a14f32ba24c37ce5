"""Leaves out of views and events what was added to a game's wire after a replay's revision."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fusefuda.engine import AnyGame
from fusefuda.replays.building import View, plain
from fusefuda.replays.file import HeardEvent


class Additions:
    def __init__(self, game: AnyGame, since: int) -> None:
        later = (paths for revision, paths in game.wire_additions.items() if revision > since)
        self._paths = [path.split(".") for paths in later for path in paths]

    def out_of_view(self, view: View) -> View:
        for root, *path in self._paths:
            if root == "view":
                view = _without(view, ["game", *path])
        return view

    def out_of_events(self, events: Sequence[HeardEvent]) -> Sequence[HeardEvent]:
        for root, kind, *path in self._paths:
            if root == "event" and path:
                events = [
                    replace(each, event=_without(plain(each.event), path))
                    if each.event["kind"] == kind
                    else each
                    for each in events
                ]
            elif root == "event":
                events = [each for each in events if each.event["kind"] != kind]
        return events


def _without(value: Any, path: Sequence[str]) -> Any:
    """`*` in the path stands for every key of a map, and every item of a list."""
    name, *rest = path
    if isinstance(value, list) and name == "*" and rest:
        return [_without(item, rest) for item in value]
    if not isinstance(value, dict):
        return value
    if not rest:
        return {key: item for key, item in value.items() if key != name}
    return {key: _without(item, rest) if name in (key, "*") else item for key, item in value.items()}
