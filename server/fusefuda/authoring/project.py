"""Loads the plug-in in a folder as if it were installed."""

import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

from fusefuda.library import GameType, Library, LibraryError, loaded_game, usable_games
from fusefuda.plug_ins import game_entries


def declared_games(folder: Path) -> dict[str, str]:
    """Game id to `module:Class`, from the folder's pyproject.toml."""
    file = folder / "pyproject.toml"
    try:
        games = tomllib.loads(file.read_text("utf-8-sig"))["project"]["entry-points"]["fusefuda.games"]
    except FileNotFoundError:
        raise LibraryError(
            f"{folder} has no pyproject.toml. Go to the folder of a plug-in, "
            "or make one with `fusefuda new-game NAME`."
        ) from None
    except (OSError, ValueError) as error:
        raise LibraryError(f"{file} cannot be read: {error}") from None
    except (KeyError, TypeError):
        games = None
    if not (games and isinstance(games, dict) and all(isinstance(each, str) for each in games.values())):
        raise LibraryError(
            f'{file} names no game. Under [project.entry-points."fusefuda.games"] it needs a line '
            'such as my-game = "my_game:MyGame".'
        )
    return games


def game_here(folder: Path, game_id: str) -> GameType | None:
    """The game of that id, if the folder is its plug-in. It need not be installed."""
    try:
        target = declared_games(folder).get(game_id)
    except LibraryError:
        return None
    if target is None:
        return None
    sys.path[:0] = [str(each) for each in (folder, folder / "src") if each.is_dir()]
    return loaded_game(EntryPoint(game_id, target.strip(), "fusefuda.games"))


def load(folder: Path, scratch: Path) -> Library:
    """Only the folder's games. They get real entry points in `scratch`, so that workers find them too."""
    games = declared_games(folder)
    record = scratch / "fusefuda_dev_folder-0.dist-info"
    record.mkdir(exist_ok=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: fusefuda-dev-folder\nVersion: 0\n")
    lines = "".join(f"{game_id} = {value}\n" for game_id, value in games.items())
    (record / "entry_points.txt").write_text(f"[fusefuda.games]\n{lines}", "utf-8")
    sys.path[:0] = [str(each) for each in (scratch, folder, folder / "src") if each.is_dir()]
    for game_id, value in games.items():
        if [entry.value for entry in game_entries(game_id)[:1]] != [value.strip()]:
            raise LibraryError(f"The id {game_id} belongs to another game. Choose a new one.")
    return Library(game for game_id in games for game in usable_games(game_id))
