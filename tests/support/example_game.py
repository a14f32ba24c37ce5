"""The example plug-in, used from its folder without being installed."""

import sys
from pathlib import Path

from fusefuda.library import builtin_game

FOLDER = Path(__file__).parents[2] / "examples" / "shell-game"
sys.path.append(str(FOLDER))

from shell_game import HIDER, SEEKER, Options, ShellGame, State  # noqa: E402

__all__ = ["FOLDER", "HIDER", "SEEKER", "SHELL", "Options", "ShellGame", "State"]

SHELL = builtin_game(ShellGame)
