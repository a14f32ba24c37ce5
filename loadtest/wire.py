"""A blocking WebSocket for Locust's greenlets, which has none of its own."""

from contextlib import suppress
from urllib.parse import urlsplit

import websocket

from fusefuda_protocol.api import is_local
from fusefuda_protocol.limits import SUBPROTOCOL

PATIENCE = 30.0


class Broken(Exception):
    """The socket did not open, or has closed."""


class Wire:
    def __init__(self, server: str, code: str) -> None:
        try:
            self._socket = websocket.create_connection(
                f"ws{server.removeprefix('http')}/ws/{code}",
                subprotocols=[SUBPROTOCOL],
                timeout=PATIENCE,
                suppress_origin=True,
                http_no_proxy=[urlsplit(server).hostname] if is_local(server) else None,
            )
        except (OSError, websocket.WebSocketException) as error:
            raise Broken(f"cannot connect: {str(error).partition(' -+-')[0]}") from None

    def send(self, frame: bytes) -> None:
        try:
            self._socket.settimeout(PATIENCE)
            self._socket.send_binary(frame)
        except (OSError, websocket.WebSocketException):
            raise Broken("the socket broke") from None

    def receive(self, timeout: float) -> bytes | None:
        """The next frame, or None if none came in time."""
        try:
            self._socket.settimeout(max(timeout, 0.001))
            # Control frames too, or each of the server's pings would start the timeout afresh.
            opcode, frame = self._socket.recv_data(control_frame=True)
        except websocket.WebSocketTimeoutException:
            return None
        except (OSError, websocket.WebSocketException):
            raise Broken("the socket broke") from None
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Broken(f"the server closed the socket with {int.from_bytes(frame[:2])}")
        return bytes(frame) if opcode == websocket.ABNF.OPCODE_BINARY else None

    def drop(self) -> None:
        """Vanish without a closing handshake, as a phone in a tunnel does."""
        with suppress(OSError):
            self._socket.shutdown()  # type: ignore[no-untyped-call]
