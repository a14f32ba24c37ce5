"""A quick seeded slice of `make balance`. Its samples are small, so it guards against gross changes only."""

from functools import partial

import pytest

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.tools.balance import ENDINGS, decisions
from fusefuda.games.dungeon_desu.tools.plans import PLANS, follow
from fusefuda.games.dungeon_desu.tools.study import SIDES, Study
from fusefuda.library import builtin_game

STUDY = Study(builtin_game(DungeonDesu), matches=1)


def test_normal_against_normal_is_close_short_and_ends_in_several_ways():
    results = STUDY.play(part=60)
    assert 21 <= sum(result.won("heroes") for result in results) <= 39
    assert len({result.reason for result in results} & set(ENDINGS)) >= 3
    assert all(decisions(results, side) <= 300 for side in SIDES)


@pytest.mark.parametrize("side", SIDES)
def test_normal_beats_random(side):
    assert sum(STUDY.wins(side, "normal", "random", 10)) >= 9


@pytest.mark.parametrize("name", PLANS)
def test_a_one_note_plan_does_not_beat_normal(name):
    side, plan = PLANS[name]
    assert sum(STUDY.wins(side, partial(follow, plan), part=4)) <= 2


def test_hard_beats_normal():
    assert sum(sum(STUDY.wins(side, "hard", part=8)) for side in SIDES) >= 9


def test_bots_share_a_party():
    assert len(STUDY.play(part=2, heroes="hard", players=5, sheets=4)) == 2
