"""Each numbered folder holds what one release stored. Every later version must open it and play on.

Never make a folder again: add a new one when a format changes. The lifetimes in it are a thousand years.
"""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from tests.support.commands import fusefuda  # noqa: F401
from tests.support.player import Player, http, new_room, seat_all
from tests.support.server import Server
from tests.support.waiting import eventually

RELEASES = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdecimal())


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    copy = shutil.copy(release / "rooms.sqlite", tmp_path_factory.mktemp("stored"))
    with Server(store=f"sqlite:///{copy}") as server:
        yield server


def part_of(now, then):
    """`now`, without the fields that later versions have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: part_of(now[key], value) for key, value in then.items() if key in now}
    return now


@pytest.mark.parametrize("game", ["dungeon", "maiden"])
@pytest.mark.parametrize("stage", ["in mid-play", "finished"])
async def test_a_stored_room_shows_what_it_showed_and_goes_on_to_a_replay(upgraded, expected, game, stage):
    room = expected["rooms"][f"{game} {stage}"]
    players = [await Player(token=seat["token"]).join(upgraded.url, room["code"]) for seat in room["seats"]]
    for player, seat in zip(players, room["seats"], strict=True):
        assert part_of(player.view, seat["view"]) == seat["view"]
        assert [line["text"] for line in player.heard("chat")] == seat["chat"]
        assert ("outcome" in player.view) == (stage == "finished")
    for player in players:
        if player.view.get("can", {}).get("takeback"):
            assert await player.ask(t="takeback", prompt=player.prompt["id"]) is None
    await asyncio.gather(*(player.play() for player in players))
    assert http(f"{upgraded.url}/api/rooms/{room['code']}/replay")[0] == 200


def test_a_stored_profile_keeps_its_unlocks(upgraded, expected):
    key, unlocks = expected["profile"]["key"], expected["profile"]["unlocks"]
    assert unlocks["maidens-quest"]
    status, profile = http(f"{upgraded.url}/api/profile", {"key": key})
    assert (status, profile["unlocks"], profile["known"]) == (200, unlocks, True)


async def test_a_stored_seat_is_listed_once_its_room_is_opened_and_resumes_by_its_key(upgraded, expected):
    key, room = expected["profile"]["key"], expected["rooms"]["maiden finished"]
    http(f"{upgraded.url}/api/rooms/{room['code']}")
    (match,) = await eventually(lambda: http(f"{upgraded.url}/api/profile", {"key": key})[1]["matches"])
    view = room["seats"][0]["view"]
    assert (match["code"], match["outcome"]) == (room["code"], view["outcome"])
    phone = await Player(profile=key, resume=True).join(upgraded.url, room["code"])
    assert part_of(phone.view, view) == view


async def test_a_saved_dungeon_loads(upgraded, release):
    master, _ = await seat_all(
        upgraded.url, new_room(upgraded.url, "dungeon-desu", {"sheets": 4}, side="master")
    )
    assert await master.ask(t="load_draft", text=(release / "dungeon.json").read_text("utf-8")) is None


@pytest.mark.parametrize("game", ["dungeon-desu", "maidens-quest"])
def test_a_saved_replay_verifies(fusefuda, release, game):  # noqa: F811
    verdict = fusefuda("verify", release / f"{game}.replay.json")
    assert verdict.exit_code == 0, verdict.output
