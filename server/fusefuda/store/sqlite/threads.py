"""The threads that touch the file, so that the event loop never does."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from fusefuda.store.interface import StoreUnavailable
from fusefuda.store.sqlite import journals
from fusefuda.store.sqlite.file import transaction

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Outcome = tuple["asyncio.Future[Any]", Any]
QueuedAppend = tuple["asyncio.Future[bool]", journals.Append]


class Call(NamedTuple):
    work: Work[Any]
    writes: bool


Job = tuple["asyncio.Future[Any]", journals.Append | Call]


class Writer:
    """Commits all that has queued up as one group, and wakes the event loop once for it.

    A lone write goes at once. Under load groups are `gap` seconds apart, as a commit costs many times what
    one more record in it does.
    """

    def __init__(self, database: sqlite3.Connection, gap: float, on_renewal: Callable[[str], None]) -> None:
        self.failures = 0
        self._database = database
        self._gap = gap
        self._on_renewal = on_renewal
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, job: journals.Append | Call) -> "asyncio.Future[Any]":
        future = self._loop.create_future()
        self._queue.put((future, job))
        return future

    async def close(self) -> None:
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        queue = self._queue
        while True:
            taken = [queue.get()]
            started = time.monotonic()
            taken += [queue.get() for _ in range(queue.qsize())]
            outcomes = self._work_through([job for job in taken if job])
            with suppress(RuntimeError):  # The loop is closed, so nobody waits.
                self._loop.call_soon_threadsafe(_settle, outcomes)
            if taken[-1] is None:
                self._database.close()
                return
            if (pause := started + self._gap - time.monotonic()) > 0:
                time.sleep(pause)

    def _work_through(self, jobs: list[Job]) -> list[Outcome]:
        ordinary: list[QueuedAppend] = []
        writes: list[Job] = []
        reads: list[Job] = []
        for future, job in jobs:
            if isinstance(job, Call):
                (writes if job.writes else reads).append((future, job))
            elif job[2].snapshot is None:
                ordinary.append((future, job))
            else:
                writes.append((future, job))
        outcomes: list[Outcome] = []
        try:
            for start in range(0, len(ordinary), journals.MOST_TOGETHER):
                group = ordinary[start : start + journals.MOST_TOGETHER]
                if journals.append_together(self._database, [append for _, append in group]):
                    outcomes += [(future, True) for future, _ in group]
                else:
                    writes += group
            if writes:
                outcomes += self._transact(writes, "IMMEDIATE")
        except Exception as error:
            settled = {future for future, _ in outcomes}
            outcomes += self._fail([job for job in (*ordinary, *writes) if job[0] not in settled], error)
        # Reads keep working when writes cannot, as on a full disk.
        if reads:
            try:
                outcomes += self._transact(reads, "DEFERRED")
            except Exception as error:
                outcomes += self._fail(reads, error)
        return outcomes

    def _transact(self, jobs: list[Job], kind: str) -> list[Outcome]:
        with transaction(self._database, kind):
            return [(future, self._perform(job)) for future, job in jobs]

    def _perform(self, job: journals.Append | Call) -> object:
        if isinstance(job, Call):
            return job.work(self._database)
        self._on_renewal(job[0])
        return journals.append(self._database, *job)

    def _fail(self, jobs: list[Job], error: Exception) -> list[Outcome]:
        self.failures += 1
        return [(future, StoreUnavailable(f"SQLite: {error}")) for future, _ in jobs]


def _settle(outcomes: list[Outcome]) -> None:
    for future, result in outcomes:
        if future.done():
            continue
        if isinstance(result, StoreUnavailable):
            future.set_exception(result)
        else:
            future.set_result(result)


class Sideline:
    """A connection with a thread of its own, for work that must not hold up the writer."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self.failures = 0
        self._database = database
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Work[T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database)
        except sqlite3.Error as error:
            self.failures += 1
            raise StoreUnavailable(f"SQLite: {error}") from error

    async def read(self, work: Work[T]) -> T:
        """Run `work` on the file as it stands at one instant."""

        def consistently(database: sqlite3.Connection) -> T:
            with transaction(database):
                return work(database)

        return await self.run(consistently)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown(wait=False)
