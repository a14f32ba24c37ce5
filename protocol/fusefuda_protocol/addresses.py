"""A server's address, as a person types it and as a redirect changes it."""

from typing import Final
from urllib.parse import unquote, urljoin, urlsplit

from fusefuda_protocol.club import read_join_link
from fusefuda_protocol.redaction import typed_without_credentials
from fusefuda_protocol.refused import Refused

REDIRECTS: Final = frozenset({301, 302, 303, 307, 308})
MAX_REDIRECTS: Final = 5


def server_url(typed: str) -> str:
    """`host:8000/` becomes `http://host:8000`. Raises Refused for what cannot be a server's address."""
    if link := read_join_link(typed):
        typed = link.address
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
        scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
        if scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    typed = typed_without_credentials(typed)
    raise Refused(
        "unreachable",
        f"{typed!r} is not a server's address, such as http://localhost:8000.",
        {"variant": "address", "typed": typed},
    )


def redirected(server: str, path: str, location: str) -> str:
    """Where the server has moved, given the redirect of one of its routes. Raises Refused."""
    try:
        target = server_url(urljoin(server + path, location))
    except (ValueError, Refused):
        raise Refused(
            "bad_server", f"{server} redirects to something that is not an address.", {"server": server}
        ) from None
    moved, *route = target.rsplit("/", path.count("/"))
    if unquote("/".join(["", *route])) != unquote(path) or "://" not in moved:
        raise Refused(
            "bad_server",
            f"{server} redirects to {target!r}, which is not a Fusefuda server.",
            {"server": server},
        )
    if server.startswith("https:") and not moved.startswith("https:"):
        raise Refused(
            "bad_server",
            f"{server} redirects to {moved!r}, which is not encrypted.",
            {"variant": "unencrypted", "server": server},
        )
    return moved


def endless_redirects(server: str) -> Refused:
    return Refused("bad_server", f"{server} redirects more than {MAX_REDIRECTS} times.", {"server": server})
