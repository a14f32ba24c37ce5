import asyncio
import os
import sys
from contextlib import closing, suppress

import psutil
import pytest

from fusefuda.bots import BotPool, Priority, decide
from fusefuda.engine import Dice
from tests.bots.odd_games import SIGHT, Broods, Decided, Dies, Raises, SlowToLoad
from tests.support.example_game import SHELL

DECIDED = Decided(SHELL.pack)
ADVICE = {"kind": "lift", "cup": 1}


@pytest.fixture
def sign(tmp_path, monkeypatch):
    monkeypatch.setenv("BROODING_SIGN", str(tmp_path / "brooding"))
    return tmp_path / "brooding"


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_one_low_priority_worker_starts_when_needed_and_decides_as_the_seed_says():
    with closing(BotPool(4, timeout=120)) as bot_pool:
        await bot_pool.decide(SHELL, SIGHT, "random", b"")
        assert bot_pool.pids == []
        for seed in (bytes([n]) for n in range(20)):
            assert await bot_pool.decide(SHELL, SIGHT, "hard", seed) == decide(
                SHELL, SIGHT, "hard", Dice.seeded(seed.hex())
            )
        assert await bot_pool.decide(DECIDED, SIGHT, "normal", b"") == ADVICE
        (worker,) = map(psutil.Process, bot_pool.pids)
        assert worker.nice() == min(19, os.nice(0) + 10)
        assert bot_pool.fallbacks == 0
    assert not worker.is_running()


async def test_a_failing_bot_or_a_dead_worker_costs_one_decision_at_most():
    with closing(BotPool(1, timeout=120)) as bot_pool:
        for rules in (Raises, Dies):
            assert SIGHT.prompt.offered(await bot_pool.decide(rules(SHELL.pack), SIGHT, "normal", b""))
            assert await bot_pool.decide(DECIDED, SIGHT, "normal", b"") == ADVICE
        worker = psutil.Process(*bot_pool.pids)
        worker.kill()
        await until(lambda: gone(worker) and worker.num_threads() == 1)
        assert await bot_pool.decide(DECIDED, SIGHT, "normal", b"") == ADVICE
        assert bot_pool.fallbacks == 2


async def test_a_bots_time_runs_once_its_game_is_loaded_and_then_it_plays_any_action(tmp_path, monkeypatch):
    game, loaded = SlowToLoad(SHELL.pack), tmp_path / "loaded"
    monkeypatch.setenv("LOADED_SIGN", str(loaded))
    with closing(BotPool(1, timeout=0.05)) as bot_pool:
        assert SIGHT.prompt.offered(await bot_pool.decide(game, SIGHT, "normal", b""))
        assert (bot_pool.fallbacks, bot_pool.pids) == (1, [])
    assert loaded.exists()


async def test_past_the_backlog_nobody_waits_and_closing_answers_those_who_do(sign):
    bot_pool = BotPool(1, timeout=600, backlog=2)
    with closing(bot_pool):
        slow = [
            asyncio.create_task(bot_pool.decide(Broods(SHELL.pack), SIGHT, "normal", b"")) for _ in range(2)
        ]
        await until(sign.exists)
        assert SIGHT.prompt.offered(await bot_pool.decide(DECIDED, SIGHT, "normal", b""))
        assert (bot_pool.fallbacks, len(bot_pool.pids), any(task.done() for task in slow)) == (1, 1, False)
    assert all(SIGHT.prompt.offered(action) for action in await asyncio.gather(*slow))
    assert bot_pool.pids == []


async def test_a_worker_in_mid_thought_dies_with_a_parent_that_is_killed(sign):
    program = (
        "import asyncio; from fusefuda.bots import BotPool; from tests.bots.odd_games import *;"
        "asyncio.run(BotPool(1, timeout=600).decide(Broods(SHELL.pack), SIGHT, 'normal', b''))"
    )
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", program, env=os.environ | paths)
    try:
        await until(sign.exists)
        (worker,) = psutil.Process(parent.pid).children()
    finally:
        parent.kill()
        await parent.wait()
    await until(lambda: gone(worker))


async def test_a_hint_and_a_players_bot_wait_for_none_of_sixty_watched_rooms(sign):
    with closing(BotPool(1, timeout=600, backlog=200)) as bot_pool:
        broods = Broods(SHELL.pack)
        watched = [
            asyncio.create_task(bot_pool.decide(broods, SIGHT, "hard", b"", address="greedy"))
            for _ in range(240)
        ]
        await until(sign.exists)
        for priority in (Priority.HINT, Priority.SEATED):
            assert (
                await bot_pool.decide(DECIDED, SIGHT, "normal", b"", priority=priority, address="ann")
                == ADVICE
            )
        # Forty did not fit in the backlog, and one more made way for the hint.
        assert (sum(task.done() for task in watched), len(bot_pool.pids)) == (41, 2)
    await asyncio.gather(*watched)


async def test_a_search_leaves_alone_the_worker_that_hints_have_started():
    with closing(BotPool(1)) as bot_pool:
        await bot_pool.decide(DECIDED, SIGHT, "normal", b"", priority=Priority.HINT)
        (for_hints,) = bot_pool.pids
        await bot_pool.decide(DECIDED, SIGHT, "hard", b"", priority=Priority.SEATED)
        assert len(set(bot_pool.pids) - {for_hints}) == 1
