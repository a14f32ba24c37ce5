"""The transport under `--compress`: permessage-deflate (RFC 7692), for only the frames that may have it."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from websockets.exceptions import PayloadTooBig
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import BINARY, Frame
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.typing import ExtensionParameter

from fusefuda.app.limits import INFLATED_KIB, TokenBucket
from fusefuda.app.network.transport import FastWebSocketProtocol, least_size

COMPRESS_IF: Final = "fusefuda.compress_if"
"""The ASGI extension under which an endpoint finds `allow`, to say which frames may be compressed."""

_WINDOW_BITS: Final = 12


def _no_frame(frame: bytes) -> bool:
    return False


class _Deflate(Extension):
    """A frame that is not allowed goes out as it is, and so never enters either end's window."""

    def __init__(self, deflate: Extension) -> None:
        self.name = deflate.name
        self.grown = 0
        """By how many bytes inflating has lengthened frames since the transport last looked."""
        self._deflate = deflate
        self._allows: Callable[[bytes], bool] = _no_frame
        self._budget = TokenBucket(INFLATED_KIB)

    def allow(self, allows: Callable[[bytes], bool]) -> None:
        self._allows = allows

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is BINARY and self._allows(bytes(frame.data)):
            return self._deflate.encode(frame)
        return frame

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        # The library stops inflating at `max_size`, but one read may hold thousands of such frames.
        inflated = self._deflate.decode(frame, max_size=max_size)
        grown = least_size(inflated) - least_size(frame)
        self.grown += grown
        if grown >= 1024 and not self._budget.take(grown // 1024):
            raise PayloadTooBig(None, 1024)
        return inflated


class _Offer(ServerPerMessageDeflateFactory):
    def process_request_params(  # type: ignore[override]
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        answer, deflate = super().process_request_params(params, accepted_extensions)
        return answer, _Deflate(deflate)


# A browser compresses all that it sends. Without takeover, its hello's token shares no window with the rest.
_OFFERS: Final = [
    _Offer(
        client_no_context_takeover=True,
        server_max_window_bits=_WINDOW_BITS,
        compress_settings={"memLevel": 5},
    )
]


class CompressingProtocol(FastWebSocketProtocol):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.conn.available_extensions = _OFFERS
        self._deflate: _Deflate | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent and self.conn.extensions:
            (deflate,) = self.conn.extensions
            assert isinstance(deflate, _Deflate)
            self._deflate = deflate
            self.scope["extensions"][COMPRESS_IF] = {"allow": deflate.allow}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deflate:
            # The rule refers to the room, which must not outlive its sockets.
            self._deflate.allow(_no_frame)

    def handle_events(self) -> None:
        if self._deflate:
            # The count of unparsed bytes is about to be lowered by the frames' inflated sizes.
            self._unparsed += self._deflate.grown
            self._deflate.grown = 0
        super().handle_events()

    def write_now(self, data: bytes) -> bool:
        if self._deflate is None:
            return super().write_now(data)
        if self.conn.state is not OPEN or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(Frame(BINARY, data).serialize(mask=False, extensions=self.conn.extensions))
        return True
