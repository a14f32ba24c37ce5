"""Two servers that differ in secrets show an event, and its table, in the same bytes."""

from contextlib import closing

import pytest

from fusefuda.bots import BotPool
from fusefuda.library import builtin_game, game_type
from tests.secrecy.twins import Twins
from tests.secrecy.world import CODE, World, key_of

EVENT = f"/api/events/{CODE}"


async def seat_by_an_event(world, request):
    organiser = key_of("organiser")
    assert await world.post("/api/events", key=organiser, name="Night", game=request["game"]) == 201
    for seat in ("p1", "p2"):
        assert await world.post(f"{EVENT}/join", key=key_of(seat), name=seat) == 200
    assert await world.post(f"{EVENT}/start", key=organiser, round=1) == 200
    for seat in ("p1", "p2"):
        await world.join(seat)


async def follow_the_event(world):
    assert await world.get(EVENT) == await world.get(f"{EVENT}/standings.csv") == 200
    for path in (EVENT, "/api/profile/events"):
        assert await world.post(path, key=key_of(world.viewer)) == 200


@pytest.mark.parametrize("viewer", ["p2", "spectator"])
async def test_an_event_does_not_depend_on_secrets(tmp_path, monkeypatch, viewer):
    monkeypatch.setattr(World, "create_room", seat_by_an_event)
    # A table is found through its event, and not in the list of public rooms.
    monkeypatch.setattr(World, "wait_until_listed", follow_the_event)
    rules = builtin_game(game_type("dungeon-desu"))
    with closing(BotPool(1)) as bot_pool:
        async with Twins(tmp_path, rules, rules, viewer, bot_pool) as twins:
            await twins.sit_down()
            for _ in range(3):
                await twins.play(5)
    assert twins.seen["moves apart"] and twins.seen["replay 409"]
