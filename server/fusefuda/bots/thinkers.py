"""Bots' thinking, kept off the event loop and within a fixed share of the machine."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue

import structlog

from fusefuda.bots.levels import decide
from fusefuda.engine import Action, AnyGame, Dice, Sight

log = structlog.get_logger()


class Thinkers:
    """At most `workers` low-priority processes, each started when it is first needed.

    `timeout` is the seconds that one decision may take, and `backlog` how many may be under way or waiting.
    Past either, or when a worker dies, the bot plays a random legal action.
    """

    def __init__(self, workers: int, *, timeout: float = 20.0, backlog: int = 1000) -> None:
        self.fallbacks = 0
        """How many decisions were not the bot's own."""
        self._timeout = timeout
        self._room = backlog
        self._closed = False
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="thinker")
        self._workers = [_Worker() for _ in range(workers)]
        # Last in, first out: a quiet server keeps using the one process that it has started.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    @property
    def pids(self) -> list[int]:
        return [process.pid for worker in self._workers if (process := worker.process)]

    async def decide(self, game: AnyGame, sight: Sight, level: str, seed: bytes) -> Action:
        """A legal action, which `seed` and the sight determine unless it is a fallback."""
        if level == "random" or self._closed:
            return decide(game, sight, "random", Dice.seeded(seed.hex()))
        action: Action | None = None
        excuse: str | None = "had too many decisions waiting"
        if self._room > 0:
            self._room -= 1
            try:
                loop = asyncio.get_running_loop()
                action, excuse = await loop.run_in_executor(
                    self._threads, self._ask, game, sight, level, seed
                )
            finally:
                self._room += 1
        if excuse and not self._closed:
            self.fallbacks += 1
            log.warning("bot_fell_back", game=game.id, bot=level, cause=excuse)
        return action or decide(game, sight, "random", Dice.seeded(seed.hex()))

    def close(self) -> None:
        """End the workers. Decisions under way or asked for later are random."""
        self._closed = True
        for worker in self._workers:
            worker.retire()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def _ask(self, game: AnyGame, sight: Sight, level: str, seed: bytes) -> tuple[Action | None, str | None]:
        worker = self._idle.get()
        try:
            return worker.ask(game, sight, level, seed, self._timeout)
        except Exception as error:
            worker.reap()
            return None, f"ran out of time or lost its worker ({type(error).__name__})"
        finally:
            self._idle.put(worker)


class _Worker:
    """One process and its pipes. One thread at a time asks it; any thread may retire it."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._games: dict[int, AnyGame] = {}
        """The games that the process has been sent. Holding them keeps their ids their own."""
        self._retired = False
        self._starting = threading.Lock()

    def ask(
        self, game: AnyGame, sight: Sight, level: str, seed: bytes, timeout: float
    ) -> tuple[Action, str | None]:
        process = self._running()
        assert process.stdin and process.stdout
        news = None if id(game) in self._games else (type(game), game.pack)
        self._games[id(game)] = game
        deadline = threading.Timer(timeout, process.kill)
        deadline.start()
        try:
            process.stdin.write(pickle.dumps((id(game), news, sight, level, seed)))
            process.stdin.flush()
            answer: tuple[Action, str | None] = pickle.load(process.stdout)
            return answer
        finally:
            deadline.cancel()

    def retire(self) -> None:
        with self._starting:
            self._retired = True
            if process := self.process:
                process.kill()

    def reap(self) -> None:
        process, self.process = self.process, None
        self._games.clear()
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
