"""Where notices may be sent.

A subscription's address comes from a stranger, so it must match a narrow pattern as a whole. What URL
parsers read in different ways, such as a user name or a backslash, is never parsed at all.
"""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple
from urllib.parse import urlsplit

_TLS_PORT: Final = 443
_HOST_AND_PORT: Final = r"(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>[1-9][0-9]{0,4}))?"
_FLAGS: Final = re.ASCII | re.IGNORECASE
_ENDPOINT: Final = re.compile(rf"https://{_HOST_AND_PORT}/[\w.~%!$&'()*+,;=:@/?-]*", _FLAGS)
_LISTED: Final = re.compile(rf"(?:https://)?(?P<below>\*\.)?{_HOST_AND_PORT}/?", _FLAGS)


class PushService(NamedTuple):
    """One host, or with `below` every host under that domain."""

    host: str
    port: int = _TLS_PORT
    below: bool = False

    def serves(self, host: str, port: int) -> bool:
        return port == self.port and (host.endswith(f".{self.host}") if self.below else host == self.host)


BROWSERS_SERVICES: Final = (
    PushService("fcm.googleapis.com"),
    PushService("updates.push.services.mozilla.com"),
    PushService("push.apple.com", below=True),
    PushService("notify.windows.com", below=True),
)


def push_service(listed: str) -> PushService:
    """Reads an entry of the operator's list. Raises ValueError."""
    found = _LISTED.fullmatch(listed)
    if found is None or (port := int(found["port"] or _TLS_PORT)) > 65535:
        raise ValueError(
            f"{listed!r} is not like push.example.org, push.example.org:8443 or *.example.org. "
            "Push goes only over TLS."
        )
    return PushService(found["host"].lower(), port, bool(found["below"]))


def push_origin(endpoint: str, services: Iterable[PushService]) -> str | None:
    """The origin of a subscription's address, or None unless it is one of `services`, over TLS."""
    found = _ENDPOINT.fullmatch(endpoint)
    if found is None:
        return None
    host, port = found["host"].lower(), int(found["port"] or _TLS_PORT)
    if not any(service.serves(host, port) for service in services):
        return None
    return f"https://{host}" if port == _TLS_PORT else f"https://{host}:{port}"


def web_address(typed: str) -> str:
    """An operator's http or https address. The ValueError never quotes it, since it may hold a secret."""
    address = typed.strip()
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in address or not address.isprintable():
        raise ValueError("It must be a whole http:// or https:// address, without spaces.")
    return address


def public_root(typed: str) -> str:
    """The address at which players reach the server, ending in a slash. Raises ValueError."""
    address = web_address(typed)
    if "@" in urlsplit(address).netloc or "?" in address or "#" in address:
        raise ValueError("It is shown to everyone, and must have no user name, password, ? or #.")
    return f"{address.rstrip('/')}/"
