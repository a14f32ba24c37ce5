"""`fusefuda serve` as a local process."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from deploy.processes import LOOPBACK, Service


class Node(Service):
    """`flags` are added to the command. The caller's FUSEFUDA_* variables are not passed on."""

    def __init__(self, store: str, *flags: str, name: str = "node", directory: Path | None = None) -> None:
        super().__init__(name, directory)
        self.program = [sys.executable, "-m", "fusefuda"]
        self.store = store
        self._flags = flags

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def command(self) -> Sequence[str]:
        place = ["--host", LOOPBACK, "--port", str(self.port), "--store", self.store]
        return [*self.program, "serve", *place, *self._flags]

    def environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith("FUSEFUDA_")}

    def is_ready(self) -> bool:
        try:
            with closing(HTTPConnection(LOOPBACK, self.port, timeout=10)) as connection:
                connection.request("GET", "/readyz")
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
