"""The real `fusefuda serve`, as a child process on a free loopback port."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import example_game


class Server:
    """Use it in `with`. It also offers the example game, `shell-game`.

    Rate limits and bots' pauses are off unless asked for. `log` is what it has written to standard error.
    """

    def __init__(self, *flags, store=None, rate_limits=False, env=None, command=None):
        self.folder = Path(tempfile.mkdtemp(prefix="fusefuda-test-"))
        self.store = store or f"sqlite:///{self.folder}/rooms.db"
        self.port = 0
        self.process = None
        self._command = command or [sys.executable, "-m", "fusefuda"]
        self._flags = [
            "--bot-pause",
            "0",
            "--max-lag",
            "0",
            *([] if rate_limits else ["--no-rate-limits"]),
            *flags,
        ]
        env = dict(env or {})
        paths = [
            example_game.register(self.folder / "plug-ins"),
            example_game.FOLDER,
            env.pop("PYTHONPATH", None),
        ]
        self._env = {**os.environ, "PYTHONPATH": os.pathsep.join(str(each) for each in paths if each), **env}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        """Start it, on the same port and store as before if it has run already."""
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--store", self.store]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "serve", *where, *map(str, self._flags)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=self._env,
                cwd=self.folder,
                text=True,
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, f"the server did not start:\n{self.log}"
        self.port = int(found[1])
        return self

    def kill(self):
        self.process.kill()
        self._reap()

    def restart(self):
        """`kill -9`, and start again."""
        self.kill()
        self.start()

    def stop(self):
        """SIGTERM, and wait. Returns the exit code."""
        self.process.terminate()
        return self._reap()

    def _reap(self):
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()
