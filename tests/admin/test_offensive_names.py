"""A name that the operator can see in public can be found and removed."""

import json

import pytest

from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.codes import new_token
from tests.support.player import Player, http
from tests.support.waiting import eventually


async def test_a_name_that_is_only_on_a_leaderboard_leads_to_its_profile(nodes, admin):
    url, key = nodes.urls[0], new_token()
    http(f"{url}/api/profile/keep", {"key": key})
    assert (
        http(f"{url}/api/profile/leaderboard", {"key": key, "game": "dungeon-desu", "name": "Foul"})[0] == 200
    )
    (row,) = (await admin("rooms", "--name", "ＦＯＵＬ"))["leaderboards"]
    assert row == {"game": "dungeon-desu", "profile": fingerprint(key), "name": "Foul"}
    await admin("forget", row["profile"][:16], "--yes")
    assert (await admin("rooms", "--name", "foul"))["leaderboards"] == []


@pytest.mark.parametrize("command", ["close", "forget"])
async def test_an_events_title_leaves_the_tables_that_stay_open(nodes, admin, command):
    url, boss, keys = nodes.urls[0], new_token(), [new_token(), new_token()]
    code = http(f"{url}/api/events", {"key": boss, "name": "下品 cup", "game": "dungeon-desu"})[1]["code"]
    event = f"{url}/api/events/{code}"
    for key, name in zip(keys, ("Ann", "Ben"), strict=True):
        http(f"{event}/join", {"key": key, "name": name})
    http(f"{event}/start", {"key": boss, "round": 1})
    (table,) = http(f"{url}/api/profile", {"key": keys[0]})[1]["matches"]
    ann = await Player(profile=keys[0], resume=True).join(url, table["code"])
    assert http(f"{event}/correct", {"key": boss, "round": 1, "table": 1, "result": "draw"})[0] == 200
    assert ann.view["room"]["event"]["name"] == "下品 cup"
    await admin(command, code if command == "close" else fingerprint(boss), "--yes")
    await eventually(lambda: ann.view["room"]["event"]["name"] == code)
    assert "下品" not in json.dumps(ann.view, ensure_ascii=False)
