"""The real `fusefuda dev`, in the folder of a plug-in, on a free loopback port."""

import contextlib
import re
import subprocess
import sys
import time

import httpx

from tests.support.player import PATIENCE


class DevServer:
    """Use it in `with`. `log` is all that it has printed."""

    def __init__(self, folder, command=(sys.executable, "-P", "-m", "fusefuda", "dev")):
        self.folder = folder
        self._command = command
        self._log = folder / "dev.log"

    def __enter__(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", "0"], cwd=self.folder, stdout=log, stderr=log
            )
        try:
            self.url = self._until(lambda: re.search(r"http://127\.0\.0\.1:\d+", self.log))[0]
            self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=PATIENCE)
            self.status()
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, self.log

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def status(self):
        return self.http.get("/dev/status").json()

    def save(self, files):
        """Write the files, and return the status once the server has been started again."""
        before = self.status()["run"]
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text, "utf-8")
        return self._until(lambda: (status := self.status())["run"] != before and status)

    def _until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            with contextlib.suppress(httpx.TransportError):
                if met := condition():
                    return met
            time.sleep(0.05)
        raise AssertionError(self.log)
