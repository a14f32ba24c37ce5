"""Listens for the codes of rooms that other nodes have changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Connection

from fusefuda.store.redis.address import FAILURES, TIMEOUT, Address
from fusefuda.store.redis.timeouts import timeout_ignoring_stalls

RECONNECT_PAUSE = 0.25
PING_INTERVAL = 10.0


async def listen(
    address: Address, channel: str, on_notification: Callable[[str], None], first_try: "asyncio.Future[bool]"
) -> None:
    """Runs until cancelled. Notifications sent while it reconnects are lost; polling makes up for them."""
    while True:
        connection = address.connection()
        try:
            async with timeout_ignoring_stalls(TIMEOUT):
                await connection.connect()  # type: ignore[no-untyped-call]
                await connection.send_command("SUBSCRIBE", channel)
                await connection.read_response()
            if not first_try.done():
                first_try.set_result(True)
            await _relay(connection, on_notification)
        except FAILURES:
            pass
        finally:
            if not first_try.done():
                first_try.set_result(False)
            with suppress(*FAILURES):
                await connection.disconnect(nowait=True)
        await asyncio.sleep(RECONNECT_PAUSE)


async def _relay(connection: Connection, on_notification: Callable[[str], None]) -> None:
    loop = asyncio.get_running_loop()
    pinged = False
    while True:
        message = await connection.read_response(timeout=PING_INTERVAL)
        if message is None and pinged:
            raise TimeoutError
        pinged = message is None
        if pinged:
            await connection.send_command("PING")
        elif message[0] == b"message":
            loop.call_soon(on_notification, message[2].decode(errors="replace"))
