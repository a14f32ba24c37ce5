"""The greedy visitors do what they say, and the judging can miss. `make fairness` does the timing."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from deploy.node import Node
from loadtest.greedy import visitors
from loadtest.greedy.caller import Caller
from loadtest.greedy.case import measure
from loadtest.greedy.figures import Figures, misses, row
from loadtest.greedy.long_match import play_long_match
from loadtest.greedy.rooms import LONG_MATCH
from loadtest.greedy.visitors import VISITORS, Tally

# Enough to show a second move on a socket, a fresh socket for drafts, or a crowd of connections.
ENOUGH = {
    "costly-actions": 31,
    "spectators": 300,
    "unread-downloads": 5,
    "padded-drafts": 31,
    "idle-connections": 400,
    "long-replay": 2,
    "watched-bots": 1,
}
ALONE = Figures(100, [0.010] * 100, hints=[0.005], replays=[0.02], health_checks=[0.002])


@pytest.fixture(scope="module")
def node():
    with Node("sqlite:///rooms.db", "--max-lag", "0") as running:
        yield running


async def visit(visitor, server, source, enough, rooms=()):
    tally = Tally()
    task = asyncio.create_task(visitor(server, source, tally, rooms))
    try:
        async with asyncio.timeout(120):
            while not enough(tally):
                assert not task.done(), task.exception()
                await asyncio.sleep(0.02)
    finally:
        task.cancel()
        await asyncio.wait([task])
    assert task.cancelled()
    return tally


async def test_a_case_times_the_honest_address_beside_a_visitor_in_another_process(node):
    figures = await measure(node, 0.5, "padded-drafts")
    assert figures.moves and figures.health_checks
    assert not figures.refused
    assert figures.visitor.done


@pytest.mark.parametrize("name", ENOUGH)
async def test_each_visitor_gets_its_work_done_and_sends_nothing_wrong(node, name):
    assert set(ENOUGH) == set(VISITORS)
    source = f"127.0.0.{10 + list(ENOUGH).index(name)}"
    async with Caller(node.url, source) as caller:
        rooms = [await play_long_match(caller, 5)] if name in ("unread-downloads", "long-replay") else []
    tally = await visit(VISITORS[name], node.url, source, lambda tally: tally.done >= ENOUGH[name], rooms)
    assert set(tally.refused) <= {"rate_limited", "unavailable", "cut_off", "http_429", "http_503"}


async def test_a_visitor_counts_its_refusals_and_keeps_pressing(node):
    async with Caller(node.url, "127.0.0.20") as caller:
        unfinished = await caller.create_room(LONG_MATCH)
    tally = await visit(
        visitors.ask_for_long_replay, node.url, "127.0.0.20", lambda t: t.refused.total() > 1, [unfinished]
    )
    assert (tally.done, set(tally.refused)) == (0, {"not_over"})


@pytest.mark.parametrize(
    ("usual", "beside", "met"), [(10, 29, True), (10, 31, False), (1, 24, True), (1, 26, False)]
)
def test_a_move_may_take_three_times_as_long_or_under_25_ms(usual, beside, met):
    alone = replace(ALONE, moves=[usual / 1000] * 100)
    figures = replace(alone, moves=[usual / 1000] * 98 + [beside / 1000, 9.0])
    assert (misses(figures, alone) == []) == met
    assert row("somebody", "sqlite", figures, alone).endswith("| met |" if met else "| MISSED |")


@pytest.mark.parametrize(
    ("change", "miss"),
    [
        ({"refused": Counter({"new room: unavailable": 1})}, "new room: unavailable"),
        ({"more_memory": 100_000_000}, "100 MB more memory"),
        ({"moves": [0.01] * 99}, "only 99 of 100 moves"),
        ({"hints": [0.005, 5.0]}, "hint: p99 of 5000"),
        ({"replays": [10.0]}, "short replay: p99 of 10000"),
        ({"health_checks": []}, "no /healthz was timed"),
        ({"visitor": Tally()}, "the visitor got nothing done"),
    ],
)
def test_each_other_target_can_be_missed(change, miss):
    fair = replace(ALONE, more_memory=99_000_000, visitor=Tally(1, Counter(rate_limited=9)))
    assert misses(fair, ALONE) == []
    (found,) = misses(replace(fair, **change), ALONE)
    assert found.startswith(miss)
