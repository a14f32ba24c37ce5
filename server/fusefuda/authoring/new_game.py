"""Writes a small working plug-in from the files in `template/`."""

import keyword
import re
import sys
import unicodedata
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Final

from fusefuda.library import installed_games

MAX_NAME: Final = 40

_TEMPLATE: Final = Path(__file__).with_name("template")
_FILES: Final = {
    "pyproject.toml": "pyproject.txt",
    "test_game.py": "test.txt",
    "$package/__init__.py": "rules.txt",
    "$package/pack.toml": "pack.txt",
    "$package/texts/game.toml": "texts.txt",
}


class CannotWrite(Exception):
    pass


def write_plug_in(folder: Path) -> list[Path]:
    """The game is named after the folder. Returns the files that were written."""
    names = _names(folder.name)
    written = []
    try:
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise CannotWrite(f"{folder} is in use. Choose another name, or move it away.")
        for target, source in _FILES.items():
            path = folder / Template(target).substitute(names)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template((_TEMPLATE / source).read_text("utf-8")).substitute(names), "utf-8")
            written.append(path)
    except OSError as error:
        raise CannotWrite(f"{folder} cannot be written: {error.strerror}.") from None
    return written


def _names(typed: str) -> dict[str, str]:
    game_id = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", typed).strip().lower())
    if len(game_id) > MAX_NAME or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", game_id):
        raise CannotWrite(
            f"{typed!r:.60} cannot name a game. Use up to {MAX_NAME} letters a to z, digits and hyphens, "
            "beginning with a letter, as in my-game. The title that players see can be anything."
        )
    if game_id in installed_games():
        raise CannotWrite(f"A game named {game_id} is installed already. Choose another name.")
    package = game_id.replace("-", "_")
    if _python_has(package):
        raise CannotWrite(f"Python already uses the name {package}. Choose another, such as {game_id}-game.")
    words = [word.capitalize() for word in game_id.split("-")]
    rules = "".join(words)
    # A class named Dice or State would hide the one that the rules use.
    if keyword.iskeyword(rules) or re.search(rf"\b{rules}\b", (_TEMPLATE / "rules.txt").read_text("utf-8")):
        rules += "Game"
    return {"id": game_id, "package": package, "rules": rules, "title": " ".join(words)}


def _python_has(name: str) -> bool:
    if keyword.iskeyword(name) or name in sys.stdlib_module_names or name == "test_game":
        return True
    # A mere folder of that name has a spec too, but no origin.
    return (spec := find_spec(name)) is not None and spec.origin is not None
