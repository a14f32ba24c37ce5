import asyncio
from typing import get_args

import pytest

from fusefuda.games.maidens_quest.state import Ending
from tests.support.player import new_room, seat_all


@pytest.mark.parametrize(("mode", "people", "bots"), [("solo", 1, 0), ("race", 2, 0), ("coop", 2, 1)])
async def test_each_mode_is_played_to_its_end(server, mode, people, bots):
    code = new_room(server.url, "maidens-quest", {"mode": mode, "players": people + bots}, bots=bots)
    players = await seat_all(server.url, code, people)
    outcomes = await asyncio.gather(*(player.play() for player in players))
    assert all(outcome == outcomes[0] for outcome in outcomes)
    assert outcomes[0]["reason"] in get_args(Ending)
    for player in players:
        assert all(event["seat"] == player.seat for event in player.heard("foreseen"))
        # Only in co-op can a partner's action overtake an answer, and then only one about a call.
        assert mode == "coop" or player.errors == []
        await player.leave()
