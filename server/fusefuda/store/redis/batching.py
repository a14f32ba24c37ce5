"""One connection for all of a node's commands, sent in batches and answered in order."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import hiredis
from redis.asyncio import Connection
from redis.exceptions import AskError, NoScriptError, ReadOnlyError, RedisError, ResponseError

from fusefuda import logs
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda.store.redis import layout, scripts
from fusefuda.store.redis.address import FAILURES, TIMEOUT, Address
from fusefuda.store.redis.timeouts import timeout_ignoring_stalls

T = TypeVar("T")
Argument = str | bytes | int

LARGEST_BATCH = 512
RECONNECT_PAUSE = 0.1
REPLICA_WAIT_MS = 2000
FENCE_ATTEMPTS = 5

_pack: Callable[[Any], bytes] = hiredis.pack_command
_ASKING = _pack(("ASKING",))
_KEYLESS = ("PING", "INFO", "CONFIG", "SCAN", "CLUSTER")


@dataclass(slots=True)
class Request:
    future: "asyncio.Future[Any]"
    command: tuple[Argument, ...]
    packed: bytes
    read: Callable[[Any], Any]
    asking: bool = False
    give_up_at: float | None = None
    """Set when a cluster first redirects it."""

    def answer(self, reply: Any) -> None:
        if not self.future.done():
            self.future.set_result(self.read(reply))

    @property
    def needs_replicas(self) -> bool:
        return self.command[0] not in _KEYLESS and self.command[1] not in scripts.UNREPLICATED


def key_of(command: tuple[Argument, ...]) -> Argument:
    return command[3 if command[0] in ("EVALSHA", b"EVALSHA") else 1]


class BatchingConnection:
    """A lone command goes at once. Under load batches are `gap` seconds apart, which saves CPU at both ends.

    Nothing is sent twice: when the connection fails, every waiting call does, and the next one reconnects.

    If the address asks for replicas, a batch's answers are kept back until they have all that the primary
    had. That goes for reads too, and for a retry that finds its entry stored: both may rest on a write
    that only the primary has.
    """

    def __init__(self, address: Address, gap: float) -> None:
        self.connections_made = 0
        self.address = address
        self._gap = gap
        self._loop = asyncio.get_running_loop()
        self._connection: Connection | None = None
        self._waiting: list[Request] = []
        self._guard: asyncio.Task[None] | None = None
        self._sent_at: float | None = None
        self._sender: asyncio.Task[None] | None = None
        self._next_batch_at = 0.0
        self._closed = False

    def ask(self, read: Callable[[Any], T], *command: Argument) -> "asyncio.Future[T]":
        """Queue a command. `read` turns its reply into the result."""
        future: asyncio.Future[T] = self._loop.create_future()
        self.queue(Request(future, command, _pack(command), read))
        return future

    def queue(self, request: Request) -> None:
        if self._closed:
            if not request.future.done():
                request.future.set_exception(StoreUnavailable("The store is closed."))
            return
        self._waiting.append(request)
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())

    @property
    def waited(self) -> float:
        """For how many seconds the batch under way has had no answer."""
        return 0.0 if self._sent_at is None else time.monotonic() - self._sent_at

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
                self._sent_at = time.monotonic()
                self._next_batch_at = self._sent_at + (0 if self._waiting else self._gap)
                try:
                    async with timeout_ignoring_stalls(TIMEOUT):
                        await self._exchange(batch)
                except Exception as error:
                    if not isinstance(error, FAILURES):
                        logs.fault("redis_line_failed", error)
                    batch += self._waiting
                    self._waiting = []
                    for request in batch:
                        self._fail(request, error)
                    self._next_batch_at = time.monotonic() + RECONNECT_PAUSE
                    await self._disconnect()
                self._sent_at = None
        finally:
            self._sender = None

    async def _exchange(self, batch: list[Request]) -> None:
        connection = self._connection or await self._connect()
        packed = [_ASKING + request.packed if request.asking else request.packed for request in batch]
        confirming = self.address.replicas and any(request.needs_replicas for request in batch)
        if confirming:
            packed.append(self._fence())
        await connection.send_packed_command([b"".join(packed)], False)
        reconnect = False
        kept_back = []
        for request in batch:
            if request.asking:
                await connection.read_response()
            try:
                reply = await connection.read_response()
            except ResponseError as error:
                # A new connection loads the scripts again, and may reach a newly promoted primary.
                reconnect |= isinstance(error, NoScriptError | ReadOnlyError) or "READONLY" in str(error)
                self._refused(request, error)
            else:
                if confirming and request.needs_replicas:
                    kept_back.append((request, reply))
                else:
                    request.answer(reply)
        if confirming:
            failure = await self._confirm(connection)
            reconnect |= isinstance(failure, ReadOnlyError)
            for request, reply in kept_back:
                if failure:
                    self._fail(request, failure)
                else:
                    request.answer(reply)
        if reconnect:
            await self._disconnect()

    def _fence(self) -> bytes:
        """WAIT is only promised to cover this connection's writes, so a write goes before it."""
        key = self._fence_key()
        write = ("SET", key, "", "PX", 1) if key else ("PING",)
        return _pack(write) + _pack(("WAIT", self.address.replicas, REPLICA_WAIT_MS))

    async def _confirm(self, connection: Connection) -> Exception | None:
        """Read the answers to a fence. Gives the reason if the replicas may lack something."""
        for attempts_left in reversed(range(FENCE_ATTEMPTS)):
            written, count = await _reply_or_error(connection), await _reply_or_error(connection)
            if isinstance(count, ResponseError) or not isinstance(written, AskError) or not attempts_left:
                break
            await connection.send_packed_command([self._fence()], False)
        for reply in (written, count):
            if isinstance(reply, ResponseError):
                return reply
        if count < self.address.replicas:
            return RedisError(f"replicas={self.address.replicas} is set, but {count} confirmed in time")
        return None

    async def _connect(self) -> Connection:
        primary = await self.address.resolved()
        connection = self._connection = primary.connection()
        self._guard = self._loop.create_task(self._drop_when_replaced(primary, connection))
        await connection.connect()  # type: ignore[no-untyped-call]
        if self._guard.done():
            self._connection = connection
            raise RedisError("it is no longer a primary")
        loads = [_pack(("SCRIPT", "LOAD", source)) for source in scripts.SOURCES]
        await connection.send_packed_command(loads, False)
        for _ in loads:
            await connection.read_response()
        self.connections_made += 1
        return connection

    async def _drop_when_replaced(self, primary: Address, connection: Connection) -> None:
        """A primary that hangs would keep its batch waiting long after another has taken over."""
        await self._until_replaced(primary)
        self._connection = None
        with suppress(*FAILURES):
            await connection.disconnect(nowait=True)

    async def _disconnect(self) -> None:
        if self._guard:
            self._guard.cancel()
        connection, self._connection = self._connection, None
        if connection:
            with suppress(*FAILURES):
                await connection.disconnect(nowait=True)

    # A cluster's shard does these differently.

    def _refused(self, request: Request, error: Exception) -> None:
        if "WRONGTYPE" in str(error) and not request.future.done():
            request.future.set_exception(StoreDamaged("One of its keys in Redis is of the wrong type."))
        self._fail(request, error)

    def _fail(self, request: Request, error: Exception) -> None:
        if not request.future.done():
            request.future.set_exception(StoreUnavailable(self.address.explain(error)))

    def _fence_key(self) -> str | None:
        return layout.fence_key(0)

    async def _until_replaced(self, primary: Address) -> None:
        await self.address.until_replaced(primary)


async def _reply_or_error(connection: Connection) -> Any:
    try:
        return await connection.read_response()
    except ResponseError as error:
        return error
