"""One loopback address's requests and sockets. The clients cannot choose the address that they call from."""

import asyncio
import base64
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Self, TypeVar

import httpx
import msgspec

from fusefuda_protocol.api import Refused, is_local
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codec import encode
from fusefuda_protocol.messages import ClientMessage, Error, Patch, ServerMessage, Snapshot
from fusefuda_protocol.session import Session
from fusefuda_protocol.views import PromptView
from loadtest.bench import wire
from loadtest.greedy import pace
from loadtest.greedy.pace import Pace

M = TypeVar("M", bound=ServerMessage)

TROUBLE = (Refused, OSError, httpx.TransportError, wire.Refused)
"""All the ways in which a server says no, or hangs up."""


def name_of(trouble: BaseException) -> str:
    return trouble.code if isinstance(trouble, Refused) else "cut_off"


class RoomSocket(wire.Socket):
    """A socket in a room. Whatever waits on it raises Refused for an error, and OSError once it is lost."""

    def __init__(self, request: bytes, session: Session, paced: bool) -> None:
        super().__init__(request)
        self.session = session
        self._pace = Pace(pace.MESSAGES) if paced else None
        self.on_lost = lambda: self._kept.put_nowait(b"")

    async def frame(self) -> bytes:
        if frame := await self.receive():
            return frame
        self.on_lost()
        raise ConnectionResetError("The server closed the socket.")

    async def hear(self) -> ServerMessage | None:
        message = self.session.receive(await self.frame()).message
        if isinstance(message, Error):
            self.session.pending = None
            raise Refused(message.code, message.message)
        return message

    async def next(self, kind: type[M]) -> M:
        while not isinstance(message := await self.hear(), kind):
            pass
        return message

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.hear()

    async def catch_up(self) -> None:
        """Take in the frames that have come already."""
        await self.until(self._kept.empty)

    @property
    def is_over(self) -> bool:
        return "outcome" in (self.session.view or {})

    async def prompt(self) -> PromptView:
        await self.until(lambda: self.session.prompt or self.is_over)
        if self.session.prompt is None:
            raise Refused("over", "The match is over.")
        return self.session.prompt

    async def wait_for_turn(self) -> None:
        if self._pace:
            await self._pace.wait()

    async def say(self, message: ClientMessage) -> None:
        await self.wait_for_turn()
        self.send(encode(message))

    async def act(self, action: dict[str, Any]) -> None:
        """Answer the prompt at once, and wait for the ack. Call `wait_for_turn` first to keep the pace."""
        self.send(self.session.act(action))
        while self.session.pending:
            await self.next(Patch)

    async def get_ready(self) -> None:
        if self.session.view and self.session.view["room"]["phase"] == "lobby" and self.session.prompt:
            await self.act({"kind": "ready"})


class Caller:
    """Use it in `async with`. Unless it is `paced`, it needs a server whose limits are lifted."""

    def __init__(self, server: str, source: str, *, paced: bool = True) -> None:
        if not is_local(server):
            raise ValueError(f"{server} is not on this machine, and this load is for loopback only.")
        self._url = httpx.URL(server)
        self._source = source
        self._paced = paced
        self._requests = Pace(pace.REQUESTS)
        self._new_rooms = Pace(pace.NEW_ROOMS)
        # Each request has a connection of its own, as a newcomer's would.
        limits = httpx.Limits(max_keepalive_connections=0)
        transport = httpx.AsyncHTTPTransport(local_address=source, limits=limits, verify=False)
        self._http = httpx.AsyncClient(base_url=server, transport=transport, timeout=120)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def get(self, path: str) -> bytes:
        await self._requests.wait()
        return _content(await self._http.get(path))

    async def replay(self, code: str) -> bytes:
        return await self.get(f"/api/rooms/{code}/replay")

    async def create_room(self, room: NewRoom) -> str:
        await self._new_rooms.wait()
        await self._requests.wait()
        answer = await self._http.post("/api/rooms", json=msgspec.to_builtins(room))
        return str(msgspec.json.decode(_content(answer))["code"])

    def request_head(self, path: str, *headers: str) -> bytes:
        return "\r\n".join(
            [f"GET {path} HTTP/1.1", f"Host: {self._url.netloc.decode()}", *headers, "", ""]
        ).encode()

    @asynccontextmanager
    async def connection(self, receive_buffer: int | None = None) -> AsyncIterator[socket.socket]:
        """A bare TCP connection."""
        await self._requests.wait()
        with socket.socket() as plain:
            plain.setblocking(False)
            if receive_buffer:
                plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
            plain.bind((self._source, 0))
            await asyncio.get_running_loop().sock_connect(plain, (self._url.host, self._url.port))
            yield plain

    @asynccontextmanager
    async def enter(self, code: str, session: Session) -> AsyncIterator[RoomSocket]:
        """A line that has had its snapshot."""
        await self._requests.wait()
        request = self.request_head(
            f"/ws/{code}",
            "Upgrade: websocket",
            "Connection: Upgrade",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
            "Sec-WebSocket-Version: 13",
        )
        ws = RoomSocket(request, session, self._paced)
        transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: ws, self._url.host, self._url.port or 80, local_addr=(self._source, 0)
        )
        try:
            await asyncio.shield(ws._opened)
            session.pending = None
            ws.send(session.hello())
            await ws.next(Snapshot)
            yield ws
        finally:
            transport.abort()


def _content(response: httpx.Response) -> bytes:
    if response.is_success:
        return response.content
    try:
        error = response.json()["error"]
    except (ValueError, KeyError):
        raise Refused(f"http_{response.status_code}", response.text[:200]) from None
    raise Refused(error["code"], error["message"])
