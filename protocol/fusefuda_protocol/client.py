"""A session on a real socket that heals itself."""

import asyncio
import contextlib
import random
from collections.abc import AsyncGenerator
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from fusefuda_protocol.addresses import MAX_REDIRECTS, REDIRECTS, endless_redirects, redirected, server_url
from fusefuda_protocol.api import Api
from fusefuda_protocol.club import PROFILE_HEADER, read_join_link
from fusefuda_protocol.codec import BadFrame, encode
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.messages import RETRYABLE, ClientMessage, Error, Rename, ServerMessage, Snapshot
from fusefuda_protocol.proxies import by_way_of, proxy_for
from fusefuda_protocol.refused import Refused
from fusefuda_protocol.session import Session

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 3.0
_RESEND_PAUSE = 0.5
_FIRST_JOIN_TRIES = 6
_PING_SECONDS = (6, 10)
_FINAL = frozenset(
    {"removed", "no_such_room", "no_spectators", "damaged", "game_missing", "members_only", "banned"}
)


class Reconnecting(NamedTuple):
    """The socket is lost. The next snapshot says that it is back."""

    attempt: int


class _Handshake(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The library would refuse a `Location` that begins with https, and keep the first proxy."""
        return exc


class Client:
    """Iterate over it to join a room and to hear each message; `session.view` is then up to date.

    Iteration raises Refused if the first join fails or the place in the room is lost for good. Any other
    break is mended by reconnecting. Use it in `async with`, which closes the socket and keeps the seat.
    After a redirect, `server` is the address that answered. If it is a club's join link,
    `session.profile` joins the club when it is not yet a member.
    """

    def __init__(self, server: str, code: str, session: Session) -> None:
        self.server = server_url(server)
        self.code = code
        self.session = session
        self._link = read_join_link(server)
        if self._link:
            session.profile = session.profile or new_token()
        self._socket: ClientConnection | None = None
        self._resend: asyncio.Task[None] | None = None
        self._closed = False
        self._messages = self._listen()

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> AsyncGenerator[ServerMessage | Reconnecting, None]:
        return self._messages

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def act(self, action: dict[str, Any]) -> None:
        """Answer `session.prompt`. The answer is sent until the server acknowledges or refuses it."""
        await self._send(self.session.act(action))

    async def chat(self, text: str, to: Literal["all", "team"] = "all") -> None:
        await self._send(self.session.chat(text, to))

    async def send(self, message: ClientMessage) -> bool:
        """Send any other message, once. False if there is no socket just now."""
        if isinstance(message, Rename) and self.session.role == "spectator" and self.connected:
            # The server keeps nothing of a spectator, so her next hello must carry the new name.
            self.session.name = message.name
        return await self._send(encode(message))

    async def close(self) -> None:
        self._closed = True
        if self._resend:
            self._resend.cancel()
        if self._socket:
            await self._socket.close()
        # If another task is iterating, it sees `_closed` and ends by itself.
        with contextlib.suppress(RuntimeError):
            await self._messages.aclose()

    async def _send(self, frame: bytes) -> bool:
        if self._socket is None:
            return False
        try:
            await self._socket.send(frame)
        except ConnectionClosed:
            return False
        return True

    async def _listen(self) -> AsyncGenerator[ServerMessage | Reconnecting, None]:
        attempt = 0
        while not self._closed:
            try:
                await self._join_club()
                async with await self._connect() as socket:
                    # A server may refuse and close at once. Its reason is then waiting to be read.
                    with contextlib.suppress(ConnectionClosed):
                        await socket.send(self.session.hello())
                    async for frame in socket:
                        if self._closed:
                            return
                        if message := await self._take(socket, frame):
                            attempt = 0
                            yield message
                trouble = Refused("unavailable", f"{self.server} closed the connection.")
            except Refused as refusal:
                if refusal.code not in RETRYABLE and refusal.code != "unreachable":
                    raise
                trouble = refusal
            except (OSError, TimeoutError, WebSocketException) as error:
                trouble = _explain(error, self.server)
            finally:
                self._socket = None
            attempt += 1
            if self._closed:
                return
            if self.session.view is not None:
                yield Reconnecting(attempt)
            elif trouble.code not in RETRYABLE or attempt >= _FIRST_JOIN_TRIES:
                raise trouble
            pause = min(_LONGEST_PAUSE, _FIRST_PAUSE * 2 ** min(attempt, 10))
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    async def _join_club(self) -> None:
        if self._link:
            async with Api(self.server, self.session.profile) as api:
                try:
                    await api.join_club()
                except Refused as refusal:
                    if refusal.code != "members_only":
                        raise
                    await api.join_club(self._link.club_key)
            self._link = None

    async def _connect(self) -> ClientConnection:
        server, path = self.server, f"/ws/{self.code}"
        for _ in range(MAX_REDIRECTS + 1):
            url = f"ws{server.removeprefix('http')}{path}"
            proxy = proxy_for(url)
            try:
                socket = await self._handshake(url, proxy)
            except (OSError, ValueError, WebSocketException) as error:
                if (location := _location(error)) is None:
                    raise _explain(error, by_way_of(server, proxy)) from None
            else:
                self.server = server
                return socket
            try:
                server = redirected(server, path, location)
            except Refused as refusal:
                # In mid-match this may be a network's login page, which passes.
                raise Refused("unreachable", refusal.message, refusal.facts) from None
        raise Refused("unreachable", endless_redirects(self.server).message, {"server": self.server})

    def _handshake(self, url: str, proxy: str | None) -> connect:
        key = self.session.profile
        return _Handshake(
            url,
            additional_headers={PROFILE_HEADER: quote(key)} if key else None,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            proxy=proxy,
            max_size=16 * 2**20,
            # A crowd that came together would otherwise ping together for good.
            ping_interval=random.uniform(*_PING_SECONDS),
            ping_timeout=15,
            close_timeout=1,
        )

    async def _take(self, socket: ClientConnection, frame: bytes | str) -> ServerMessage | None:
        try:
            message, replies = self.session.receive(frame.encode() if isinstance(frame, str) else frame)
        except BadFrame as error:
            raise Refused("bad_server", str(error), {"server": self.server}) from None
        if isinstance(message, Snapshot):
            self._socket = socket
            self.session.seated = self.session.seat is not None
        elif isinstance(message, Error):
            if self._socket is None and message.code == "bad_message" and self.session.view is not None:
                # This hello has worked before, so a slow network made it late. The next may be in time.
                raise Refused("unavailable", message.message, message.facts)
            if self._socket is None or message.code in _FINAL:
                raise Refused(message.code, message.message, message.facts)
            if message.code in RETRYABLE and (self._resend is None or self._resend.done()):
                self._resend = asyncio.create_task(self._resend_soon())
        for reply in replies:
            await socket.send(reply)
        return message

    async def _resend_soon(self) -> None:
        await asyncio.sleep(_RESEND_PAUSE)
        self._resend = None
        for frame in self.session.unconfirmed():
            await self._send(frame)


def _location(error: Exception) -> str | None:
    if isinstance(error, InvalidStatus) and error.response.status_code in REDIRECTS:
        return next(iter(error.response.headers.get_all("location")), None)
    return None


def _explain(error: Exception, server: str) -> Refused:
    if isinstance(error, ConnectionClosed) or (
        isinstance(error, InvalidStatus) and error.response.status_code >= 500
    ):
        return Refused("unavailable", f"{server} is not taking players just now.")
    return Refused("unreachable", f"Cannot reach {server}: {str(error) or 'no answer'}", {"server": server})
