"""Each of a game's `table_hints` must be of a known kind, and name a field that some view holds."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any, Final

import msgspec

from fusefuda.conformance.trial import Coverage, Fault, Trial
from fusefuda.engine import REVEALED, AnyGame
from fusefuda.engine.referee import Position

KINDS: Final = ("hand", "card", "dice", "counter", "grid", "hidden")


def note_fields(trial: Trial, position: Position) -> None:
    """Views are built only until every hint has met its field."""
    seen = trial.coverage.fields
    if not seen.issuperset(trial.game.table_hints):
        for viewer in (*trial.viewers, REVEALED):
            view = msgspec.to_builtins(trial.game.view(position.match.state, viewer))
            seen.update(_paths(view, "", trial.table.seats))


def check_hints(game: AnyGame, runs: Iterable[Coverage]) -> None:
    """`runs` are of all the game's modes, since a field may belong to only one."""
    seen = {path for run in runs for path in run.fields}
    for path, hint in game.table_hints.items():
        if hint != "own" and str(hint).removeprefix("own ") not in KINDS:
            kinds = ", ".join(KINDS)
            raise Fault("table", f"the hint for {path!r} is {hint!r}; use {kinds}, or own before one")
        if path not in seen:
            near = "".join(f"; did you mean {each!r}?" for each in get_close_matches(str(path), seen, 1))
            raise Fault("table", f"table_hints names {path!r}, which no view held{near}")


def _paths(value: Any, path: str, seats: Collection[str]) -> Iterator[str]:
    """Seats and places in a list are no part of a path."""
    if isinstance(value, dict):
        for key, item in value.items():
            below = path if key in seats else f"{path}.{key}".removeprefix(".")
            yield below
            yield from _paths(item, below, seats)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(item, path, seats)
