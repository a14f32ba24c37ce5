"""Two servers that differ in secrets show a rated match, and the ratings around it, in the same bytes."""

from contextlib import closing

import pytest

from fusefuda.bots import BotPool
from fusefuda.library import builtin_game, game_type
from fusefuda.rooms.rules import views
from tests.secrecy.leaks import FRAMES, bit, wrap
from tests.secrecy.twins import Leak, Twins
from tests.secrecy.world import key_of

# The room, and what the run must have met.
TABLES = {
    "dungeon-desu": ({"side": "heroes"}, {"secret actions", "other choices"}),
    "maidens-quest": ({"options": {"mode": "race", "players": 2}}, set()),
}
MOVES = 18
"""Enough for each disturbance once."""


@pytest.fixture(scope="module")
def bot_pool():
    with closing(BotPool(1, timeout=120)) as shared:
        yield shared


async def play_rated(folder, bot_pool, game, viewer):
    rules = builtin_game(game_type(game))
    async with Twins(folder, rules, rules, viewer, bot_pool) as twins:
        await twins.sit_down(rated=True, **TABLES[game][0])
        await twins.play(MOVES)
        for world in twins.worlds:
            assert world.live.room.rated
            assert (
                await world.post("/api/profile/leaderboard", key=key_of("p1"), game=game, name="Ann") == 200
            )
            assert await world.get(f"/api/leaderboards/{game}") == 200
        await twins.play(1)
    return set(+twins.seen)


@pytest.mark.parametrize(
    ("game", "viewer"), [("dungeon-desu", "p1"), ("dungeon-desu", "spectator"), ("maidens-quest", "p1")]
)
async def test_a_rated_match_does_not_depend_on_secrets(tmp_path, bot_pool, game, viewer):
    met = await play_rated(tmp_path, bot_pool, game, viewer)
    usual = {"moves apart", "patch", "late snapshot", "/api/profile/results", f"/api/leaderboards/{game}"}
    assert met >= usual | TABLES[game][1]


async def test_a_leak_that_only_a_rated_room_has_is_caught(tmp_path, bot_pool, monkeypatch):
    def with_odds(part, live, *_):
        room = live.room
        return {**part, "odds": bit(room.match.state)} if room.rated and room.match else part

    wrap(monkeypatch, views, "own_part", with_odds)
    with pytest.raises(Leak) as caught:
        await play_rated(tmp_path, bot_pool, "dungeon-desu", "p1")
    assert caught.value.channel in FRAMES
