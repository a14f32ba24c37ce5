"""Runs bots' decisions off the event loop, in a fixed number of processes."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from fusefuda import logs
from fusefuda.bots.levels import Advice, advise_or_fall_back, decide, decide_or_fall_back
from fusefuda.bots.pool import Pool
from fusefuda.bots.scheduler import BacklogFull, Priority, Scheduler
from fusefuda.engine import Action, AnyGame, Dice, Sight

T = TypeVar("T")


class BotPool:
    """`workers` low-priority processes, each started when it is first needed.

    One extra process serves quick decisions that a person waits for: hints, and easy and normal bots.
    `timeout` is the seconds that one decision may take, and `backlog` how many may be under way or waiting.
    Past either, or when a worker dies, the bot plays a random legal action.
    """

    def __init__(self, workers: int, *, timeout: float = 20.0, backlog: int = 1000) -> None:
        self.fallbacks = 0
        """How many decisions fell back to a random action."""
        self._scheduler = Scheduler(workers, backlog)
        self._pool = Pool(workers + 1, timeout)

    @property
    def pids(self) -> list[int]:
        return self._pool.pids

    async def decide(
        self,
        game: AnyGame,
        sight: Sight,
        level: str,
        seed: bytes,
        *,
        priority: Priority = Priority.WATCHED,
        address: str = "",
    ) -> Action:
        """A legal action, which `seed` and the sight determine unless it is a fallback.

        `priority` says who waits for it, and `address` whose turn it takes.
        """
        action = await self._ask(_think, game, sight, level, seed, priority, address)
        return action or decide(game, sight, "random", Dice.seeded(seed.hex()))

    async def hint(self, game: AnyGame, sight: Sight, seed: bytes, *, address: str = "") -> Advice:
        """The normal bot's action and its reason. A fallback has no reason."""
        advice = await self._ask(_advise, game, sight, "normal", seed, Priority.HINT, address)
        return advice or (decide(game, sight, "random", Dice.seeded(seed.hex())), None)

    async def _ask(
        self,
        job: Callable[[AnyGame, bytes, str, bytes], tuple[T | None, str | None]],
        game: AnyGame,
        sight: Sight,
        level: str,
        seed: bytes,
        priority: Priority,
        address: str,
    ) -> T | None:
        answer: T | None = None
        cause: str | None = None
        if level != "random" and not self._pool.closed:
            brief = priority <= Priority.SEATED and level != "hard"
            try:
                async with self._scheduler.take(address, priority, brief):
                    # Pickled here and not on the pool's thread, so that the caller is charged for it.
                    pickled = pickle.dumps(sight)
                    answer, cause = await self._pool.run(job, game, pickled, level, seed, brief=brief)
            except BacklogFull:
                cause = "had too many decisions waiting"
            except Exception as error:
                cause = f"ran out of time or lost its worker ({type(error).__name__})"
        if cause and not self._pool.closed:
            self.fallbacks += 1
            logs.log.warning("bot_fell_back", game=game.id, bot=level, cause=cause)
        return answer

    async def run(
        self, job: Callable[..., T], game: AnyGame, *arguments: Any, priority: Priority, address: str
    ) -> T:
        """Other work than a decision, under the same time limit. Raises BacklogFull and WorkerLost."""
        async with self._scheduler.take(address, priority):
            return await self._pool.run(job, game, *arguments)

    def close(self) -> None:
        """End the workers. Decisions under way or asked for later are random."""
        self._pool.close()


def _advise(game: AnyGame, sight: bytes, level: str, seed: bytes) -> tuple[Advice | None, str | None]:
    return advise_or_fall_back(game, pickle.loads(sight), Dice.seeded(seed.hex()))


def _think(game: AnyGame, sight: bytes, level: str, seed: bytes) -> tuple[Action, str | None]:
    return decide_or_fall_back(game, pickle.loads(sight), level, Dice.seeded(seed.hex()))
