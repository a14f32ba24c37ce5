"""What the load tests, the benchmark and the screenshots need to know of the installed games.

A game takes part by keeping a `tools/settings.toml` in its folder. docs/adding-a-game.md describes the file.
"""

import tomllib
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

from fusefuda_protocol.bodies import NewRoom


def _packages() -> dict[str, tuple[str, Path]]:
    """Each game's package and its `tools` folder, found without importing the game."""
    specs = {entry.name: find_spec(entry.module) for entry in entry_points(group="fusefuda.games")}
    return {
        game: (spec.parent or "", Path(spec.origin).parent / "tools")
        for game, spec in sorted(specs.items())
        if spec and spec.origin
    }


def tool_modules(name: str) -> list[str]:
    """The module `tools/<name>.py` of each game that has one."""
    return [
        f"{package}.tools.{name}"
        for package, tools in _packages().values()
        if (tools / f"{name}.py").is_file()
    ]


_SETTINGS = {
    game: tomllib.loads(file.read_text("utf-8-sig"))
    for game, (_, tools) in _packages().items()
    if (file := tools / "settings.toml").is_file()
}


def settings_for(tool: str) -> dict[str, dict[str, Any]]:
    """Game id to that table of the game's settings, for each game that has the table."""
    return {game: settings[tool] for game, settings in _SETTINGS.items() if tool in settings}


def first_settings_for(tool: str) -> tuple[str, dict[str, Any]]:
    """For a job that takes one game: the first by id that has the table, and the table."""
    for found in settings_for(tool).items():
        return found
    raise SystemExit(f"No installed game has a table [{tool}] in its tools/settings.toml.")


def room_for(tool: str) -> NewRoom:
    game, settings = first_settings_for(tool)
    return msgspec.convert({"game": game, **settings["room"]}, NewRoom)


GAMES = settings_for("loadtest")


def options_for(game: str, *, short: bool) -> dict[str, Any]:
    return {**GAMES[game]["options"], **(GAMES[game].get("short_options", {}) if short else {})}
