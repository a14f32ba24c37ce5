"""Sends a large body in pieces, so that a peer that does not read ties up little memory."""

import asyncio
from collections.abc import Mapping
from io import BufferedIOBase
from typing import Final

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fusefuda import shares

PIECE_BYTES: Final = 32 * 1024


class Download(Response):
    """Starlette's StreamingResponse is not used: its extra task would not be charged to the address."""

    def __init__(
        self, source: BufferedIOBase, size: int, headers: Mapping[str, str], media_type: str
    ) -> None:
        super().__init__(None, 200, {**headers, "content-length": str(size)}, media_type)
        self._source = source
        self._size = size

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        left = 0 if scope["method"] == "HEAD" else self._size
        if left > PIECE_BYTES:
            share = shares.current.get()
            gone = asyncio.create_task(_disconnect(receive))
            try:
                while left > PIECE_BYTES:
                    piece = self._source.read(PIECE_BYTES)
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                    left -= PIECE_BYTES
                    # `send` yields only for a slow peer. Yield here too, so that a fast one cannot hold up
                    # the loop.
                    await asyncio.sleep(0)
                    if share is not None:
                        await share.turn()
                    if gone.done():
                        return
            finally:
                gone.cancel()
        await send({"type": "http.response.body", "body": self._source.read(left)})


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
