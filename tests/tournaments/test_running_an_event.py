"""Events over HTTP and sockets, on both stores."""

import asyncio
import json

import pytest

from fusefuda.rooms.rules.room import fingerprint
from tests.support.player import Player, http
from tests.support.server import Server
from tests.tournaments.club import Event, key_of


async def test_a_seat_opens_only_to_its_profile_and_the_terms_are_fixed(nodes):
    event = Event(nodes.urls[0], 2, game="dungeon-desu", options={})
    view = event.ask("start", round=1)["event"]
    (table,) = view["shown"]["tables"]
    url, code, hers = nodes.urls[1], table["code"], event.key(table["second"])
    assert event.ask(player=table["second"])["you"]["room"] == code
    assert await Player("Eve").knock(url, code) == "room_full"
    assert await Player("Eve", profile=event.organiser, resume=True).knock(url, code) == "no_seat"
    second = await Player("Another name", profile=hers).join(url, code)
    assert (second.seat, second.room["members"]["p2"]["name"]) == ("p2", f"Player {table['second']}")
    assert second.room["event"] == {"code": event.code, "name": "Club night", "round": 1, "table": 1}
    first = await event.sit(table["first"], table)
    for message in ({"t": "remove", "seat": "p2"}, {"t": "configure", "spectators": False}, {"t": "leave"}):
        assert await first.ask(**message) in ("not_host", "not_allowed")
    for each in await event.begin(table):
        assert [each.room["members"][seat]["side"] for seat in ("p1", "p2")] == view["sides"]
    assert await second.ask(t="resign") is None
    assert (await event.round_over())["shown"]["tables"][0]["result"] == "first"
    (again,) = event.ask("start", round=2)["event"]["shown"]["tables"]
    assert (again["first"], again["second"]) == (table["second"], table["first"])
    said = json.dumps(
        [event.ask(), event.ask(player=1), http(f"{url}/api/events/{event.code}/standings.csv")]
    )
    assert not any(
        secret[:16] in said for key in (hers, event.organiser) for secret in (key, fingerprint(key))
    )


async def test_pressing_twice_starts_one_round_and_only_the_organiser_may(nodes):
    event = Event(nodes.urls[0], 5)
    assert event.ask("start", 1, round=1) == event.ask("finish", 1) == "event_organiser"
    presses = [asyncio.to_thread(event.ask, "start", url=url, round=1) for url in nodes.urls * 2]
    assert [each["event"]["round"] for each in await asyncio.gather(*presses)] == [1] * 4
    assert event.ask("start", round=2) == "event_round_open"
    for player in range(1, 6):
        rooms = http(f"{event.url}/api/profile", {"key": event.key(player)})[1]["matches"]
        assert [each["code"] for each in rooms] == [event.ask(player=player)["you"].get("room")][: len(rooms)]
        assert len(rooms) == (player not in event.view["shown"]["byes"])


async def test_whoever_is_not_ready_in_time_loses_and_the_match_can_never_start(nodes):
    event = Event(nodes.urls[0], 4, no_show_after=3)
    one, _ = event.ask("start", round=1)["event"]["shown"]["tables"]
    came = await event.sit(one["second"], one, nodes.urls[1])
    assert await came.act(kind="ready") is None
    view = await event.round_over()
    assert [each["result"] for each in view["shown"]["tables"]] == ["second_by_forfeit", "neither"]
    await came.until(lambda: came.room["event"].get("called_off"))
    assert (
        await Player(profile=event.key(one["first"]), resume=True).knock(event.url, one["code"]) == "removed"
    )
    assert await Player("Eve").knock(event.url, one["code"]) == "room_full"


