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
    address: Address,
    command: tuple[str, str],
    on_notification: Callable[[str], None],
    first_try: "asyncio.Future[bool]",
) -> None:
    """Runs until cancelled. Notifications sent while it reconnects are lost; polling makes up for them."""
    while True:
        try:
            with suppress(*FAILURES):
                await _subscribe(address, command, on_notification, first_try)
        finally:
            if not first_try.done():
                first_try.set_result(False)
        await asyncio.sleep(RECONNECT_PAUSE)


async def _subscribe(
    address: Address,
    command: tuple[str, str],
    on_notification: Callable[[str], None],
    first_try: "asyncio.Future[bool]",
) -> None:
    async with timeout_ignoring_stalls(TIMEOUT):
        primary = await address.resolved()
    connection = primary.connection()

    async def relay() -> None:
        async with timeout_ignoring_stalls(TIMEOUT):
            await connection.connect()  # type: ignore[no-untyped-call]
            await connection.send_command(*command)
            await connection.read_response()
        if not first_try.done():
            first_try.set_result(True)
        await _relay(connection, on_notification)

    tasks = [asyncio.create_task(relay()), asyncio.create_task(address.until_replaced(primary))]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(*FAILURES):
            await connection.disconnect(nowait=True)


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
        elif message[0] in (b"message", b"smessage"):
            loop.call_soon(on_notification, message[2].decode(errors="replace"))
        elif message[0] == b"sunsubscribe":
            return  # The channel's slot has moved.
