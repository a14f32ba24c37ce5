"""Runs the loops that read the server and the keyboard side by side, until either ends."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def until_one_ends(*loops: Coroutine[Any, Any, None]) -> None:
    """Cancels the others, and raises what that one raised."""
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
