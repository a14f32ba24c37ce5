"""Runs the author's server in a child process, and starts a new one whenever a file is saved.

The listening socket and the store outlive each child, so the address stays and a match goes on.
"""

import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from multiprocessing.process import BaseProcess
from pathlib import Path

import watchfiles

from fusefuda.app.network.listening import announce


class _GameFiles(watchfiles.DefaultFilter):
    """Leaves out what editors, tests and builds write, and a log that is kept in the folder."""

    SUFFIXES = (".py", ".toml", ".json", ".js", ".css", ".svg", ".png", ".jpg", ".jpeg", ".webp", ".woff2")

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def __call__(self, change: watchfiles.Change, path: str) -> bool:
        # The folder itself may lie under a name that the default filter ignores.
        within = os.path.relpath(path, self._folder)
        # A folder that is moved in gives no event for its files.
        counts = within.lower().endswith(self.SUFFIXES) or Path(path).is_dir()
        return counts and within != "." and super().__call__(change, within)


def run(folder: Path, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM."""
    stopping = threading.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: stopping.set())
    # Python would take a file that is saved twice in one second, at one size, from its cache.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    saves = watchfiles.watch(
        folder,
        watch_filter=_GameFiles(folder),
        stop_event=stopping,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with tempfile.TemporaryDirectory(prefix="fusefuda-dev-") as scratch:
        child: BaseProcess | None = None
        try:
            # The first turn comes once the watch has begun, so no save can fall between it and the load.
            for changes in saves:
                if child and not changes:
                    continue
                if child:
                    announce(f"Reloading: {os.path.relpath(min(path for _, path in changes), folder)}")
                    _end(child)
                child = multiprocessing.get_context("spawn").Process(
                    target=_serve, args=(folder, Path(scratch), listener)
                )
                child.start()
        finally:
            if child:
                _end(child)


def _end(child: BaseProcess) -> None:
    # Rules that loop for ever would not heed a gentler signal, and all that was told is stored.
    child.kill()
    child.join()


def _serve(folder: Path, scratch: Path, listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    from fusefuda.authoring import server

    server.run(folder, scratch, listener)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
