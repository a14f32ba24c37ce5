"""Where a Redis is, and how to connect to it."""

import asyncio
from collections.abc import Sequence
from typing import Any

from redis.asyncio import Connection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

TIMEOUT = 4.0
"""How long Redis may take over a connection or a batch of commands."""

FAILURES = (RedisError, OSError)

Place = tuple[str, int]
"""A host and a port."""


def listed(places: Sequence[Place]) -> str:
    return ",".join(f"{host}:{port}" for host, port in places)


class Address:
    """`options` are redis-py's arguments for a connection. They may hold a password, so never print them."""

    def __init__(self, options: dict[str, Any], *, replicas: int = 0) -> None:
        self._options = options
        self.database: int = options["db"]
        self.replicas = replicas
        """How many replicas must have a write before it is acknowledged."""

    def __str__(self) -> str:
        return "{host}:{port}/{db}".format_map(self._options)

    async def resolved(self) -> "Address":
        """The server to connect to now. A channel on a cluster is on whichever primary has its slot."""
        return self

    async def until_replaced(self, primary: "Address") -> None:
        """Returns once `primary` is known to have lost its place. Connections to it are then dropped."""
        await asyncio.Event().wait()

    def connection(self) -> Connection:
        """A connection with no retries or timeouts of its own: its users decide both."""
        settings: dict[str, Any] = {
            **self._options,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "socket_connect_timeout": None,
            "socket_keepalive": True,
        }
        if settings.pop("connection_class", None) is not SSLConnection:
            return Connection(**settings)
        return SSLConnection(ssl_cert_reqs="required", ssl_check_hostname=True, **settings)

    def client_options(self) -> dict[str, Any]:
        """The password and TLS, as arguments for redis-py's clients."""
        options = {name: value for name, value in self._options.items() if name not in ("host", "port", "db")}
        if options.pop("connection_class", None) is SSLConnection:
            options |= {"ssl": True, "ssl_cert_reqs": "required", "ssl_check_hostname": True}
        return options

    def explain(self, error: Exception) -> str:
        reason = " ".join(str(error).split()) or "no answer in time"
        password = self._options.get("password")
        return f"Redis at {self}: {reason.replace(password, '***') if password else reason}"


class ClusterAddress(Address):
    """`seeds` are the nodes that are asked for the others."""

    def __init__(self, seeds: Sequence[Place], options: dict[str, Any], *, replicas: int = 0) -> None:
        super().__init__({**options, "host": seeds[0][0], "port": seeds[0][1]}, replicas=replicas)
        self.seeds = seeds

    def __str__(self) -> str:
        return listed(self.seeds)

    def node(self, host: str, port: int) -> Address:
        """One node of the cluster, with the same password, TLS and settings."""
        return Address({**self._options, "host": host, "port": port}, replicas=self.replicas)
