"""A child process that listens on a loopback port, and can be killed, frozen and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

LOOPBACK = "127.0.0.1"
PATIENCE = 90.0


class StartFailure(Exception):
    """A program is missing, or did not come up."""


def free_port() -> int:
    """A port below the range that outgoing connections use, so it is still free after a restart.

    It may go unused for a while, so this process keeps the UDP port of that number as its claim to it.
    """
    for _ in range(1000):
        port = 15000 + int.from_bytes(os.urandom(2)) % 15000
        with socket.socket() as probe, socket.socket(type=socket.SOCK_DGRAM) as claim:
            try:
                claim.bind((LOOPBACK, port))
                probe.bind((LOOPBACK, port))
            except OSError:
                continue
            claim.detach()
        return port
    raise StartFailure("No free port was found.")


def program(name: str) -> str:
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin")
    if not found:
        raise StartFailure(f"{name} is not installed, or not on the PATH.")
    return found


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise StartFailure(f"Waited in vain for {what}.")
        time.sleep(0.02)


class Service:
    """Keeps its files in `directory`, or else in a temporary one that goes when it is closed."""

    def __init__(self, name: str, directory: Path | None = None, port: int | None = None) -> None:
        self._scratch = None if directory else Path(tempfile.mkdtemp(prefix="fusefuda-"))
        self.directory = (directory or self._scratch or Path()).absolute()
        self.directory.mkdir(parents=True, exist_ok=True)
        self.name = name
        self.port = port or free_port()
        self.log = self.directory / f"{name}.log"
        self._process: subprocess.Popen[bytes] | None = None

    def command(self) -> Sequence[str]:
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        return dict(os.environ)

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def launch(self) -> None:
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((LOOPBACK, self.port))
            except OSError as error:
                raise StartFailure(f"{self.name} cannot use port {self.port}: {error.strerror}.") from None
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.directory,
                env=self.environment(),
                # Ctrl-C goes to the parent alone, which stops its children in order.
                process_group=0,
            )

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.is_ready():
            if not self.is_running or time.monotonic() > deadline:
                self.kill()
                raise StartFailure(f"{self.name} did not start:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.02)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def kill(self) -> None:
        self._end(signal.SIGKILL)

    def stop(self) -> None:
        self.wake()
        try:
            self._end(signal.SIGTERM)
        except subprocess.TimeoutExpired:
            self.kill()

    def restart(self) -> None:
        """Kill it if it runs, and start it on the same port and files."""
        self.kill()
        self.start()

    def freeze(self) -> None:
        self._signal(signal.SIGSTOP)

    def wake(self) -> None:
        self._signal(signal.SIGCONT)

    def close(self) -> None:
        self.stop()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _signal(self, number: int) -> None:
        if self._process:
            self._process.send_signal(number)

    def _end(self, number: int) -> None:
        if self._process:
            self._process.send_signal(number)
            self._process.wait(PATIENCE)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
