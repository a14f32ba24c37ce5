"""A system clock that is set back freezes nothing."""

import time

from hypothesis import given
from hypothesis import strategies as st

from fusefuda.matchmaking import quick
from fusefuda.rooms.timeline import SteadyClock, Timeline
from fusefuda_protocol.bodies import NewRoom, QuickRequest
from fusefuda_protocol.messages import ClockSetting
from tests.rooms.in_process import playing, running_hub
from tests.support.example_game import SHELL
from tests.support.waiting import eventually

HOUR_MS = 3_600_000
HURRIED = NewRoom("shell-game", clock=ClockSetting(1))


def step_the_clock(monkeypatch, milliseconds):
    true_time = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: true_time() + milliseconds * 1_000_000)


def timed_out(player):
    return player.view["room"]["clocks"]["p1"]["timeouts"]


def test_the_nodes_time_follows_a_step_forward_and_no_step_back(monkeypatch):
    clock = SteadyClock()
    before = clock()
    step_the_clock(monkeypatch, -HOUR_MS)
    assert before <= clock() < before + HOUR_MS
    step_the_clock(monkeypatch, 2 * HOUR_MS)
    assert clock() >= before + HOUR_MS


async def test_a_bank_runs_out_though_the_clock_is_set_back(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        _, hider, _ = await playing(hub, HURRIED)
        step_the_clock(monkeypatch, -HOUR_MS)
        assert await eventually(lambda: timed_out(hider))


async def test_a_bank_runs_out_on_a_node_that_starts_with_an_earlier_clock(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL], now=lambda: 2**42) as hub:
        code, hider, _ = await playing(hub, HURRIED)
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        await hider.enter(hub, code)
        assert await eventually(lambda: timed_out(hider))


@given(st.integers(-HOUR_MS, HOUR_MS), st.lists(st.tuples(st.booleans(), st.integers(0, 3000))))
def test_two_nodes_whose_clocks_differ_agree_once_each_has_seen_the_others_time(skew, steps):
    true_time = 10 * HOUR_MS
    nodes = Timeline(lambda: true_time), Timeline(lambda: true_time + skew)
    stored = 0
    for node in (*nodes, *nodes):
        stored = node.now(stored)
    for which, passed in steps:
        true_time += passed
        assert nodes[which].now(stored) == stored + passed
        stored += passed


async def test_a_place_in_the_queue_lapses_though_it_was_taken_in_the_future(tmp_path):
    async def ask(queue, token):
        return (await queue.ask(QuickRequest("shell-game", token * 22), lambda: None)).state

    now = 10 * HOUR_MS
    async with running_hub(tmp_path / "db", [SHELL], now=lambda: now) as hub:
        queue = quick.QuickMatch(hub)
        assert await ask(queue, "a") == "waiting"
        now -= HOUR_MS
        await queue.ask(QuickRequest("shell-game", "c" * 22, cancel=True), lambda: None)
        now += quick.LAPSE_MS
        assert await ask(queue, "b") == "waiting"
        assert await ask(queue, "c") == "matched"
