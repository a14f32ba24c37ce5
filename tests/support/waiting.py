import asyncio

from tests.support.player import PATIENCE


async def eventually(condition):
    """Poll for something that no socket announces, and return it."""
    async with asyncio.timeout(PATIENCE):
        while not (met := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return met
