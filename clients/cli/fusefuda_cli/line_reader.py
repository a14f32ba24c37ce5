"""Standard input, a line at a time, without blocking the event loop or reading far ahead."""

import asyncio
import codecs
import contextlib
import os
import queue
import sys
import threading

LONGEST_LINE = 64 * 1024
"""In characters. What lies beyond is dropped, so that a line without end cannot fill the memory."""


class LineReader:
    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        encoding = sys.stdin.encoding if self.interactive else "utf-8-sig"
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._text = ""
        self._wanted: queue.SimpleQueue[asyncio.Future[str | None]] = queue.SimpleQueue()
        self._next: asyncio.Future[str | None] | None = None
        threading.Thread(target=self._serve, daemon=True).start()

    def upcoming(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end. It stays the next one until `consume`."""
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            self._wanted.put(self._next)
        return self._next

    def consume(self) -> None:
        self._next = None

    async def read(self) -> str:
        """Raises EOFError at the end. Cancelling it loses no line."""
        if (line := await asyncio.shield(self.upcoming())) is None:
            raise EOFError
        self.consume()
        return line

    def _serve(self) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            while wanted := self._wanted.get():
                wanted.get_loop().call_soon_threadsafe(wanted.set_result, self._read_line())

    def _read_line(self) -> str | None:
        # Not sys.stdin, whose lock a waiting daemon thread would hold while the interpreter exits.
        while "\n" not in self._text:
            try:
                chunk = os.read(0, 4096)
            except OSError:
                chunk = b""
            if not chunk:
                line, self._text = self._text, ""
                return line or None
            self._text = self._text[:LONGEST_LINE] + self._decoder.decode(chunk)
        line, _, self._text = self._text.partition("\n")
        return line.removesuffix("\r")
