"""A quick seeded slice of `make balance`. Its samples are small, so it guards against gross changes only."""

from functools import partial

import pytest

from fusefuda.games.dungeon_desu.tools.balance import ENDINGS, MOST_DECISIONS, SIDES, Study, decisions
from fusefuda.games.dungeon_desu.tools.plans import PLANS, follow

STUDY = Study(matches=1, seed=1, jobs=1)


def test_normal_against_normal_is_close_short_and_ends_in_several_ways():
    results = STUDY.play(60)
    assert 21 <= sum(result.won("heroes") for result in results) <= 39
    assert len({result.reason for result in results} & set(ENDINGS)) >= 3
    assert all(decisions(results, side) <= MOST_DECISIONS for side in SIDES)


@pytest.mark.parametrize("side", SIDES)
def test_normal_beats_random(side):
    assert sum(STUDY.wins(10, side, "normal", "random")) >= 9


@pytest.mark.parametrize("name", PLANS)
def test_a_one_note_plan_does_not_beat_normal(name):
    side, plan = PLANS[name]
    assert sum(STUDY.wins(4, side, partial(follow, plan))) <= 2


def test_hard_beats_normal():
    assert sum(sum(STUDY.wins(8, side, "hard")) for side in SIDES) >= 9


def test_bots_share_a_party():
    assert len(STUDY.play(2, heroes="hard", players=5, sheets=4)) == 2
