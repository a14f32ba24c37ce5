"""Choosing a pace, and what the terminal says in a slow room."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fusefuda_cli.app.status_line import status_line
from fusefuda_cli.entrance.flags import go_directly
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.request import Request
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.deadlines import deadline_lines, local_time, time_left
from fusefuda_cli.room.room_form import RoomForm
from fusefuda_cli.room.waits import wait_lines
from fusefuda_cli.typed_values import read_pace
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import GameFacts, NewRoom
from fusefuda_protocol.messages import Rematch, Resign
from tests.cli.still import DUNGEON, screen_text, showing, still_scene
from tests.cli.test_comings_and_goings import ready, run
from tests.cli.test_first_menu import Script
from tests.cli.test_nothing_is_lost import device, log_of, until


def in_hours(hours):
    return int((time.time() + hours * 3600 + 30) * 1000)


async def test_in_the_form_and_in_the_lobby_a_pace_and_a_clock_put_each_other_out(server, tmp_path):
    async with device(server, tmp_path) as tess:
        script = Script("Make a room", "Dungeon", "Clock", "10+5", "Pace", "3 days", "Make the room")
        live = await Home(tess, script).visit()
        assert {"Pace: 3 days a turn", "Clock: none"} <= set(script.offers[-1])
        assert "Standing orders answer traps at once: yes" in script.offers[-1]
        assert live.scene.room["options"]["standing_orders"]
        assert (live.scene.room["pace"], live.scene.room.get("clock")) == (3, None)
        await run(live, "settings", "Clock", "5", "Apply")
        assert (live.scene.room.get("pace"), live.scene.room["clock"]["bank"]) == (None, 300)
        assert not live.scene.room["options"].get("standing_orders")
        await run(live, "settings", "Pace", "1 day", "Standing orders", "Apply")
        assert not live.scene.room["options"].get("standing_orders")
        assert (live.scene.room["pace"], live.scene.room.get("clock")) == (1, None)


async def test_the_form_shows_the_options_that_go_with_a_pace_and_sends_what_it_shows():
    schema = {"properties": {"post": {"type": "boolean", "default": False}}}
    game = GameFacts("letters", {}, {}, schema, [], [], slow_options={"post": True})
    form = RoomForm(game, Words(), {"post": False})
    script = Script("Pace", "2 days", "post", "Apply")
    await form.fill(script, "Apply", [*form.option_rows(), "pace"])
    assert [labels[1] for labels in script.offers if "Apply" in labels] == [
        "post: no",
        "post: yes",
        "post: no",
    ]
    assert form.changed_options({"post": False}, None) == {"post": False}
    assert form.changed_options({"post": False}, 2) == {}


@pytest.mark.parametrize(
    ("typed", "pace"), [("1", 1), ("７日", 7), (" 3 Days", 3), ("2d", 2), ("live", None)]
)
def test_a_pace_is_read_as_people_type_it(typed, pace):
    assert read_pace(typed, Words()) == pace


@pytest.mark.parametrize("typed", ["8", "-1", "1.5", "", "d", "3h"])
def test_anything_else_is_no_pace(typed):
    with pytest.raises(Refused, match="from 1 to 7"):
        read_pace(typed, Words())


@given(st.integers(-1000, 7 * 24 * 60))
def test_the_time_left_is_never_more_than_there_is_nor_an_hour_less(minutes):
    said = time_left(Words(), in_hours(minutes / 60)).split()[:-1]
    total = sum(int(part[:-1]) * {"d": 1440, "h": 60, "m": 1}[part[-1]] for part in said)
    assert 0 <= max(minutes, 0) - total < 60


async def test_a_slow_room_is_listed_as_one_and_never_threatens_someone_who_is_away(server, tmp_path):
    async with device(server, tmp_path / "tess") as tess, device(server, tmp_path / "ben") as ben:
        ben.given_name = "Ben"
        first = await go_directly(Request(game="dungeon", side="master", pace="2", listed=True), tess)
        await ready(first)
        await first.flush()
        await first.close()
        live = await Home(ben, Script("Listed", "Join Dungeon Desu! (2 days a turn), 1/2")).visit()
        assert wait_lines(live.scene)[0].startswith("You may get ready and quit")
        await ready(live)
        await until(lambda: "deadline" in live.scene.room)
        due = f"Deadline for Tess: {local_time(live.scene.room['deadline'])} (1d 23h left)."
        await live.chat("hello")
        await until(lambda: "Ben: hello" in log_of(live))
        assert log_of(live).count(due) == 1
        assert any(line.startswith(due) for line in (await run(live, "who")).shown)
        assert due in "".join(live.parting_lines())
        assert wait_lines(live.scene) == []

        await live.send(Resign())
        await until(lambda: live.finished)
        await live.send(Rematch())
        await until(lambda: "rematch" in live.scene.room)
        assert "Waiting for Tess" in wait_lines(live.scene)[0]
        assert "offline" not in wait_lines(live.scene)[0]


async def test_a_spectator_sees_the_deadline_too(server, tmp_path):
    async with device(server, tmp_path / "tess") as tess, device(server, tmp_path / "fan", "ja") as fan:
        live = await tess.create(NewRoom("maidens-quest", pace=1))
        await until(lambda: "Your deadline: " in log_of(live))
        assert "Tessの期限：" in log_of(await fan.join(live.seat.code, watch=True))


def slow(shot):
    room = shot["view"]["room"]
    room.pop("clocks", None)
    room |= {
        "pace": 3,
        "deadlines": {room["asked"][0]: in_hours(50)},
        "missed": dict.fromkeys(room["seats"], 2),
    }


@pytest.mark.parametrize(
    ("language", "left", "missed"), [("en", "2d 2h left", "missed 2/3"), ("ja", "残り2日2時間", "超過2/3")]
)
async def test_the_top_line_has_the_time_left_and_the_misses_within_80_columns(language, left, missed):
    async with showing(DUNGEON, "heroes", language, change=slow) as (pilot, screen):
        top, scene = screen_text(pilot.app).splitlines()[0], screen.live.scene
    assert (top.count(left), top.count(missed)) == (1, len(scene.room["seats"]))
    assert cell_len(status_line(scene, Clocks(), True, 80).plain) <= 80


def test_the_last_chance_is_named_and_whoever_waits_is_told_that_she_may_leave():
    def waiting(shot):
        slow(shot)
        room = shot["view"]["room"]
        room["asked"] = [next(seat for seat in room["seats"] if seat != shot["seat"])]
        room["members"][room["asked"][0]].pop("bot", None)

    scene, _ = still_scene(DUNGEON, "heroes", change=waiting)
    assert deadline_lines(scene)[0].endswith("One more miss forfeits.")
    assert scene.waiting_for().endswith("You may leave, and come back for your turn.")


def test_a_deadline_that_slips_forward_within_a_sitting_is_not_logged_again():
    scene, _ = still_scene(DUNGEON, "heroes", change=slow)
    ((seat, at),) = scene.room["deadlines"].items()
    assert deadline_lines(scene, {"deadlines": {seat: at - 90_000}}) == []
    for known in ({}, {seat: at - 86_400_000}, {seat: at + 90_000}):
        assert len(deadline_lines(scene, {"deadlines": known})) == 1
