"""Background tasks that must not die in silence."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from fusefuda import logs

RESTART_SECONDS: Final = 0.5
FAILURES_UNTIL_UNHEALTHY: Final = 3
RECOVERED_SECONDS: Final = 10
"""A task that has run for this long since its last failure counts as sound again."""

_failures: dict[asyncio.Task[None], int] = {}


def supervise(name: str, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
    """Run `work` until it returns or the task is cancelled. Each failure is logged, and it starts again."""

    async def keep_running() -> None:
        while True:
            recovery = asyncio.get_running_loop().call_later(RECOVERED_SECONDS, _failures.pop, task, None)
            try:
                return await work()
            except (Exception, asyncio.CancelledError) as error:
                # Awaiting something that was cancelled raises CancelledError too, and is a failure.
                if task.cancelling():
                    raise
                _failures[task] = _failures.get(task, 0) + 1
                logs.fault("task_failed", error, task=name)
            finally:
                recovery.cancel()
            await asyncio.sleep(RESTART_SECONDS * min(_failures[task], 10))

    task: asyncio.Task[None] = asyncio.create_task(keep_running(), name=name)
    task.add_done_callback(lambda _: _failures.pop(task, None))
    return task


def failing() -> list[str]:
    """The names of the tasks that restarting does not mend."""
    return sorted(task.get_name() for task, count in _failures.items() if count >= FAILURES_UNTIL_UNHEALTHY)
