"""An address that has used its share of the loop's time waits, and nobody else does."""

import asyncio
import gc

import pytest

from fusefuda import shares
from fusefuda.app.background_queue import BackgroundQueue
from fusefuda.app.limits import Limits
from fusefuda.app.network.outbox import Outbox
from fusefuda.shares import BUDGET, PACE, Share
from tests.support.waiting import eventually


@pytest.fixture
def clock(monkeypatch):
    """Both the time of day and the CPU's time, which the test moves."""
    seconds = [1000.0]
    monkeypatch.setattr(shares, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(shares, "thread_time", lambda: seconds[0])
    return seconds


def used_flat_out(clock, seconds, cost):
    share, end, used = Share("a"), clock[0] + seconds, 0
    while clock[0] < end:
        clock[0] += max(share.debt(), 0) + cost
        share.charge(cost)
        used += cost
    return used


@pytest.mark.parametrize("cost", [0.0005, 0.005, 0.05])
def test_an_address_gets_its_pace_at_first_and_its_budget_in_the_long_run(clock, cost):
    assert used_flat_out(clock, 10, cost) == pytest.approx(10 * PACE.per_second, rel=0.05)
    assert used_flat_out(clock, 600, cost) == pytest.approx(BUDGET.burst + 600 * BUDGET.per_second, rel=0.05)


async def test_only_the_time_between_waits_is_charged_even_if_the_work_fails(clock):
    async def work():
        clock[0] += 1
        await asyncio.sleep(0)
        clock[0] += 1
        raise KeyError

    def someone_elses_work():
        clock[0] += 0.5

    share, started = Share("a"), clock[0]
    asyncio.get_running_loop().call_soon(someone_elses_work)
    with pytest.raises(KeyError):
        await share.metered(work())
    assert share.debt() == pytest.approx(started + (2 - PACE.burst) / PACE.per_second - clock[0])


async def test_those_in_debt_wait_in_order_and_each_pays_before_the_next_is_let_in(clock):
    greedy, honest, served = Share("greedy"), Share("honest"), []

    async def ask(share, name):
        await share.turn()
        served.append(name)
        share.charge(0.01)

    waiting = [asyncio.create_task(ask(greedy, number)) for number in range(5)]
    await asyncio.create_task(ask(honest, "honest"))
    assert served == [0, "honest"]
    waiting[1].cancel()
    clock[0] += 0.01 / PACE.per_second
    await eventually(lambda: len(served) > 2)
    assert served == [0, "honest", 2]
    for each in waiting:
        each.cancel()


def test_an_address_has_one_share_for_as_long_as_anything_uses_it():
    limits = Limits(enforced=True)
    held = limits.share("a")
    for other in range(20_000):
        limits.share(str(other))
    gc.collect()
    assert limits.share("a") is held
    assert Limits(enforced=False).share("a") is None


async def test_a_crowds_frames_are_written_after_the_players_and_in_order():
    written, trickle = [], BackgroundQueue()

    def outbox(name):
        return Outbox(None, asyncio.timeout(None), lambda frame: not written.append((name, frame)))

    watcher, player = outbox("watcher"), outbox("player")
    watcher.defer_to(trickle)
    for frame in (b"1", b"2"):
        watcher.send(frame)
        player.send(frame)
    await eventually(lambda: len(written) == 4)
    assert written == [("player", b"1"), ("player", b"2"), ("watcher", b"1"), ("watcher", b"2")]
