"""Redis as a local process, with the deployment's own settings."""

import socket
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from deploy.processes import LOOPBACK, PATIENCE, Service, program

CONFIGURATION = Path(__file__).with_name("redis.conf")
# A replica can be promoted only once it has been sent something, which otherwise takes up to 15 s.
PROMPT_REPLICATION = ("--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1")


class RedisServer(Service):
    """`options` are redis-server's own, such as "--requirepass", "secret"."""

    def __init__(
        self, *options: str, directory: Path | None = None, name: str = "redis", port: int | None = None
    ) -> None:
        super().__init__(name, directory, port)
        self._options = options
        # A copy, since a sentinel has Redis rewrite its file.
        self.file = self.directory / f"{name}.conf"
        self.file.write_text(CONFIGURATION.read_text())
        self.password = dict(pairwise(options)).get("--requirepass")
        self._client = Redis(
            LOOPBACK,
            self.port,
            password=self.password,
            decode_responses=True,
            protocol=2,
            socket_timeout=PATIENCE,
            # A sentinel cuts the clients of a server that it promotes.
            retry=Retry(NoBackoff(), 1),
        )

    @property
    def url(self) -> str:
        return f"redis://{LOOPBACK}:{self.port}/0"

    def command(self) -> Sequence[str]:
        place = ["--bind", LOOPBACK, "--port", str(self.port), "--dir", str(self.directory)]
        return [program("redis-server"), str(self.file), *place, *self._options]

    def ask(self, *command: str | int) -> Any:
        """Redis's reply to one command, in redis-py's form."""
        return self._client.execute_command(*command)  # type: ignore[no-untyped-call]

    def _end(self, number: int) -> None:
        self._client.connection_pool.disconnect()
        super()._end(number)

    @property
    def is_primary(self) -> bool:
        return self.is_running and self.ask("ROLE")[0] == "master"

    def is_ready(self) -> bool:
        try:
            with socket.create_connection((LOOPBACK, self.port), timeout=5) as probe:
                probe.sendall(b"PING\r\n")
                return probe.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False
