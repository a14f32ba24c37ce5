"""uvloop takes one new connection in each turn of its loop, and a busy node's turns are long.

The players of a node that has died arrive all at once, and would queue for seconds.
"""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable
from typing import Final

BATCH: Final = 64


async def accept_in_batches(
    listener: socket.socket, new_protocol: Callable[[], asyncio.Protocol], backlog: int
) -> asyncio.Server:
    """As `loop.create_server`, but each connection that the loop takes brings in those behind it."""
    loop = asyncio.get_running_loop()
    arriving: set[asyncio.Task[None]] = set()

    async def adopt(connection: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(new_protocol, connection)
        except OSError:
            connection.close()

    def take_the_rest() -> asyncio.Protocol:
        # Mostly the queue is empty. Any other trouble, such as too many files, the loop meets next.
        with contextlib.suppress(OSError):
            for _ in range(BATCH - 1):
                task = loop.create_task(adopt(listener.accept()[0]))
                arriving.add(task)
                task.add_done_callback(arriving.discard)
        return new_protocol()

    factory = new_protocol if sys.platform == "win32" else take_the_rest
    return await loop.create_server(factory, sock=listener, backlog=backlog)
