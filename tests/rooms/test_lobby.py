import asyncio

from tests.support.player import Player, http, new_room, seat_all

RACE = {"game": "maidens-quest", "options": {"mode": "race", "players": 3}}


async def test_the_match_starts_when_all_seats_are_taken_and_ready(nodes):
    ann, ben = await seat_all(nodes.urls, new_room(nodes.urls[0]), ready=False)
    await ann.act(kind="ready")
    await ben.until(lambda: ben.room["members"]["p1"]["ready"])
    assert (ben.room["phase"], "game" in ben.view, "prompt" in ann.view) == ("lobby", False, False)
    await ben.act(kind="ready")
    await ann.until(lambda: ann.room["phase"] == "playing" and ann.room["members"]["p2"]["connected"])
    assert ann.room["members"]["p2"] == {"name": "Ben", "connected": True, "side": "seeker"}


async def test_a_room_for_one_has_no_lobby_to_wait_in(server):
    solo = await Player().join(server.url, new_room(server.url, "maidens-quest"))
    assert solo.room["phase"] == "playing"


async def test_of_twenty_who_race_for_the_last_seat_one_gets_it(nodes):
    code = new_room(nodes.urls[0])
    await Player().join(nodes.urls[0], code)
    answers = await asyncio.gather(*(Player(f"R{n}").knock(nodes.urls[n % 2], code) for n in range(20)))
    assert sorted(answers, key=str) == [None] + ["room_full"] * 19


async def test_a_join_can_be_repeated(nodes):
    code = new_room(nodes.urls[0])
    tabs = [Player(token="t" * 22) for _ in range(4)]
    await asyncio.gather(*(tab.join(nodes.urls[n % 2], code) for n, tab in enumerate(tabs)))
    assert {tab.seat for tab in tabs} == {"p1"}
    assert http(f"{nodes.urls[1]}/api/rooms/{code}")[1]["free"] == 1


async def test_new_options_ask_everyone_to_be_ready_again_and_outlast_a_restart(nodes):
    code = new_room(nodes.urls[0])
    ann, ben = await seat_all(nodes.urls, code, ready=False)
    await ben.act(kind="ready")
    assert await ben.ask(t="configure", options={"rounds": 2}) == "not_host"
    assert await ann.ask(t="configure", options={"rounds": 0}) == "bad_options"
    assert await ann.ask(t="configure", options={"rounds": 2}, clock={"bank": 60}) is None
    nodes.restart()
    await ben.join(nodes.urls[1], code)
    assert (ben.room["options"]["rounds"], ben.room["clock"]) == (2, {"bank": 60, "increment": 0})
    assert ben.prompt["key"] == "lobby"


async def test_a_ready_that_crosses_a_change_of_options_is_stale(server):
    ann, ben = await seat_all(server.url, new_room(server.url), ready=False)
    asked = ben.prompt["id"]
    await ann.ask(t="configure", options={"rounds": 99})
    assert await ben.ask(t="act", prompt=asked, action={"kind": "ready"}) == "stale_prompt"


async def test_options_are_fixed_once_the_match_has_started(server):
    ann, _ = await seat_all(server.url, new_room(server.url))
    assert await ann.ask(t="configure", options={"rounds": 1}) == "not_allowed"
    assert await ann.ask(t="remove", seat="p2") == "not_allowed"
    assert await ann.ask(t="leave") == "not_allowed"


async def test_fewer_seats_drop_bots_but_never_people(server):
    code = new_room(server.url, **RACE, bots=1)
    ann, _ = await seat_all(server.url, code, ready=False)
    assert await ann.ask(t="configure", options={"players": 2}) is None
    assert list(ann.room["members"]) == ["p1", "p2"]
    assert await ann.ask(t="configure", options={"players": 1, "mode": "solo"}) == "bad_options"


async def test_a_removed_player_is_told_and_cannot_come_back(nodes):
    code = new_room(nodes.urls[0])
    ann, ben = await seat_all(nodes.urls, code, ready=False)
    assert await ann.ask(t="remove", seat="p2") is None
    await ben.until(lambda: ben.closed)
    assert ben.errors[-1].code == "removed"
    nodes.restart()
    assert await ben.knock(nodes.urls[1], code) == "removed"
    assert (await Player("Cho").join(nodes.urls[1], code)).seat == "p2"


async def test_when_the_host_leaves_the_longest_seated_person_takes_over(nodes):
    code = new_room(nodes.urls[0], **RACE)
    ann, ben = await seat_all(nodes.urls, code, ready=False)
    await ann.socket.send(b"\x81\xa1t\xa5leave")
    await ben.until(lambda: ben.room["host"] == "p2")
    cho = await Player("Cho").join(nodes.urls[0], code)
    assert (cho.seat, cho.room["host"]) == ("p1", "p2")


async def test_the_host_seats_and_removes_bots(nodes):
    ann = await Player().join(nodes.urls[0], new_room(nodes.urls[0]))
    assert await ann.ask(t="add_bot", level="hard") is None
    assert ann.room["members"]["p2"]["bot"] == "hard"
    assert await ann.ask(t="add_bot") == "room_full"
    assert await ann.ask(t="remove", seat="p2") is None
    assert list(ann.room["members"]) == ["p1"]


async def test_closing_the_room_to_spectators_sends_them_out_and_keeps_them_out(nodes):
    code = new_room(nodes.urls[0])
    ann, _ = await seat_all(nodes.urls, code)
    watcher = await Player("Wes", "spectator").join(nodes.urls[1], code)
    assert await ann.ask(t="configure", spectators=False) is None
    await watcher.until(lambda: watcher.closed)
    assert watcher.errors[-1].code == "no_spectators"
    assert await watcher.knock(nodes.urls[1], code) == "no_spectators"
