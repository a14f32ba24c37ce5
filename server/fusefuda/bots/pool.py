"""Low-priority processes, for work on a game that would hold up the event loop."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeVar

from fusefuda.engine import AnyGame

T = TypeVar("T")

_LOAD_SECONDS: Final = 120
"""To start and to import. Were that part of a job's time, a busy machine would kill each new worker."""


class WorkerLost(Exception):
    """The job ran out of time, could not be sent, or its process died."""


class Pool:
    """At most `size` processes, each started when it is first needed. A job may take `timeout` seconds."""

    def __init__(self, size: int, timeout: float) -> None:
        self.closed = False
        self._timeout = timeout
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._workers = [_Worker() for _ in range(size)]
        # There are as many threads as workers, so each thread finds one here.
        self._idle = deque(self._workers)

    @property
    def pids(self) -> list[int]:
        return [process.pid for worker in self._workers if (process := worker.process)]

    async def run(self, job: Callable[..., T], game: AnyGame, *arguments: Any, brief: bool = False) -> T:
        """What `job(game, *arguments)` returns or raises in a worker. Raises WorkerLost."""
        if self.closed:
            raise WorkerLost("closed")
        loop = asyncio.get_running_loop()
        result: T
        result, error = await loop.run_in_executor(self._threads, self._ask, job, game, arguments, brief)
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        """End the workers, and with them the jobs under way."""
        self.closed = True
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def _ask(self, job: Callable[..., Any], game: AnyGame, arguments: Any, brief: bool) -> tuple[Any, Any]:
        # Brief jobs take workers from one end of the queue, and long jobs from the other. So few processes
        # are ever started, and a long job does not take the one that brief jobs use.
        idle = self._idle
        take, put_back = (idle.pop, idle.append) if brief else (idle.popleft, idle.appendleft)
        worker = take()
        try:
            return worker.ask(job, game, arguments, self._timeout)
        finally:
            put_back(worker)


class _Worker:
    """One process and its pipes. One thread at a time asks it; any thread may retire it."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._games: dict[int, AnyGame] = {}
        """The games sent to the process, by `id()`. Holding them keeps Python from reusing those ids."""
        self._loaded: set[tuple[int, Callable[..., Any]]] = set()
        """The games and jobs whose modules the process has imported."""
        self._retired = False
        self._starting = threading.Lock()

    def ask(self, job: Callable[..., Any], game: AnyGame, arguments: Any, timeout: float) -> tuple[Any, Any]:
        """The job's result, and the exception that it raised if it did."""
        try:
            process = self._running()
            if (id(game), job) not in self._loaded:
                news = None if id(game) in self._games else (type(game), game.pack)
                self._games[id(game)] = game
                _exchange(process, (_load, id(game), news, (job,)), _LOAD_SECONDS)
                self._loaded.add((id(game), job))
            return _exchange(process, (job, id(game), None, arguments), timeout)
        except Exception as error:
            self.reap()
            return None, WorkerLost(type(error).__name__)

    def retire(self) -> None:
        with self._starting:
            self._retired = True
            if process := self.process:
                process.kill()

    def reap(self) -> None:
        process, self.process = self.process, None
        self._games.clear()
        self._loaded.clear()
        if process:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._retired:
                raise BrokenPipeError
            if self.process and self.process.poll() is not None:
                self.reap()
            if self.process is None:
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-c", "from fusefuda.bots.worker import serve; serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                )
            return self.process


def _exchange(process: subprocess.Popen[bytes], question: Any, timeout: float) -> tuple[Any, Any]:
    assert process.stdin and process.stdout
    deadline = threading.Timer(timeout, process.kill)
    deadline.start()
    try:
        # Written piece by piece, so that the event loop gets its turns during a long journal.
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        answer: tuple[Any, Any] = pickle.load(process.stdout)
        return answer
    finally:
        deadline.cancel()


def _load(game: AnyGame, job: Callable[..., Any]) -> None:
    """Unpickling the arguments has done all the work."""
