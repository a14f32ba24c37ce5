"""uvicorn's HTTP protocol, with limits on the time and memory that a peer can take up.

By itself uvicorn would wait for a request's headers for ever, keep them however long they grew, and queue any
number of pipelined requests.
"""

import asyncio
import contextlib
import socket
import sys
from typing import Any, Final, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from fusefuda.app.club.passes import pass_headers
from fusefuda.app.network.connections import Connections, CountedConnection
from fusefuda.app.network.transport import FastWebSocketProtocol

HEAD_SECONDS: Final = 10
MAX_HEAD_BYTES: Final = 64 * 1024
MAX_PIPELINED_BYTES: Final = 64 * 1024

_STEP_BYTES: Final = 256
"""The parser cannot be stopped between two requests, so it is given little at a time."""
_UNSENT_BYTES: Final = 64 * 1024
_TCP_NOTSENT_LOWAT: Final = 25
"""Linux's number for it. A Python built with old headers, such as conda-forge's, lacks the name."""
_SOCKET_HEADERS: Final = (b"host", b"origin", b"connection", b"upgrade", b"sec-websocket-", b"x-forwarded-")


class BoundedHttp(HttpToolsProtocol):
    def __init__(self, *arguments: Any, counts: Connections, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._counts = counts
        self._counted: CountedConnection | None = None
        self._unparsed = bytearray()
        self._answering: RequestResponseCycle | None = None
        self._head_timer: asyncio.TimerHandle | None = None
        self._head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()
        self._counted = self._counts.count(transport, self.client)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        if self._counted:
            self._counted.closed()
        # uvicorn reports a lost connection only to the last pipelined request, so tell the current one too.
        if self._answering:
            self._answering.disconnected = True
            self._answering.message_event.set()
            self._answering = None
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._parse()
        if len(self._unparsed) > MAX_PIPELINED_BYTES and self.pipeline:
            self.transport.abort()

    def _parse(self) -> None:
        while self._unparsed and not self.pipeline and not self.transport.is_closing():
            self._unset_keepalive_if_required()
            # Between requests even a blank line counts, since any byte stops uvicorn's keep-alive timer.
            if self._answering is None:
                self._await_head()
            step = self._unparsed[:_STEP_BYTES]
            del self._unparsed[:_STEP_BYTES]
            try:
                self.parser.feed_data(step)
            except httptools.HttpParserError:
                self.send_400_response("That is not an HTTP request.")
            except httptools.HttpParserUpgrade as upgrade:
                self._unparsed[:0] = step[upgrade.args[0] :]
                self._upgrade()
            if self._head_timer is not None:
                self._head_bytes += len(step)
                if self._head_bytes > MAX_HEAD_BYTES:
                    self.transport.close()

    def on_message_begin(self) -> None:
        self._await_head()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        if self._counted:
            self._counted.busy()
        self._limit_unsent(_UNSENT_BYTES)
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        self._answering = None
        if self._counted:
            self._counted.idle()
        super().on_response_complete()
        self._parse()

    def _should_upgrade(self) -> bool:
        """Keeps uvicorn from starting any request that asks for an upgrade; `_upgrade` handles them all."""
        return True

    def _upgrade(self) -> None:
        if self.scope["method"] == "CONNECT":
            self.send_400_response("This server is not a proxy.")
        elif self._get_upgrade() != b"websocket":
            self._decline_upgrade()
        elif self._answering:
            # Upgrading now would mix the unfinished HTTP response with WebSocket frames.
            self.transport.abort()
        else:
            self._become_socket()

    def _decline_upgrade(self) -> None:
        """Serve the request as plain HTTP. The parser skipped its body, so a new one parses it again."""
        version = self.parser.get_http_version()
        lines = [b"%b %b HTTP/%b" % (self.scope["method"].encode(), self.url, version.encode())]
        lines += [b"%b:%b" % header for header in self.headers if header[0] != b"upgrade"]
        self._unparsed[:0] = b"\r\n".join([*lines, b"", b""])
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _become_socket(self) -> None:
        # The websockets library refuses a line above 8 KiB, and other sites on a domain leave long cookies.
        needed = [each for each in self.headers if each[0].startswith(_SOCKET_HEADERS)]
        self.scope["headers"] = needed + pass_headers(self.headers)
        self._unparsed.clear()
        if self.cycle is not None:
            self._limit_unsent(0)
        self.handle_websocket_upgrade()
        if self._counted:
            self._counted.busy()
            cast(FastWebSocketProtocol, self.transport.get_protocol()).counted = self._counted

    def _limit_unsent(self, size: int) -> None:
        """Limit the kernel's unsent data, which can reach megabytes if nobody reads. Zero is the default."""
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                own = self.transport.get_extra_info("socket")
                own.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, size)

    def _await_head(self) -> None:
        if self._head_timer is None:
            self._head_bytes = 0
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self._head_is_late)

    def _head_is_late(self) -> None:
        if self._answering:
            # The rest of a pipelined head is not read until the answers before it have gone out.
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self._head_is_late)
        else:
            self.transport.close()

    def _stop_waiting(self) -> None:
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
