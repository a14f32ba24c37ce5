"""Redis as a local process, with the deployment's own settings."""

import socket
from collections.abc import Sequence
from pathlib import Path

from deploy.processes import LOOPBACK, Service, program

CONFIGURATION = Path(__file__).with_name("redis.conf")


class RedisServer(Service):
    """`options` are redis-server's own, such as "--requirepass", "secret"."""

    def __init__(self, *options: str, directory: Path | None = None) -> None:
        super().__init__("redis", directory)
        self._options = options

    @property
    def url(self) -> str:
        return f"redis://{LOOPBACK}:{self.port}/0"

    def command(self) -> Sequence[str]:
        place = ["--bind", LOOPBACK, "--port", str(self.port), "--dir", str(self.directory)]
        return [program("redis-server"), str(CONFIGURATION), *place, *self._options]

    def is_ready(self) -> bool:
        try:
            with socket.create_connection((LOOPBACK, self.port), timeout=5) as probe:
                probe.sendall(b"PING\r\n")
                return probe.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False
