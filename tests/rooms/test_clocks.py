import asyncio

import pytest

from fusefuda.engine import Refusal
from fusefuda.rooms.rules import clocks, play, views
from fusefuda.rooms.rules.play import MAX_PROMPTS
from fusefuda.rooms.rules.room import Ask
from fusefuda_protocol.messages import ClockSetting, Snapshot
from tests.rooms.table import Table
from tests.support.player import new_room, seat_all


def shown(table):
    return views.turn_part(table.live)["clocks"]


def test_only_the_seat_that_is_asked_spends_time_and_it_gains_the_increment_with_its_turn():
    table = Table(ClockSetting(60, 5))
    table.wait(20)
    table.act("p1", kind="ready")
    table.wait(7)
    assert (table.seconds_left("p1"), table.seconds_left("p2")) == (45, 53)


def test_a_clock_tells_nothing_of_secret_actions():
    idle, busy = Table(ClockSetting(60, 5)), Table(ClockSetting(60, 5))
    for cup in (1, 2, 3):
        idle.wait(4)
        busy.wait(4)
        busy.act("p1", kind="slide", cup=cup)
        assert (shown(busy), busy.seconds_left("p1")) == (shown(idle), idle.seconds_left("p1"))
    busy.make(play.take_back(busy.live, "p1", busy.live.room.asks["p1"].id))
    for table in (idle, busy):
        table.act("p1", kind="ready")
    assert shown(busy) == shown(idle)


def test_running_out_plays_the_passing_move_and_leaves_ten_seconds():
    table = Table(ClockSetting(60))
    table.wait(60)
    assert [event["kind"] for event in table.events[-2:]] == ["timeout", "hidden"]
    assert shown(table)["p1"] == {"left": 10_000, "running": False, "timeouts": 1}


def test_the_third_timeout_forfeits():
    table = Table(ClockSetting(60))
    while table.live.room.outcome is None:
        if "p2" in table.live.prompts:
            table.act("p2", **next(table.live.prompts["p2"].actions()))
        else:
            table.wait(1)
    assert sum(event["kind"] == "timeout" for event in table.events) == 2
    assert table.live.room.outcome.winners == ("p2",)


def test_an_hour_of_downtime_costs_five_seconds():
    table = Table(ClockSetting(60))
    table.now += 3_600_000
    table.wait(0)
    assert shown(table)["p1"] == {"left": 55_000, "running": True, "timeouts": 0}


def test_clocks_stand_still_while_nobody_is_there():
    table = Table(ClockSetting(60))
    table.wait(10)
    table.attended = False
    table.wait(86_400)
    table.attended = True
    table.wait(1)
    assert table.seconds_left("p1") == 49


def test_a_timer_that_fires_after_the_answer_does_nothing():
    table = Table(ClockSetting(2))
    table.now += 2000
    table.act("p1", kind="ready")
    assert clocks.tick(table.live, table.now, True) is None


def test_an_answer_that_comes_after_the_timeout_is_stale():
    table = Table(ClockSetting(2))
    asked = table.live.room.asks["p1"].id
    table.wait(2)
    with pytest.raises(Refusal, match="do not hold"):
        play.act(table.live, "p1", asked, {"kind": "ready"})


def test_a_seat_that_uses_up_the_actions_of_a_match_forfeits():
    table = Table()
    table.live.room.asks["p1"] = Ask(MAX_PROMPTS, "hide/")
    table.act("p1", kind="slide", cup=1)
    assert table.live.room.outcome is None
    table.act("p1", kind="slide", cup=2)
    assert table.live.room.outcome.winners == ("p2",)


async def test_a_timeout_and_an_answer_that_race_give_one_action(nodes):
    async def race(delay):
        hider, seeker = await seat_all(nodes.urls, new_room(nodes.urls[0], clock={"bank": 1}))
        await asyncio.sleep(delay)
        refusal = await hider.ask(t="act", prompt=2, action={"kind": "ready"})
        await seeker.until(lambda: seeker.heard("hidden"))
        first_turn = seeker.events[: seeker.events.index({"kind": "hidden", "seat": "p1"}) + 1]
        timed_out = {"kind": "timeout", "seat": "p1"} in first_turn
        assert refusal == ("stale_prompt" if timed_out else None)
        await seeker.sync()
        assert len(seeker.heard("hidden")) <= seeker.view["game"]["played"] + 1
        await asyncio.gather(hider.leave(), seeker.leave())

    await asyncio.gather(*(race(0.9 + step / 100) for step in range(20)))


async def test_a_restart_neither_refills_nor_drains_a_clock(nodes):
    code = new_room(nodes.urls[0], clock={"bank": 600})
    hider, seeker = await seat_all(nodes.urls, code)
    await asyncio.sleep(0.3)
    await hider.act(kind="ready")
    spent = hider.room["clocks"]["p1"]["left"]
    nodes.restart()
    await seeker.join(nodes.urls[1], code)
    snapshot = [message for message in seeker.messages if isinstance(message, Snapshot)][-1]
    assert snapshot.clocks["p1"] == spent <= 599_700
    assert 590_000 <= snapshot.clocks["p2"] < 600_000
