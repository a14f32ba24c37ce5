"""The floor: a Starlette relay that reads no message, applies no rules and stores nothing.

python -m loadtest.bench.floor PORT TRANSPORT, where TRANSPORT is a value of uvicorn's `--ws`.
"""

import gc
import sys
from collections import defaultdict
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

_rooms: defaultdict[str, list[WebSocket]] = defaultdict(list)


async def relay(socket: WebSocket) -> None:
    room = _rooms[socket.path_params["room"]]
    await socket.accept()
    room.append(socket)
    try:
        async for frame in socket.iter_bytes():
            for member in room:
                await member.send_bytes(frame)
    finally:
        room.remove(socket)


def serve(port: int, transport: Any) -> None:
    app = Starlette(routes=[WebSocketRoute("/ws/{room}", relay)])
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    uvicorn.run(
        app,
        host="127.0.0.1",
        port=port,
        loop="uvloop",
        http="httptools",
        ws=transport,
        ws_per_message_deflate=False,
        proxy_headers=False,
        log_level="warning",
    )


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
