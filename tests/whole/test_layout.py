"""A game lives in its own folders. No shared source file knows of it."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAME_HOMES = [
    ROOT / "server/fusefuda/games",
    ROOT / "clients/web/src/games",
    ROOT / "clients/cli/fusefuda_cli/games",
]
GAMES = sorted(file.parent.name for file in GAME_HOMES[0].glob("*/__init__.py"))
# A game's first word, without a possessive s, is enough to give it away.
NAMES = re.compile("|".join(game.split("_")[0].removesuffix("s") for game in GAMES), re.IGNORECASE)

SOURCE_FOLDERS = (".ci", "clients", "deploy", "examples", "loadtest", "protocol", "scripts", "server")
GENERATED = {"__pycache__", "node_modules", "build", "dist", "static"}


def shared_files():
    yield from (ROOT / name for name in ("Makefile", "hatch_build.py", "pyproject.toml"))
    own = {home / game for home in GAME_HOMES for game in GAMES}
    for top in SOURCE_FOLDERS:
        for folder, inner, files in os.walk(ROOT / top):
            inner[:] = [
                name
                for name in inner
                if name not in GENERATED and not name.startswith(".") and Path(folder, name) not in own
            ]
            yield from (Path(folder, name) for name in files)


def text_of(file):
    text = file.read_text("utf-8", errors="replace")
    if file == ROOT / "pyproject.toml":
        return re.sub(r"\[project\.entry-points\..*\n(.+\n)*", "", text)
    return text


def test_no_shared_file_names_a_game():
    files = {str(file.relative_to(ROOT)): text_of(file) for file in shared_files()}
    assert len(GAMES) >= 2 and len(files) > 200
    assert [name for name, text in files.items() if NAMES.search(name + text)] == []


def test_each_game_has_a_folder_of_the_same_name_in_the_server_and_both_clients():
    assert [home / game for home in GAME_HOMES for game in GAMES if not (home / game).is_dir()] == []
