"""A hint that the general search gives is as blind as a game's own."""

from contextlib import closing

import pytest

from fusefuda.bots import BotPool
from tests.secrecy.leaks import a_reason_that_peeks
from tests.secrecy.twins import Leak, Twins
from tests.support.imagining_games import LIARS_DICE


@pytest.fixture(scope="module")
def bot_pool():
    with closing(BotPool(1, timeout=120)) as shared:
        yield shared


async def hints_in_twin_worlds(folder, bot_pool, seeds):
    """How many hints were compared."""
    hints = 0
    for seed in range(seeds):
        (home := folder / str(seed)).mkdir()
        async with Twins(home, LIARS_DICE, LIARS_DICE, "p1", bot_pool, seed) as twins:
            await twins.sit_down(bots=1)
            # A run of one move begins with a new scramble and a request for a hint.
            for _ in range(4):
                await twins.play(1)
            hints += twins.seen["hint"]
    return hints


async def test_its_hint_is_the_same_bytes_whatever_lies_under_the_other_cup(tmp_path, bot_pool):
    assert await hints_in_twin_worlds(tmp_path, bot_pool, 2) >= 2


async def test_a_reason_that_peeks_under_the_other_cup_is_caught(tmp_path, bot_pool, monkeypatch):
    a_reason_that_peeks(monkeypatch, LIARS_DICE)
    with pytest.raises(Leak) as caught:
        await hints_in_twin_worlds(tmp_path, bot_pool, 10)
    assert caught.value.channel == "hint"
