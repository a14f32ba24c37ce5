"""Just enough of HTTP and WebSocket to offer thousands of moves a second from one core."""

import asyncio
import base64
import json
import os
import re
import zlib
from collections.abc import Callable
from typing import Any, Final, cast

from websockets.frames import Opcode
from websockets.speedups import apply_mask

LOOPBACK: Final = "127.0.0.1"
_MASK: Final = b"\x5b\xa7\x13\xe9"
_PING, _PONG, _CLOSE = int(Opcode.PING), int(Opcode.PONG), int(Opcode.CLOSE)
_COMPRESSED: Final = 0x40
_FLUSH_MARK: Final = b"\x00\x00\xff\xff"


class Refused(Exception):
    """The server answered a request with an error status."""


async def post(port: int, path: str, body: Any) -> Any:
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    try:
        data = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.0\r\nHost: {LOOPBACK}:{port}\r\nContent-Type: application/json\r\n"
        writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        answer_head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if answer_head[9:10] != b"2":
        raise Refused(f"{answer_head[9:12].decode()} {answer.decode()}")
    return json.loads(answer)


class _Deflate:
    """A client's half of permessage-deflate, on the terms in the server's answer."""

    def __init__(self, answer: bytes) -> None:
        bits = re.search(rb"client_max_window_bits=(\d+)", answer)
        self._packer = zlib.compressobj(wbits=-int(bits[1] if bits else 15))
        self._flush = zlib.Z_FULL_FLUSH if b"client_no_context_takeover" in answer else zlib.Z_SYNC_FLUSH
        self._unpacker = zlib.decompressobj(-15)

    def pack(self, data: bytes) -> bytes:
        return (self._packer.compress(data) + self._packer.flush(self._flush)).removesuffix(_FLUSH_MARK)

    def unpack(self, data: bytes) -> bytes:
        return self._unpacker.decompress(data + _FLUSH_MARK)


class Socket(asyncio.Protocol):
    """Hands each message to `on_message`, and counts the bytes of the frames as they are on the wire.

    Like a browser, it offers compression, and compresses what it sends if the server agrees.
    """

    def __init__(self, request: bytes) -> None:
        self.on_message: Callable[[bytes], None] = self._keep
        self.on_lost: Callable[[], None] = lambda: None
        self.received = 0
        self._request = request
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._kept: asyncio.Queue[bytes] = asyncio.Queue()
        self._rest = b""
        self._deflate: _Deflate | None = None

    @classmethod
    async def open(cls, port: int, path: str) -> "Socket":
        request = (
            f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n"
        )
        socket = cls(request.encode())
        await asyncio.get_running_loop().create_connection(lambda: socket, LOOPBACK, port)
        await socket._opened
        return socket

    async def receive(self) -> bytes:
        """The next message, for as long as `on_message` has not been replaced."""
        return await self._kept.get()

    def hand_over(self, on_message: Callable[[bytes], None]) -> None:
        self.on_message = on_message
        while not self._kept.empty():
            on_message(self._kept.get_nowait())

    def send(self, data: bytes, opcode: int = Opcode.BINARY) -> None:
        if self._deflate and opcode != _PONG:
            data, opcode = self._deflate.pack(data), opcode | _COMPRESSED
        size = len(data)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(bytes([0x80 | opcode]) + length + _MASK + apply_mask(data, _MASK))

    def close(self) -> None:
        self.on_lost = lambda: None
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(self._request)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._opened.done():
            self._opened.set_exception(ConnectionError("The server hung up during the handshake."))
        self.on_lost()

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        data = self._rest + data
        if not self._opened.done():
            head, ended, rest = data.partition(b"\r\n\r\n")
            if not ended:
                self._rest = data
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self._opened.set_exception(Refused(head.decode()))
                return
            if b"permessage-deflate" in head:
                self._deflate = _Deflate(head)
            self._opened.set_result(None)
            data = rest
        self._rest = self._after_frames(data)

    def _after_frames(self, data: bytes) -> bytes:
        """None of the servers measured splits a message into fragments."""
        while len(data) >= 2:
            start, size = 2, data[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            first, payload, data = data[0], data[start : start + size], data[start + size :]
            opcode = first & 0x0F
            if self._deflate and first & _COMPRESSED:
                payload = self._deflate.unpack(payload)
            if opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                self._transport.close()
            else:
                self.on_message(payload)
        return data

    def _keep(self, message: bytes) -> None:
        self._kept.put_nowait(message)