async def test_withdrawing_removing_coming_late_correcting_and_finishing(nodes):
    event = Event(nodes.urls[0], 4)
    one, two = event.ask("start", round=1)["event"]["shown"]["tables"]
    assert event.ask("withdraw", one["first"])["you"]["status"] == "withdrawn"
    http(f"{event.url}/api/events/{event.code}/remove", {"key": event.organiser, "player": two["second"]})
    view = await event.round_over()
    assert [each["result"] for each in view["shown"]["tables"]] == ["second_by_forfeit", "first_by_forfeit"]
    assert event.ask("join", two["second"], name="Again") == "event_removed"
    assert event.ask("join", one["first"], name="Again")["you"] == {"player": one["first"], "status": "in"}
    late = event.ask("join", 5, name="ＰＬＡＹＥＲ 1")["event"]["standings"]
    assert "ＰＬＡＹＥＲ 1 2" in [row["name"] for row in late]
    assert event.ask("correct", 1, round=1, table=1, result="draw") == "event_organiser"
    assert event.ask("correct", round=1, table=0, result="draw") == "event_no_table"
    second = event.ask("start", round=2)["event"]["shown"]["tables"]
    assert {each[who] for each in second for who in ("first", "second")} == {1, 2, 3, 4, 5} - {two["second"]}
    points = {
        r["player"]: r["points"]
        for r in event.ask("correct", round=1, table=1, result="draw")["event"]["standings"]
    }
    assert points[one["first"]] == points[one["second"]] == 0.5
    assert event.ask(round=1)["event"]["shown"]["tables"][0] == one | {"result": "draw", "corrected": True}
    assert event.ask("finish")["event"]["phase"] == "playing"
    for table in (1, 2):
        event.ask("correct", round=2, table=table, result="first")
    assert event.view["phase"] == "over"
    assert event.ask("start", round=3) == event.ask("join", 6, name="Late") == "event_over"


def test_a_follower_is_sent_the_standings_only_when_they_change(server):
    event = Event(server.url, 1)
    version = event.ask()["version"]
    assert event.ask(version=version) == {"version": version, "you": {"organiser": True}}
    event.ask("join", 2, name="Ben")
    assert len(event.ask(version=version)["event"]["standings"]) == 2
    assert http(f"{server.url}/api/events/{event.code.lower()}")[1]["you"] == {}


async def test_an_entry_follows_its_profile_through_a_join_and_a_new_key(nodes):
    event, url = Event(nodes.urls[0], 2), nodes.urls[1]
    phone, new = key_of(event.code, "phone"), key_of(event.code, "new")
    assert http(f"{url}/api/profile/join", {"key": phone, "other": event.key(1), "confirm": True})[0] == 200
    assert http(f"{url}/api/profile/replace", {"key": phone, "new": new})[0] == 200
    assert event.ask("withdraw", 1) == "key_replaced"
    assert event.ask("join", "new", name="Twice")["you"]["player"] == 1
    (table,) = event.ask("start", round=1)["event"]["shown"]["tables"]
    (listed,) = http(f"{url}/api/profile/events", {"key": new})[1]["events"]
    assert (listed["code"], listed["you"]["room"]) == (event.code, table["code"])
    assert (await event.sit("new", table)).seat == listed["you"]["seat"]
    assert http(f"{url}/api/profile/events", {"key": phone})[1] == {"events": []}


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": " \u200b"}, "can be seen"),
        ({"name": "x" * 61}, "name"),
        ({"game": "chess"}, "no game"),
        ({"options": {"players": 3}}, "seat two"),
        ({"options": {"colour": 1}}, "no option"),
        ({"rounds": 41}, "rounds"),
        ({"no_show_after": 3601}, "an hour"),
        ({"pace": 1, "clock": {"bank": 60, "increment": 1}}, "in place of a clock"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_with_the_cause(server, terms, cause):
    asked = {"key": key_of("", "Ann"), "name": "Night", "game": "dungeon-desu"} | terms
    status, answer = http(f"{server.url}/api/events", asked)
    assert status == 400 and cause in answer["error"]["message"]


def test_an_address_can_make_only_so_many_events():
    with Server(rate_limits=True) as server:
        asked = {"key": key_of("", "Ann"), "name": "Night", "game": "shell-game"}
        assert [http(f"{server.url}/api/events", asked)[0] for _ in range(21)] == [201] * 20 + [429]
