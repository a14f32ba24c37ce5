"""The real server, except that every room has the same luck and that a test can stop the wait for absentees.

Its rolls do not follow from a room's seed, so a test that verifies or reviews a match needs a plain `Server`.
"""

import hashlib
import sys
from contextlib import contextmanager
from pathlib import Path

from fusefuda.command import main
from fusefuda.engine import replace
from fusefuda.rooms.rules import live
from fusefuda.rooms.rules.presence import Stopwatch
from fusefuda.rooms.runtime import bot_seats
from fusefuda.tournaments import rounds

STEADY = [sys.executable, "-P", __file__]
_HELD = Path("held")


@contextmanager
def waits_held(server):
    """Nobody's absence counts meanwhile, so what is shown during a wait stays for as long as a test needs."""
    (server.folder / _HELD).touch()
    try:
        yield
    finally:
        (server.folder / _HELD).unlink()


def _steady():
    question, looking, absentees = bot_seats._question, Stopwatch.looking, rounds.absentees

    def same_question(runner, seat):
        prompt_id, sight, _ = question(runner, seat)
        return prompt_id, sight, hashlib.sha256(f"{seat} {prompt_id}".encode()).digest()

    def looking_unless_held(watch, room, asked, present, now):
        return looking(replace(watch, at=now) if _HELD.exists() else watch, room, asked, present, now)

    live.match_key = lambda seed, entropy: bytes(32)
    bot_seats._question = same_question
    Stopwatch.looking = looking_unless_held
    rounds.absentees = lambda room, left, late: absentees(room, left, late and not _HELD.exists())


if __name__ == "__main__":
    _steady()
    main()
