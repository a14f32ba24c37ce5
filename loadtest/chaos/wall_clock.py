"""A wall clock that the nodes share and a run can step back. The machine's own clock is never touched.

`python wall_clock.py FILE SCRIPT ARGUMENTS...` runs a script on it. libfaketime would reach C code too, but
its version 0.9.10 makes Python's `time.sleep` fail when it is told to leave the monotonic clock alone.
"""

import mmap
import runpy
import sys
import time
from pathlib import Path

_BEHIND, _SEEN = range(2)


class WallClock:
    """`file` holds how many seconds it is behind, and how many it was when a room last read it."""

    def __init__(self, file: Path) -> None:
        self._file = file
        with file.open("a+b") as shared:
            shared.truncate(16)
            self._seconds = memoryview(mmap.mmap(shared.fileno(), 16)).cast("q")

    def step_back(self, seconds: int) -> None:
        self._seconds[_BEHIND] += seconds

    @property
    def step_was_seen(self) -> bool:
        return self._seconds[_SEEN] == self._seconds[_BEHIND]

    def program(self, script: Path) -> list[str]:
        return [sys.executable, "-P", __file__, str(self._file), str(script)]

    def install(self) -> None:
        true_time_ns = time.time_ns

        def time_ns() -> int:
            behind = self._seconds[_BEHIND]
            # If rooms came to read the time in some other way, the step would pass them by unnoticed.
            if sys._getframe(1).f_globals["__name__"].startswith("fusefuda.rooms."):
                self._seconds[_SEEN] = behind
            return true_time_ns() - behind * 10**9

        time.time_ns = time_ns
        time.time = lambda: time_ns() / 10**9


if __name__ == "__main__":
    WallClock(Path(sys.argv[1])).install()
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
