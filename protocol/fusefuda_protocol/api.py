"""The HTTP routes, for Python programs."""

import ipaddress
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx
import msgspec

from fusefuda_protocol.bodies import (
    Body,
    GameFacts,
    NewRoom,
    PackFile,
    Profile,
    ProfileRequest,
    QuickAnswer,
    QuickRequest,
    RoomFacts,
)

T = TypeVar("T")


class Refused(Exception):
    """The server said no, with one of the protocol's codes; or `code` is `unreachable` or `bad_server`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def server_url(typed: str) -> str:
    """`host:8000/` becomes `http://host:8000`. Raises Refused for what cannot be a server's address."""
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
        scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
        if scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise Refused("unreachable", f"{typed!r} is not a server's address, such as http://localhost:8000.")


def is_local(server: str) -> bool:
    """Whether the server is on this machine, where a proxy from the environment must not be used."""
    host = urlsplit(server).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Api:
    """One server's routes. Use it in `async with`. Every method may raise Refused."""

    def __init__(self, server: str) -> None:
        self.server = server_url(server)
        direct: dict[str, httpx.AsyncBaseTransport | None] = {}
        if is_local(self.server):
            direct[f"all://{httpx.URL(self.server).netloc.decode()}"] = None
        self._http = httpx.AsyncClient(timeout=20, mounts=direct)

    async def __aenter__(self) -> "Api":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def games(self) -> list[GameFacts]:
        return await self._json("/api/games", list[GameFacts], field="games")

    async def pack(self, digest: str) -> PackFile:
        return await self._json(f"/api/packs/{digest}", PackFile)

    async def create_room(self, room: NewRoom) -> str:
        return await self._json("/api/rooms", str, room, field="code")

    async def room(self, code: str) -> RoomFacts:
        return await self._json(f"/api/rooms/{code}", RoomFacts)

    async def listed_rooms(self) -> list[RoomFacts]:
        return await self._json("/api/rooms", list[RoomFacts], field="rooms")

    async def replay(self, code: str) -> bytes:
        return await self._call(f"/api/rooms/{code}/replay")

    async def quick_match(self, request: QuickRequest) -> QuickAnswer:
        """Ask once. Ask again each second while the answer is `waiting`."""
        return await self._json("/api/quick", QuickAnswer, request)

    async def profile(self, key: str) -> Profile:
        return await self._json("/api/profile", Profile, ProfileRequest(key))

    async def _json(self, path: str, kind: type[T], body: Body | None = None, field: str = "") -> T:
        content = await self._call(path, body)
        try:
            plain: Any = msgspec.json.decode(content)
            return msgspec.convert(plain[field] if field else plain, kind)
        except (msgspec.MsgspecError, KeyError, TypeError):
            raise self._stranger() from None

    async def _call(self, path: str, body: Body | None = None) -> bytes:
        try:
            if body is None:
                response = await self._http.get(self.server + path)
            else:
                headers = {"content-type": "application/json"}
                content = msgspec.json.encode(body)
                response = await self._http.post(self.server + path, content=content, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Refused("unreachable", f"Cannot reach {self.server}: {str(error) or 'no answer'}") from None
        if response.is_success:
            return response.content
        try:
            refusal = response.json()["error"]
            raise Refused(str(refusal["code"]), str(refusal["message"]))
        except (ValueError, KeyError, TypeError):
            if response.is_server_error:
                raise Refused("unavailable", f"{self.server} answered {response.status_code}.") from None
            raise self._stranger() from None

    def _stranger(self) -> Refused:
        return Refused("bad_server", f"{self.server} does not answer as a Fusefuda server does.")
