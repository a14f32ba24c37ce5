"""uvicorn's WebSocket protocol, with short cuts for the one case that matters: a small binary message.

The handshake, control frames, fragments, text, large messages and every error stay with uvicorn and the
websockets library.
"""

import asyncio
import random
from collections import deque
from typing import Any, Final

from starlette.types import Message
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CONT, PING, PONG, Frame
from websockets.http11 import Request
from websockets.protocol import OPEN

from fusefuda.app.limits import BARE_FRAMES, TokenBucket
from fusefuda.app.network.connections import CountedConnection

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

WRITE_NOW: Final = "fusefuda.write_now"
"""The ASGI extension under which an endpoint finds `FastWebSocketProtocol.write_now`."""

# RFC 6455, section 5.2.
_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_SHORT_HEAD: Final = 6
_LONGEST_SHORT: Final = 125
_LONGEST_MEDIUM: Final = 0xFFFF


class FastWebSocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.queue = self._inbox = _Inbox()  # type: ignore[assignment]
        self._unparsed = 0
        """How many bytes the websockets library has been given and has not yet parsed into a frame."""
        self._bare_frames = TokenBucket(BARE_FRAMES)
        self.counted: CountedConnection | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WRITE_NOW] = {"write": self.write_now}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self.counted:
            self.counted.closed()
        # Break two reference cycles, since the garbage collector seldom runs.
        self.conn.parser.close()
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(WRITE_NOW, None)

    async def send(self, message: Any) -> None:
        await super().send(message)
        # Count it as idle, or a peer that never answers the close would use up its address's cap.
        if self.close_sent and self.counted:
            self.counted.idle()

    def schedule_ping(self) -> None:
        # Vary the interval, or sockets that connected together would always be pinged together.
        assert self.ping_interval is not None
        delay = self.ping_interval * random.uniform(0.5, 1.5)
        self.ping_timer = self.loop.call_later(delay, self.send_keepalive_ping)

    def data_received(self, data: bytes) -> None:
        size = len(data) - _SHORT_HEAD
        if (
            0 <= size <= _LONGEST_SHORT
            and data[0] == _WHOLE_BINARY
            and data[1] == _MASKED | size
            and not (self._unparsed or self.frames)
            and self.conn.state is OPEN
            and self._inbox.hand_over({"type": "websocket.receive", "bytes": apply_mask(data[6:], data[2:6])})
        ):
            return
        self._unparsed += len(data)
        super().data_received(data)

    def handle_events(self) -> None:
        for event in self.conn.events:
            # uvicorn passes on the handshake's request by itself, so no frame has begun by then.
            self._unparsed = self._unparsed - least_size(event) if isinstance(event, Frame) else 0
            # These never reach the endpoint and its limits, yet each costs time or is kept in memory.
            if (
                isinstance(event, Frame)
                and event.opcode in (CONT, PING, PONG)
                and not self._bare_frames.take()
            ):
                self.transport.abort()
                return
        super().handle_events()

    def send_receive_event_to_app(self) -> None:
        super().send_receive_event_to_app()
        self._resume_if_read()

    def receive(self) -> "asyncio.Future[Message]":  # type: ignore[override]
        message = self._inbox.next(self.loop)
        if self.read_paused:
            self._resume_if_read()
        return message

    def _resume_if_read(self) -> None:
        """Reading stays paused while messages wait, so that a flood stays in the kernel's buffer."""
        if self.read_paused and not self._inbox.messages:
            self.read_paused = False
            self.transport.resume_reading()

    def write_now(self, data: bytes) -> bool:
        """Send a binary message without waiting. False if it has to go through ASGI's `send`."""
        size = len(data)
        if (
            size > _LONGEST_MEDIUM
            or self.conn.state is not OPEN
            or not self.writable.is_set()
            or self.transport.is_closing()
        ):
            return False
        if size <= _LONGEST_SHORT:
            self.transport.write(b"\x82%c%b" % (size, data))
        else:
            self.transport.write(b"\x82\x7e%b%b" % (size.to_bytes(2), data))
        return True


def least_size(frame: Frame) -> int:
    """The least bytes that the frame can have taken. A peer that uses more just loses the fast path."""
    size = len(frame.data)
    return size + _SHORT_HEAD + (0 if size <= _LONGEST_SHORT else 2 if size <= _LONGEST_MEDIUM else 8)


class _Inbox:
    """A queue with one reader, at a fraction of asyncio.Queue's time and memory."""

    __slots__ = ("_reader", "messages")

    def __init__(self) -> None:
        self.messages: deque[Message] = deque()
        self._reader: asyncio.Future[Message] | None = None

    def hand_over(self, message: Message) -> bool:
        """Give the message straight to the reader. False if the reader is not waiting."""
        reader, self._reader = self._reader, None
        if reader is None or reader.done():
            return False
        reader.set_result(message)
        return True

    def put_nowait(self, message: Message) -> None:
        if not self.hand_over(message):
            self.messages.append(message)

    def next(self, loop: asyncio.AbstractEventLoop) -> "asyncio.Future[Message]":
        reader: asyncio.Future[Message] = loop.create_future()
        if self.messages:
            reader.set_result(self.messages.popleft())
        else:
            self._reader = reader
        return reader
