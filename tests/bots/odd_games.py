"""Shell games whose bots behave in some telling way. Worker processes import them from here."""

import os
import time
from pathlib import Path

from fusefuda.bots import sight_of
from tests.support.example_game import SEEKER, SHELL, ShellGame, State

SEEKING = State(rounds=5, pea=3, hiding=False)
SIGHT = sight_of(SHELL, SEEKING, SEEKER, SHELL.prompts(SEEKING)[SEEKER], [])


class Decided(ShellGame):
    def advise(self, sight, dice):
        print("thinking aloud")
        return {"cup": 1, "kind": "lift"}

    def ponder(self, sight, dice, steps):
        return {"kind": "lift", "cup": 2 if steps else 1}


class Raises(ShellGame):
    def advise(self, sight, dice):
        raise KeyError("secret")


class Cheats(ShellGame):
    def advise(self, sight, dice):
        return {"kind": "lift", "cup": 99}


class Mumbles(ShellGame):
    def advise(self, sight, dice):
        return None


class Dies(ShellGame):
    def advise(self, sight, dice):
        os._exit(1)


class Broods(ShellGame):
    def advise(self, sight, dice):
        if sign := os.environ.get("BROODING_SIGN"):
            Path(sign).touch()
        time.sleep(600)


class SlowToLoad(Broods):
    def __init__(self, pack):
        super().__init__(pack)
        if sign := os.environ.get("LOADED_SIGN"):
            time.sleep(0.2)
            Path(sign).touch()
