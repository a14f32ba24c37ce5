"""One connection for all of a node's commands, sent in batches and answered in order."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import hiredis
from redis.asyncio import Connection
from redis.exceptions import NoScriptError, ReadOnlyError, ResponseError

from fusefuda import logs
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda.store.redis import scripts
from fusefuda.store.redis.address import FAILURES, TIMEOUT, Address
from fusefuda.store.redis.timeouts import timeout_ignoring_stalls

T = TypeVar("T")
Argument = str | bytes | int
Request = tuple["asyncio.Future[Any]", bytes, Callable[[Any], Any]]

LARGEST_BATCH = 512
RECONNECT_PAUSE = 0.1

_pack: Callable[[Any], bytes] = hiredis.pack_command


class BatchingConnection:
    """A lone command goes at once. Under load batches are `gap` seconds apart, which saves CPU at both ends.

    Nothing is sent twice: when the connection fails, every waiting call does, and the next one reconnects.
    """

    def __init__(self, address: Address, gap: float) -> None:
        self.connections_made = 0
        self._address = address
        self._gap = gap
        self._loop = asyncio.get_running_loop()
        self._connection: Connection | None = None
        self._waiting: list[Request] = []
        self._sender: asyncio.Task[None] | None = None
        self._next_batch_at = 0.0
        self._closed = False

    def ask(self, read: Callable[[Any], T], *command: Argument) -> "asyncio.Future[T]":
        """Queue a command. `read` turns its reply into the result."""
        future: asyncio.Future[T] = self._loop.create_future()
        if self._closed:
            future.set_exception(StoreUnavailable("The store is closed."))
            return future
        self._waiting.append((future, _pack(command), read))
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())
        return future

    async def close(self) -> None:
        self._closed = True
        if self._sender:
            await self._sender
        await self._disconnect()

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                # Timers have a resolution of a millisecond.
                if (pause := self._next_batch_at - time.monotonic()) > 0.0005:
                    await asyncio.sleep(pause)
                batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                self._next_batch_at = time.monotonic() + (0 if self._waiting else self._gap)
                try:
                    async with timeout_ignoring_stalls(TIMEOUT):
                        await self._exchange(batch)
                except Exception as error:
                    if not isinstance(error, FAILURES):
                        logs.fault("redis_line_failed", error)
                    batch += self._waiting
                    self._waiting = []
                    for future, _, _ in batch:
                        self._fail(future, error)
                    self._next_batch_at = time.monotonic() + RECONNECT_PAUSE
                    await self._disconnect()
        finally:
            self._sender = None

    async def _exchange(self, batch: list[Request]) -> None:
        connection = self._connection or await self._connect()
        await connection.send_packed_command([b"".join([request[1] for request in batch])], False)
        reconnect = False
        for future, _, read in batch:
            try:
                reply = await connection.read_response()
            except ResponseError as error:
                # A new connection loads the scripts again, and may reach a newly promoted primary.
                reconnect |= isinstance(error, NoScriptError | ReadOnlyError) or "READONLY" in str(error)
                if "WRONGTYPE" in str(error) and not future.done():
                    future.set_exception(StoreDamaged("One of its keys in Redis is of the wrong type."))
                self._fail(future, error)
            else:
                if not future.done():
                    future.set_result(read(reply))
        if reconnect:
            await self._disconnect()

    async def _connect(self) -> Connection:
        connection = self._connection = self._address.connection()
        await connection.connect()  # type: ignore[no-untyped-call]
        loads = [_pack(("SCRIPT", "LOAD", source)) for source in scripts.SOURCES]
        await connection.send_packed_command(loads, False)
        for _ in loads:
            await connection.read_response()
        self.connections_made += 1
        return connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(*FAILURES):
                await connection.disconnect(nowait=True)

    def _fail(self, future: "asyncio.Future[Any]", error: Exception) -> None:
        if not future.done():
            future.set_exception(StoreUnavailable(self._address.explain(error)))
