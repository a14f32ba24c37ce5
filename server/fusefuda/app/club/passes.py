"""What a request shows to say whose it is: a program its profile's key, and a browser a signed cookie.

A browser sends a cookie to every port of a host, so the cookie holds no key and opens no seat.
"""

import hmac
from collections.abc import Iterable
from typing import Final
from urllib.parse import unquote

from starlette.requests import HTTPConnection

from fusefuda.notices.server_key import server_key
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.store.interface import Store
from fusefuda_protocol.club import PROFILE_HEADER

_COOKIE: Final = "fusefuda-club-"
_COOKIE_SECONDS: Final = 400 * 24 * 3600
"""The longest that browsers allow. The door's page gets a new cookie by itself."""
_MOST_COOKIES: Final = 20

Headers = Iterable[tuple[bytes, bytes]]


class Passes:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._secret: bytes | None = None

    async def holder(self, connection: HTTPConnection) -> str | None:
        """The fingerprint of the key that the request stands for."""
        if key := connection.headers.get(PROFILE_HEADER):
            return fingerprint(unquote(key))
        for cookie in _our_cookies(connection.scope["headers"]):
            named = cookie.partition(b"=")[2].partition(b".")[0].decode("latin-1")
            if hmac.compare_digest(cookie, (await self._signed(named)).encode()):
                return named
        return None

    async def cookie(self, holder: str, connection: HTTPConnection) -> str:
        """With no Path, a browser takes the folder of the door's address, which is the server's sub-path."""
        secure = connection.headers.get("origin", connection.url.scheme).startswith("https")
        attributes = f"Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax" + "; Secure" * secure
        return f"{await self._signed(holder)}; {attributes}"

    async def _signed(self, holder: str) -> str:
        """It does not depend on the club key, which can therefore change. Each store has its own name."""
        if self._secret is None:
            self._secret = hmac.digest((await server_key(self._store)).to_bytes(32), b"club passes", "sha256")
        name, signature = (hmac.digest(self._secret, each.encode(), "sha256").hex() for each in ("", holder))
        return f"{_COOKIE}{name[:8]}={holder}.{signature}"


def pass_headers(headers: Headers) -> list[tuple[bytes, bytes]]:
    """The headers that carry a pass, without the cookies of other sites."""
    keys = [each for each in headers if each[0] == PROFILE_HEADER.encode()]
    return keys + [(b"cookie", cookie) for cookie in _our_cookies(headers)]


def _our_cookies(headers: Headers) -> list[bytes]:
    cookies = (each.strip() for name, value in headers if name == b"cookie" for each in value.split(b";"))
    return [each for each in cookies if each.startswith(_COOKIE.encode())][:_MOST_COOKIES]
