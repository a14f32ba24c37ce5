"""A socket's bounded send queue. A reader that falls behind is dropped; it never slows the others."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import Final

from starlette.types import Send

from fusefuda import metrics
from fusefuda.app.background_queue import BackgroundQueue
from fusefuda.rooms.runtime.broadcaster import Frame

MAX_QUEUED_BYTES: Final = 1024 * 1024
_CLOSE_SECONDS: Final = 2
_TOO_SLOW: Final = 1013


class Outbox:
    """Sends a socket's frames in order.

    A frame is written at once unless others are waiting, `write_now` returns False, or `defer_to` was called.
    Closing moves `deadline` earlier, which ends the socket's reading task even if the peer has stalled.
    """

    __slots__ = (
        "_background",
        "_deadline",
        "_frames",
        "_queued",
        "_send",
        "_write_now",
        "_writer",
        "close_code",
    )

    def __init__(
        self, send: Send, deadline: asyncio.Timeout, write_now: Callable[[bytes], bool] = lambda _: False
    ) -> None:
        self.close_code: int | None = None
        self._send = send
        self._deadline: asyncio.Timeout | None = deadline
        self._frames: deque[Frame] = deque()
        self._queued = 0
        self._background: BackgroundQueue | None = None
        self._write_now = write_now
        self._writer: asyncio.Task[None] | None = None

    def defer_to(self, background: BackgroundQueue) -> None:
        """Send later frames in the background, so that many spectators cannot delay the players."""
        self._background = background

    def send(self, frame: Frame) -> None:
        if self.close_code is not None:
            return
        if self._writer is None and self._background is None and self._write_now(frame):
            return
        if self._queued > MAX_QUEUED_BYTES:
            metrics.slow_readers.inc()
            self._frames.clear()
            self.close(_TOO_SLOW)
            return
        self._frames.append(frame)
        self._queued += len(frame)
        if self._background is None:
            self._rouse()
        elif len(self._frames) == 1:
            self._background.add(self._flush)

    def close(self, code: int) -> None:
        """Send what is queued, and then a close frame."""
        if self.close_code is None:
            self.close_code = code
            self._rouse()
            if self._deadline is not None and not self._deadline.expired():
                self._deadline.reschedule(asyncio.get_running_loop().time() + _CLOSE_SECONDS)

    async def finish(self) -> None:
        """Call it once the reader has ended."""
        self._deadline = None
        self.close(1000)
        if self._writer is not None:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._writer, _CLOSE_SECONDS)

    def _flush(self) -> None:
        while self._frames and self._writer is None:
            if self._write_now(self._frames[0]):
                self._queued -= len(self._frames.popleft())
            else:
                self._rouse()

    def _rouse(self) -> None:
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        # Either error means that the peer has gone. The reading task notices that by itself.
        with contextlib.suppress(OSError, RuntimeError):
            while self._frames:
                frame = self._frames.popleft()
                self._queued -= len(frame)
                await self._send({"type": "websocket.send", "bytes": frame})
            if self.close_code is None:
                self._writer = None
            else:
                await self._send({"type": "websocket.close", "code": self.close_code})
