"""Finds the installed games by entry point, and puts a plug-in's failure into words."""

import contextlib
import importlib
import os
import traceback
from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from fusefuda.packs.files import LibraryError

_GROUP = "fusefuda.games"
_NOT_THE_AUTHORS = (
    f"{Path(__file__).parent}{os.sep}",
    str(Path(importlib.__file__).parent),
    contextlib.__file__,
    "<frozen",
)


def installed_games() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def game_entries(game_id: str) -> list[EntryPoint]:
    """The first has the id: a shipped game, or else the first on Python's path. Any others only claim it."""
    entries = entry_points(group=_GROUP, name=game_id)
    distinct: dict[str, EntryPoint] = {}
    for entry in sorted(entries, key=lambda entry: not entry.value.startswith("fusefuda.games.")):
        distinct.setdefault(entry.value, entry)
    return list(distinct.values())


def rival_claims(game_id: str) -> list[str]:
    """Why each further plug-in with this id is left out."""
    holder, *rivals = game_entries(game_id)
    return [
        f"{rival.value} has the id {game_id}, which belongs to {holder.value}. Change its id."
        for rival in rivals
    ]


@contextlib.contextmanager
def blaming(lead: str) -> Iterator[None]:
    """Turns whatever a plug-in raises, a call of `sys.exit` too, into a LibraryError that says where."""
    try:
        yield
    except LibraryError:
        raise
    except (Exception, SystemExit) as error:
        raise LibraryError(f"{lead}:\n{authors_lines(error)}") from error


def authors_lines(error: BaseException) -> str:
    """The error and its traceback, without the server's own frames, which would bury the plug-in's."""
    frames = traceback.extract_tb(error.__traceback__)
    frames = traceback.StackSummary(each for each in frames if not each.filename.startswith(_NOT_THE_AUTHORS))
    return "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)]).rstrip()
