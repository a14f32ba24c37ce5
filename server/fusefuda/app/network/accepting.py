"""Accepts new connections in batches, in place of uvloop's own accepting.

uvloop accepts one connection in each turn of its loop, and a busy node's turns are long. When a node dies,
its players all arrive at once, and would queue for seconds. uvloop also resets new connections silently when
the process is out of file descriptors.
"""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from time import monotonic
from typing import Final

from fusefuda import logs

BATCH: Final = 64
_SHORTAGES: Final = frozenset({errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM})
_PAUSE_SECONDS: Final = 0.1
_WARNING_SECONDS: Final = 60


async def accept_in_batches(
    listener: socket.socket,
    new_protocol: Callable[[], asyncio.Protocol],
    backlog: int,
    free_files: Callable[[], None] = lambda: None,
) -> "asyncio.Server | _Acceptor":
    """Like `loop.create_server`. Out of file descriptors, it calls `free_files` and lets peers wait."""
    if sys.platform == "win32":
        return await asyncio.get_running_loop().create_server(new_protocol, sock=listener, backlog=backlog)
    listener.setblocking(False)
    listener.listen(backlog)
    return _Acceptor(listener, new_protocol, free_files)


class _Acceptor:
    """Implements the part of `asyncio.Server` that uvicorn uses."""

    def __init__(
        self,
        listener: socket.socket,
        new_protocol: Callable[[], asyncio.Protocol],
        free_files: Callable[[], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._new_protocol = new_protocol
        self._free_files = free_files
        self._arriving: set[asyncio.Task[None]] = set()
        self._quiet_until = monotonic()
        self._listen()

    def is_serving(self) -> bool:
        return self._listener.fileno() >= 0

    def close(self) -> None:
        if self.is_serving():
            self._loop.remove_reader(self._listener.fileno())
            self._listener.close()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._arriving)

    def _listen(self) -> None:
        if self.is_serving():
            self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        # The cap on an address applies only after a connection is set up, so keep few waiting for that.
        for _ in range(min(BATCH, 2 * BATCH - len(self._arriving))):
            try:
                connection, _ = self._listener.accept()
            except OSError as error:
                # Any other error means that the queue is empty, or that one peer has given up.
                if error.errno in _SHORTAGES:
                    self._pause(error)
                return
            task = self._loop.create_task(self._adopt(connection))
            self._arriving.add(task)
            task.add_done_callback(self._arriving.discard)

    async def _adopt(self, connection: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._new_protocol, connection)
        except OSError:
            connection.close()

    def _pause(self, shortage: OSError) -> None:
        self._loop.remove_reader(self._listener.fileno())
        self._loop.call_later(_PAUSE_SECONDS, self._listen)
        self._free_files()
        if monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + _WARNING_SECONDS
            logs.log.warning("out_of_files", cause=shortage.strerror)
