"""Pairs the server's answers with the requests that wait for them."""

import asyncio
from typing import Any

from fusefuda_protocol.messages import Error, Pong


class Replies:
    def __init__(self) -> None:
        self._awaited: dict[type, asyncio.Future[Any]] = {}

    def expect(self, kind: type) -> asyncio.Future[Any]:
        """Gives the next message of that kind, or None if an error comes instead."""
        reply = self._awaited[kind] = asyncio.get_running_loop().create_future()
        return reply

    def deliver(self, message: object) -> None:
        for kind, reply in self._awaited.items():
            refused = isinstance(message, Error) and message.prompt is None and kind is not Pong
            if not reply.done() and (refused or isinstance(message, kind)):
                reply.set_result(None if refused else message)
