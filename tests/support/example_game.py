"""The example plug-in, used from its folder without being installed."""

import subprocess
import sys
from pathlib import Path

from fusefuda.library import builtin_game

FOLDER = Path(__file__).parents[2] / "examples" / "shell-game"
sys.path.append(str(FOLDER))

from shell_game import HIDER, SEEKER, Options, ShellGame, State  # noqa: E402

__all__ = ["FOLDER", "HIDER", "SEEKER", "SHELL", "Options", "ShellGame", "State", "install", "register"]

SHELL = builtin_game(ShellGame)


def install(target):
    """Install it with pip, as a stranger's plug-in would be, into a folder for PYTHONPATH."""
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, FOLDER], check=True
    )
    return target


def register(folder):
    """Make `folder`, once it is on the import path, announce the game as an installation would."""
    record = folder / "fusefuda_shell_game-1.0.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: fusefuda-shell-game\nVersion: 1.0.0\n")
    (record / "entry_points.txt").write_text("[fusefuda.games]\nshell-game = shell_game:ShellGame\n")
    return folder
