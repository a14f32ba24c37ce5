"""`fusefuda` with a planted bug, to show that the checker can fail: its store acknowledges too early."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from fusefuda.command import main
from fusefuda.store import Store
from fusefuda.store.redis import RedisStore
from fusefuda.store.sqlite import SqliteStore

READS = ("load", "read_after", "read_all", "status", "statuses", "close")


def make_hasty(kind: type[Store]) -> None:
    """Appends wait in memory until the next read, so the node itself never notices."""
    unwritten: list[tuple[Any, ...]] = []
    append, flushing = kind.append, asyncio.Lock()

    async def promise(*arguments: Any) -> bool:
        unwritten.append(arguments)
        return True

    def after_flush(read: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        async def flush_and_read(*arguments: Any) -> Any:
            async with flushing:
                while unwritten:
                    writes = [append(*each) for each in unwritten]
                    unwritten.clear()
                    await asyncio.gather(*writes, return_exceptions=True)
                return await read(*arguments)

        return flush_and_read

    for name, replacement in {
        "append": promise,
        **{name: after_flush(getattr(kind, name)) for name in READS},
    }.items():
        setattr(kind, name, replacement)


if __name__ == "__main__":
    make_hasty(SqliteStore)
    make_hasty(RedisStore)
    main()
