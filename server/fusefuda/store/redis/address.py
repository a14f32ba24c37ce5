"""Where a Redis is, and how to connect to it."""

from typing import Any

from redis.asyncio import Connection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

TIMEOUT = 4.0
"""How long Redis may take over a connection or a batch of commands."""

FAILURES = (RedisError, OSError)


class Address:
    """`options` are redis-py's arguments for a connection. They may hold a password, so never print them."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self.database: int = options["db"]

    def __str__(self) -> str:
        return "{host}:{port}/{db}".format_map(self._options)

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

    def explain(self, error: Exception) -> str:
        reason = " ".join(str(error).split()) or "no answer in time"
        password = self._options.get("password")
        return f"Redis at {self}: {reason.replace(password, '***') if password else reason}"
