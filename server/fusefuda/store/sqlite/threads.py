"""The threads that touch the file, so that the event loop never does."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from apsw import Connection, Error

from fusefuda import logs
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda.store.sqlite import journals
from fusefuda.store.sqlite.clock import Clock
from fusefuda.store.sqlite.file import DAMAGE, transaction
from fusefuda.store.sqlite.repair import JOURNAL_TABLES, SMALL_TABLES, Repairer

T = TypeVar("T")
Work = Callable[[Connection], T]
Outcome = tuple["asyncio.Future[Any]", Any]
QueuedAppend = tuple["asyncio.Future[bool]", journals.Append]

_ENDED = "One of the store's threads has ended."
_FAILURES = (StoreUnavailable, StoreDamaged)


class Call(NamedTuple):
    work: Work[Any]
    writes: bool
    skip_repair: bool = False
    """If True, damage fails this call instead of starting a repair, which would hold up every move."""


Job = tuple["asyncio.Future[Any]", journals.Append | Call]


class Writer:
    """Commits all that has queued up as one group, and wakes the event loop once for it.

    A lone write goes at once. Under load groups are at least `gap` seconds apart, as a commit costs many
    times what one more record in it does.
    """

    def __init__(
        self,
        database: Connection,
        gap: float,
        on_renewal: Callable[[str], None],
        clock: Clock,
        repairer: Repairer,
    ) -> None:
        self.failures = 0
        self._database = database
        self._gap = gap
        self._on_renewal = on_renewal
        self._clock = clock
        self._repairer = repairer
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, job: journals.Append | Call) -> "asyncio.Future[Any]":
        future = self._loop.create_future()
        if self._thread.is_alive():
            self._queue.put((future, job))
        else:
            future.set_exception(StoreUnavailable(_ENDED))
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
            jobs = [job for job in taken if job]
            try:
                outcomes = self._work_through(jobs)
            except BaseException as error:
                outcomes = self._fail(jobs, error)
            with suppress(RuntimeError):  # The loop is closed, so nobody waits.
                self._loop.call_soon_threadsafe(_resolve, outcomes)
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
            self._follow_clock()
            for start in range(0, len(ordinary), journals.MOST_TOGETHER):
                group = ordinary[start : start + journals.MOST_TOGETHER]
                if self._append_together(group):
                    outcomes += [(future, True) for future, _ in group]
                else:
                    writes += group
            if writes:
                outcomes += self._together_or_alone(writes, "IMMEDIATE")
        except Exception as error:
            settled = {future for future, _ in outcomes}
            outcomes += self._fail([job for job in (*ordinary, *writes) if job[0] not in settled], error)
        # Reads keep working when writes cannot, as on a full disk.
        if reads:
            try:
                outcomes += self._together_or_alone(reads, "DEFERRED")
            except Exception as error:
                outcomes += self._fail(reads, error)
        return outcomes

    def _follow_clock(self) -> None:
        try:
            self._clock.follow(self._database)
        except DAMAGE:
            self._repairer.repair(SMALL_TABLES)
            self._clock.follow(self._database)

    def _append_together(self, group: list[QueuedAppend]) -> bool:
        try:
            return journals.append_together(self._database, [append for _, append in group])
        except DAMAGE:
            return False

    def _together_or_alone(self, jobs: list[Job], kind: str) -> list[Outcome]:
        try:
            return self._transact(jobs, kind)
        except DAMAGE:
            self.failures += 1
        self._repairer.repair(SMALL_TABLES)
        outcomes: list[Outcome] = []
        for job in jobs:
            try:
                outcomes += self._alone(job, kind)
            except Exception as error:
                outcomes += self._fail([job], error)
        return outcomes

    def _alone(self, job: Job, kind: str) -> list[Outcome]:
        future, task = job
        try:
            return self._transact([job], kind)
        except DAMAGE as error:
            if isinstance(task, Call) and (task.skip_repair or not task.writes):
                return [(future, _damaged(error))]
        if not isinstance(task, Call):
            try:
                journals.read_whole(self._database, task[0])
            except DAMAGE as error:
                return [(future, _damaged(error))]
        # The damaged page belongs to another room, but blocks this job.
        self._repairer.repair(JOURNAL_TABLES)
        return self._transact([job], kind)

    def _transact(self, jobs: list[Job], kind: str) -> list[Outcome]:
        with transaction(self._database, kind):
            return [(future, self._perform(job)) for future, job in jobs]

    def _perform(self, job: journals.Append | Call) -> object:
        if isinstance(job, Call):
            return job.work(self._database)
        self._on_renewal(job[0])
        return journals.append(self._database, *job)

    def _fail(self, jobs: list[Job], error: BaseException) -> list[Outcome]:
        self.failures += 1
        reason = str(_unavailable(error))
        return [(future, StoreUnavailable(reason)) for future, _ in jobs]


def _damaged(error: Exception) -> StoreDamaged:
    return error if isinstance(error, StoreDamaged) else StoreDamaged("It lies on a bad page of the file.")


def _unavailable(error: BaseException) -> StoreUnavailable:
    if isinstance(error, Error):
        return StoreUnavailable(f"SQLite: {error}")
    logs.fault("store_thread_failed", error)
    return StoreUnavailable(f"The store failed with {type(error).__name__}.")


def _resolve(outcomes: list[Outcome]) -> None:
    for future, result in outcomes:
        if future.done():
            continue
        if isinstance(result, _FAILURES):
            future.set_exception(result)
        else:
            future.set_result(result)


class ConnectionThread:
    """A connection with a thread of its own, for work that must not hold up the writer."""

    def __init__(self, database: Connection, name: str, repairer: Repairer | None = None) -> None:
        self._repairer = repairer
        self.failures = 0
        self._database = database
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Work[T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, work)
        except RuntimeError:
            raise StoreUnavailable(_ENDED) from None

    def _attempt(self, work: Work[T]) -> T:
        try:
            try:
                return work(self._database)
            except DAMAGE:
                if self._repairer is None:
                    raise
                self._repairer.repair(SMALL_TABLES)
            return work(self._database)
        except DAMAGE as error:
            raise _damaged(error) from None
        except BaseException as error:
            self.failures += 1
            raise _unavailable(error) from error

    def check(self) -> None:
        """Raise if the thread takes no more work. It does not wait, as a checkpoint may take long."""
        try:
            self._thread.submit(lambda: None)
        except RuntimeError:
            raise StoreUnavailable(_ENDED) from None

    async def read(self, work: Work[T]) -> T:
        """Run `work` on the file as it stands at one instant."""

        def consistently(database: Connection) -> T:
            with transaction(database):
                return work(database)

        return await self.run(consistently)

    async def close(self) -> None:
        with suppress(StoreUnavailable):
            await self.run(Connection.close)
        self._thread.shutdown(wait=False)
