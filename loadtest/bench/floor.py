"""The floor: a relay on the bare event loop that reads no message, applies no rules and stores nothing.

python -m loadtest.bench.floor PORT. It takes only what the load sends: whole frames of under 126 bytes.
"""

import asyncio
import gc
import sys
from collections import defaultdict
from typing import cast

import uvloop
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.speedups import apply_mask

_rooms: defaultdict[str, list[asyncio.Transport]] = defaultdict(list)


class Relay(asyncio.Protocol):
    def __init__(self) -> None:
        self._handshake = ServerProtocol()
        self._room: list[asyncio.Transport] = []
        self._rest = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._room:
            self._room.remove(self._transport)

    def data_received(self, data: bytes) -> None:
        if not self._room:
            self._greet(data)
            return
        data = self._rest + data
        while len(data) >= 6 and len(data) >= (end := 6 + (data[1] & 0x7F)):
            frame = bytes((data[0], end - 6)) + apply_mask(data[6:end], data[2:6])
            for member in self._room:
                member.write(frame)
            data = data[end:]
        self._rest = data

    def _greet(self, data: bytes) -> None:
        self._handshake.receive_data(data)
        for request in self._handshake.events_received():
            assert isinstance(request, Request)
            self._transport.write(self._handshake.accept(request).serialize())
            self._room = _rooms[request.path]
            self._room.append(self._transport)


async def serve(port: int) -> None:
    server = await asyncio.get_running_loop().create_server(Relay, "127.0.0.1", port)
    gc.freeze()
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
