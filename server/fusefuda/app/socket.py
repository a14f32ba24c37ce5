"""One WebSocket, from its hello to its close."""

import asyncio
from functools import partial
from time import perf_counter
from typing import Final

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Scope, Send

from fusefuda import metrics, shares
from fusefuda.app import limits
from fusefuda.app.background_queue import BackgroundQueue
from fusefuda.app.guard import RequestGuard, as_refusal
from fusefuda.app.limits import TokenBucket, address_of, too_many
from fusefuda.app.network.compressible import is_compressible
from fusefuda.app.network.compression import COMPRESS_IF
from fusefuda.app.network.outbox import Outbox
from fusefuda.app.network.transport import WRITE_NOW
from fusefuda.engine import SPECTATOR, Refusal
from fusefuda.rooms.runtime import messages
from fusefuda.rooms.runtime.broadcaster import Client, frame_of
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda_protocol.codec import BadFrame, decode_client
from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.messages import (
    Act,
    AskEarlier,
    AskRecap,
    Chat,
    ClientMessage,
    Error,
    Hello,
    Point,
    Rematch,
    Rename,
)

HELLO_SECONDS: Final = 10
_DEVICES: Final = 4
"""Past this many, a seat's sockets get their frames in the background, as spectators do."""
_POLICY_VIOLATION: Final = 1008
_GOING_ELSEWHERE: Final = 1012


class SocketEndpoint:
    """A plain ASGI endpoint, which spares each frame a trip through Starlette's WebSocket wrapper."""

    def __init__(self, guard: RequestGuard) -> None:
        self._guard = guard
        self._background = BackgroundQueue()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (await receive())["type"] != "websocket.connect":
            return
        await self._guard.serve(HTTPConnection(scope), partial(self._visit, scope, receive, send))

    async def _visit(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Always accept: a refusal before that would reach the client as a bare 403, with no code.
        offered = scope.get("subprotocols", ())
        chosen = SUBPROTOCOL if SUBPROTOCOL in offered else next(iter(offered), None)
        await send({"type": "websocket.accept", "subprotocol": chosen})
        metrics.sockets.inc()
        deadline = asyncio.timeout(None)
        direct = scope.get("extensions", {}).get(WRITE_NOW)
        outbox = Outbox(send, deadline, direct["write"]) if direct else Outbox(send, deadline)
        try:
            async with deadline:
                await _Session(self._guard, HTTPConnection(scope), receive, outbox).run(
                    chosen, self._background
                )
        except TimeoutError:
            pass
        finally:
            metrics.sockets.dec()
            await outbox.finish()


class _Session:
    def __init__(
        self, guard: RequestGuard, connection: HTTPConnection, receive: Receive, outbox: Outbox
    ) -> None:
        self._guard = guard
        self._connection = connection
        self._receive = receive
        self._outbox = outbox
        self._messages = TokenBucket(limits.MESSAGES)
        self._talk = TokenBucket(limits.TALK)
        self._patience = TokenBucket(limits.REFUSED_FLOOD)

    async def run(self, subprotocol: str | None, background: BackgroundQueue) -> None:
        address = address_of(self._connection)
        try:
            self._guard.limits.open_socket(address)
            self._guard.check(self._connection)
            await self._guard.orders.check_address(self._connection)
            if subprotocol not in (SUBPROTOCOL, None):
                raise Refusal("bad_protocol", f"This server speaks {SUBPROTOCOL}.")
            if hello := await self._hello():
                if share := shares.current.get():
                    await share.turn()
                runner = await self._guard.find_room(self._connection, hello)
                await self._guard.orders.admit(self._outbox, self._connection, hello, runner.live.room)
                client = await messages.greet(runner, self._outbox, hello)
                self._guard.orders.welcome(self._outbox)
                if compression := self._connection.scope.get("extensions", {}).get(COMPRESS_IF):
                    compression["allow"](partial(is_compressible, runner))
                if client.viewer == SPECTATOR or runner.broadcaster.sockets_of(client.viewer) > _DEVICES:
                    self._outbox.defer_to(background)
                try:
                    # Read in a separate task, so that each wake-up skips Starlette's stack of middleware.
                    await asyncio.create_task(shares.metered(self._listen(runner, client)))
                finally:
                    runner.release(client)
        except Exception as error:
            refusal = as_refusal(error)
            self._outbox.send(frame_of(Error(refusal.code, refusal.message, facts=refusal.facts)))
            self._outbox.close(_GOING_ELSEWHERE if refusal.code == "unavailable" else _POLICY_VIOLATION)
        finally:
            self._guard.orders.release(self._outbox)
            self._guard.limits.close_socket(address)

    async def _hello(self) -> Hello | None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                event = await self._receive()
            if event["type"] != "websocket.receive":
                return None
            message = _decode(event)
        except TimeoutError:
            raise Refusal("bad_message", f"No hello came within {HELLO_SECONDS} seconds.") from None
        except BadFrame as error:
            raise Refusal("bad_message", str(error)) from None
        if not isinstance(message, Hello):
            raise Refusal("bad_message", "The first message must be a hello.")
        if self._guard.hub.draining:
            raise Refusal("unavailable", "This node is shutting down. Connect again.")
        return message

    async def _listen(self, runner: RoomRunner, client: Client) -> None:
        share = client.share
        while True:
            event = await self._receive()
            if event["type"] != "websocket.receive" or self._outbox.close_code is not None:
                return
            if share:
                await share.turn()
            started = perf_counter()
            message = None
            try:
                message = _decode(event)
                if share:
                    self._check_rate(message)
                await messages.handle(runner, client, message)
            except Exception as error:
                await self._refuse(error, message, runner)
            else:
                if type(message) is Act:
                    metrics.action_seconds.note(perf_counter() - started)

    def _check_rate(self, message: ClientMessage) -> None:
        if not self._messages.take():
            raise too_many("messages")
        if isinstance(message, Chat | Point | Rename | AskEarlier) and not self._talk.take():
            raise too_many("lines of chat", "chat")
        if isinstance(message, AskRecap):
            self._guard.limits.spend(address_of(self._connection), limits.RECAPS, "recaps")
        if isinstance(message, Rematch):
            self._guard.limits.spend(address_of(self._connection), limits.NEW_ROOMS, "new rooms")

    async def _refuse(self, error: Exception, message: ClientMessage | None, runner: RoomRunner) -> None:
        prompt = message.prompt if isinstance(message, Act) else None
        flooding = isinstance(error, Refusal) and error.code == "rate_limited"
        if isinstance(error, BadFrame):
            flooding = self._guard.limits.enforced and not self._messages.take()
            prompt, error = error.prompt, Refusal("bad_message", str(error))
        refusal = as_refusal(error, runner.code)
        chat_id = message.id if isinstance(message, Chat) else None
        self._outbox.send(frame_of(Error(refusal.code, refusal.message, prompt, chat_id, refusal.facts)))
        if flooding and not self._patience.take():
            raise too_many("messages")
        # Pause, or a flood of buffered frames would be refused without ever yielding to other rooms.
        await asyncio.sleep(1 / limits.MESSAGES.per_second if flooding else 0)


def _decode(event: Message) -> ClientMessage:
    frame = event.get("bytes")
    if frame is None:
        raise BadFrame("Frames must be binary msgpack, not text.")
    return decode_client(frame)
