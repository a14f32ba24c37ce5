"""One case: the honest address on a fresh server, alone or beside one greedy visitor."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from time import monotonic
from typing import Final

import psutil

from deploy.node import Node
from loadtest.greedy.caller import Caller
from loadtest.greedy.figures import Figures
from loadtest.greedy.honest import MOVES_PER_SECOND, Honest
from loadtest.greedy.visitor_process import visitor_process

HONEST_SOURCE: Final = "127.0.0.3"
_WARM_UP_MOVES: Final = 40
_PATIENCE: Final = 90
_OVERTIME: Final = 2.5


async def measure(node: Node, seconds: float, name: str | None, aim: str | None = None) -> Figures:
    """The visitor called `name` aims at the room `aim`, or else at the honest match."""
    async with AsyncExitStack() as stack:
        caller = await stack.enter_async_context(Caller(node.url, HONEST_SOURCE))
        visitor = await stack.enter_async_context(visitor_process(name, node.url)) if name else None
        honest, matches = Honest(caller, Figures(0)), list[str]()
        figures = Figures(round(seconds * MOVES_PER_SECOND))

        def on_match(code: str) -> None:
            matches.append(code)
            if visitor and not aim and honest.figures is figures:
                visitor.aim_at(code)

        async with asyncio.TaskGroup() as group:
            # The first hint and the first replay start what any server in use has running.
            await honest.run_errand()
            tasks = [group.create_task(honest.play(on_match))]
            await _until(lambda: len(honest.figures.moves) >= _WARM_UP_MOVES, _PATIENCE)
            if not matches:
                raise RuntimeError(f"No honest match started: {dict(honest.figures.refused)}")
            before = await asyncio.to_thread(_resident_bytes, node.pid)
            honest.figures = figures
            tasks.append(group.create_task(honest.run_errands()))
            tasks.append(group.create_task(_watch_memory(node.pid, before, figures)))
            going = None
            if visitor:
                visitor.aim_at(aim or matches[-1])
                tasks.append(going := group.create_task(visitor.next_line()))
            await _until(lambda: len(figures.moves) > figures.moves_wanted, seconds * _OVERTIME)
            if going:
                # A long replay is built to its end, which is when it takes most memory.
                await asyncio.wait([going], timeout=max(0, _PATIENCE - seconds * _OVERTIME))
            for task in tasks:
                task.cancel()
        figures.visitor = await visitor.finish() if visitor else None
    return figures


async def _until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = monotonic() + seconds
    while not condition() and monotonic() < deadline:  # noqa: ASYNC110 (it waits on a plain count)
        await asyncio.sleep(0.05)


async def _watch_memory(pid: int, before: int, figures: Figures) -> None:
    while True:
        figures.more_memory = max(figures.more_memory, await asyncio.to_thread(_resident_bytes, pid) - before)
        await asyncio.sleep(0.2)


def _resident_bytes(pid: int) -> int:
    server, total = psutil.Process(pid), 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
