"""The short cuts must be invisible: the same bytes in give what uvicorn's own protocol gives."""

import asyncio
from itertools import pairwise

import uvicorn
from hypothesis import given
from hypothesis import strategies as st
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from fusefuda.app.network.transport import WRITE_NOW, FastWebSocketProtocol

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


SMALL = masked(Opcode.BINARY, b"move")


class Line(asyncio.Transport):
    def __init__(self):
        super().__init__()
        self.written, self.closed, self.paused = b"", False, False

    def write(self, data):
        self.written += data

    def close(self):
        self.closed = True

    def is_closing(self):
        return self.closed

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False


class Echo:
    """A connection to an endpoint that echoes binary messages, while `reading` is set."""

    def __init__(self, protocol):
        self.heard, self.line, self.reading = [], Line(), asyncio.Event()
        self.reading.set()
        config = uvicorn.Config(
            self.endpoint, interface="asgi3", ws_max_size=70_000, ws_ping_interval=None, log_config=None
        )
        self.protocol = protocol(config=config, server_state=ServerState(), app_state={})
        self.protocol.connection_made(self.line)

    async def endpoint(self, scope, receive, send):
        self.write_now = scope["extensions"].get(WRITE_NOW, {"write": lambda _: False})["write"]
        await receive()
        await send({"type": "websocket.accept"})
        self.line.written = b""
        while await self.reading.wait():
            self.heard.append(message := await receive())
            if message["type"] == "websocket.disconnect":
                return
            if "bytes" in message and not self.write_now(message["bytes"]):
                await send({"type": "websocket.send", "bytes": message["bytes"]})

    async def feed(self, *chunks):
        for chunk in chunks:
            if not self.line.closed:
                assert not self.line.paused
                self.protocol.data_received(chunk)
            for _ in range(5):
                await asyncio.sleep(0)
        return self


# A payload may itself look like a frame, which a cut at the right place would lay bare.
payloads = st.binary(max_size=8) | st.sampled_from([SMALL, *(b"x" * n for n in (125, 126, 65535, 65536))])
frames = st.one_of(
    st.just([SMALL]),
    payloads.map(lambda data: [masked(Opcode.BINARY, data)]),
    st.just([b"\x82" + bytes([0x80 | len(SMALL)]) + bytes(4), SMALL]),
    st.just([masked(Opcode.BINARY, b"a", fin=False), masked(Opcode.PING, b""), masked(Opcode.CONT, b"b")]),
    st.sampled_from(
        [
            [masked(Opcode.TEXT, b"text")],
            [masked(Opcode.BINARY, b"unfinished", fin=False)],
            [masked(Opcode.CLOSE, b"\x03\xe8")],
            [b"\x82\xfe\x00\x01" + bytes(4) + b"x"],  # A length that is longer than it need be.
            [Frame(Opcode.BINARY, b"unmasked").serialize(mask=False)],
            [b"\xc2" + SMALL[1:]],  # A reserved bit.
            [masked(Opcode.BINARY, bytes(70_001))],
        ]
    ),
)


@given(st.lists(frames, max_size=6), st.sets(st.integers(1, 60), max_size=3), st.booleans())
def test_any_stream_in_any_pieces_is_treated_as_uvicorn_treats_it(parts, cuts, cut_at_frames):
    pieces = [piece for part in parts for piece in part]
    stream = b"".join(pieces)
    ends = {len(b"".join(pieces[:count])) for count in range(len(pieces))} if cut_at_frames else set()
    chunks = [stream[a:b] for a, b in pairwise(sorted({0, len(stream), *cuts, *ends})) if stream[a:b]]

    async def outcome(protocol):
        echo = await Echo(protocol).feed(HANDSHAKE, *chunks)
        return echo.heard, echo.line.written, echo.line.closed

    assert asyncio.run(outcome(FastWebSocketProtocol)) == asyncio.run(outcome(WebSocketsSansIOProtocol))


async def test_small_messages_skip_the_parser_again_after_other_frames():
    large = masked(Opcode.BINARY, bytes(300))
    echo = await Echo(FastWebSocketProtocol).feed(HANDSHAKE, masked(Opcode.PING, b"?"), large[:9], large[9:])
    echo.protocol.conn.receive_data = None
    await echo.feed(SMALL)
    assert echo.heard[-1]["bytes"] == b"move"


async def test_reading_pauses_while_messages_wait():
    echo = await Echo(FastWebSocketProtocol).feed(HANDSHAKE)
    echo.reading.clear()
    await echo.feed(SMALL, SMALL)
    assert echo.line.paused
    echo.reading.set()
    for _ in range(5):
        await asyncio.sleep(0)
    assert (len(echo.heard), echo.line.paused) == (2, False)


async def test_nothing_is_written_past_a_full_buffer():
    echo = await Echo(FastWebSocketProtocol).feed(HANDSHAKE)
    echo.protocol.pause_writing()
    assert not echo.write_now(b"late")
    assert echo.line.written == b""


async def test_sockets_that_came_together_are_pinged_apart_and_in_time_for_a_proxy():
    waits = []
    for _ in range(50):
        protocol = Echo(FastWebSocketProtocol).protocol
        protocol.ping_interval = 20
        protocol.start_keepalive()
        waits.append(protocol.ping_timer.when() - protocol.loop.time())
        protocol.stop_keepalive()
    assert max(waits) - min(waits) > 10
    assert 9 < min(waits) < max(waits) <= 30
