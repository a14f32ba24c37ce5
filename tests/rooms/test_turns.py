"""The lock under which a room changes."""

import asyncio
import random

import pytest

from fusefuda.rooms.runtime.turns import Turns


async def visit(turns, queue, served):
    if not turns.take(queue):
        await turns.wait(queue)
    try:
        served.append(queue)
        count = len(served)
        await asyncio.sleep(0)
        assert len(served) == count, "Two held the lock at once."
    finally:
        turns.release()


async def test_only_one_request_of_a_crowd_is_ahead_of_a_seats_move():
    turns, served = Turns(), []
    queues = ["spectator"] * 4 + ["p1", "p1", "p2"]
    await asyncio.gather(*(visit(turns, queue, served) for queue in queues))
    assert served == ["spectator", "p1", "p2", "spectator", "p1", "spectator", "spectator"]
    assert not turns.taken


async def test_those_without_a_queue_are_served_as_they_came():
    turns, served = Turns(), []
    queues = [None, None, None, "p1", None]
    await asyncio.gather(*(visit(turns, queue, served) for queue in queues))
    assert served == queues


@pytest.mark.parametrize("seed", range(30))
async def test_a_cancelled_waiter_never_keeps_the_lock(seed):
    chance, turns = random.Random(seed), Turns()
    served = []
    tasks = [asyncio.create_task(visit(turns, chance.choice([None, "p1", "p2"]), served)) for _ in range(12)]
    for task in chance.sample(tasks, 8):
        await asyncio.sleep(0)
        task.cancel()
    await asyncio.wait(tasks, timeout=10)
    assert all(task.cancelled() or task.result() is None for task in tasks)
    assert not turns.taken
