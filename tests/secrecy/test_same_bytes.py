"""Secrecy from end to end. `FUSEFUDA_TWIN_SEEDS=50` makes a long run of it."""

import os
from contextlib import closing

import pytest

from fusefuda.bots import BotPool
from fusefuda.library import builtin_game, game_type
from tests.secrecy.leaks import LEAKS, a_hint_that_peeks, a_reason_that_peeks, a_recap_with_blank_steps
from tests.secrecy.twins import Leak, Twins

DUNGEON, MAIDEN = "dungeon-desu", "maidens-quest"
SEEDS = int(os.environ.get("FUSEFUDA_TWIN_SEEDS", "1"))

# The viewer, the room, and what the run must have met besides the usual.
TABLES = {
    "a hero": (
        DUNGEON,
        "p1",
        {"side": "heroes"},
        {"secret actions", "secret takebacks", "other choices", "whispers", "recap"},
    ),
    "a hero against a bot": (DUNGEON, "p1", {"side": "heroes", "bots": 1}, {"hint", "secret actions"}),
    "a hero in a slow room, under standing orders": (
        DUNGEON,
        "p1",
        {"side": "heroes", "pace": 1, "clock": None},
        {"secret actions", "secret takebacks", "secret reset_orders", "secret list_trap", "orders_followed"},
    ),
    "the master": (DUNGEON, "p1", {"side": "master", "options": {"players": 3}}, {"whispers"}),
    "a dungeon's spectator": (DUNGEON, "spectator", {}, {"secret actions", "whispers"}),
    "a maiden alone": (MAIDEN, "p1", {}, {"hint"}),
    "a maiden in a race": (MAIDEN, "p1", {"options": {"mode": "race", "players": 2}}, {"whispers"}),
    "a maiden whose help comes at once": (
        MAIDEN,
        "p1",
        {"options": {"mode": "coop", "players": 2, "instant_help": True}},
        {"recap"},
    ),
    "a co-op's spectator": (MAIDEN, "spectator", {"options": {"mode": "coop", "players": 2}}, {"whispers"}),
}
USUAL = {
    "moves apart",
    "patch",
    "snapshot",
    "late snapshot",
    "error",
    "/api/rooms",
    "/api/profile",
    "replay 409",
}


@pytest.fixture(scope="module")
def bot_pool():
    with closing(BotPool(1, timeout=120)) as shared:
        yield shared


async def play_twins(folder, bot_pool, table, seeds, plant=lambda game: None):
    """Play `seeds` matches, and up to ten more if that is what it takes to meet all that the table should."""
    game_id, viewer, room, wanted = TABLES[table]
    honest = builtin_game(game_type(game_id))
    served = type(honest)(honest.pack)
    plant(served)
    met = set()
    for seed in range(seeds + 10):
        if seed >= seeds and met >= USUAL | wanted:
            break
        (folder / str(seed)).mkdir()
        async with Twins(folder / str(seed), honest, served, viewer, bot_pool, seed) as twins:
            await twins.sit_down(**room)
            await twins.play(90 if SEEDS == 1 else 600)
            met |= set(+twins.seen)
    return met


@pytest.mark.timeout(300 * SEEDS)
@pytest.mark.parametrize("table", TABLES)
async def test_two_servers_that_differ_in_secrets_send_a_viewer_the_same_bytes(tmp_path, bot_pool, table):
    met = await play_twins(tmp_path, bot_pool, table, SEEDS)
    assert met >= USUAL | TABLES[table][3]
    assert "replay 200" not in met


@pytest.mark.parametrize("table", ["a hero", "a maiden in a race"])
@pytest.mark.parametrize(("plant", "channels"), LEAKS, ids=[plant.__name__ for plant, _ in LEAKS])
async def test_a_planted_leak_is_caught_where_it_gets_out(
    tmp_path, bot_pool, monkeypatch, table, plant, channels
):
    with pytest.raises(Leak) as caught:
        await play_twins(tmp_path, bot_pool, table, 10, lambda game: plant(monkeypatch, game))
    assert caught.value.channel in channels


@pytest.mark.parametrize("table", ["a hero against a bot", "a maiden alone"])
@pytest.mark.parametrize("leak", [a_hint_that_peeks, a_reason_that_peeks])
async def test_a_hint_that_peeks_is_caught(tmp_path, bot_pool, monkeypatch, table, leak):
    with pytest.raises(Leak) as caught:
        await play_twins(tmp_path, bot_pool, table, 10, lambda game: leak(monkeypatch, game))
    assert caught.value.channel == "hint", caught.value


async def test_a_recap_that_counts_secret_steps_is_caught(tmp_path, bot_pool, monkeypatch):
    with pytest.raises(Leak) as caught:
        await play_twins(tmp_path, bot_pool, "a hero", 10, lambda _: a_recap_with_blank_steps(monkeypatch))
    assert caught.value.channel == "recap"
