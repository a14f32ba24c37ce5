"""Where a Redis is, and how to connect to it."""

from dataclasses import dataclass, field
from typing import Any

from redis.asyncio import Connection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

TIMEOUT = 4.0
"""How long Redis may take over a connection or a batch of commands."""

FAILURES = (RedisError, OSError)


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    database: int
    username: str | None
    password: str | None = field(repr=False)
    tls: dict[str, str] | None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.database}"

    def connection(self) -> Connection:
        """A connection with no retries or timeouts of its own: its users decide both."""
        settings: dict[str, Any] = {
            "host": self.host,
            "port": self.port,
            "db": self.database,
            "username": self.username,
            "password": self.password,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "socket_connect_timeout": None,
            "socket_keepalive": True,
        }
        if self.tls is None:
            return Connection(**settings)
        settings |= self.tls
        return SSLConnection(ssl_cert_reqs="required", ssl_check_hostname=True, **settings)

    def explain(self, error: Exception) -> str:
        reason = " ".join(str(error).split()) or "no answer in time"
        return f"Redis at {self}: {reason.replace(self.password, '***') if self.password else reason}"
