"""A server with one more plug-in: it seats only four, and has `sides` but no `assign_sides`."""

import shutil

from tests.support.example_game import FOLDER
from tests.support.server import Server

EDITS = {
    "__init__.py": {
        "Literal[2] = 2": "Literal[4] = 4",
        'id = "shell-game"': 'id = "four"\n    sides = ("hider", "seeker")',
    },
    "pack.toml": {"shell-game": "four"},
}


def server_with_game_for_four(folder):
    home = shutil.copytree(FOLDER / "shell_game", folder / "for_four")
    for name, edits in EDITS.items():
        text = (home / name).read_text("utf-8")
        for old, new in edits.items():
            text = text.replace(old, new)
        (home / name).write_text(text, "utf-8")
    record = folder / "for_four-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: for-four\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[fusefuda.games]\nfour = for_four:ShellGame\n")
    return Server(env={"PYTHONPATH": folder})
