"""A seeded slice of the balance run. Its 120 matches a rate are held to the full run's targets."""

import pytest

from fusefuda.games.maidens_quest.tools.balance import ALWAYS_FLEEING, WIN_RATES, Study, always_flee, won

STUDY = Study(matches=120, seed=1, jobs=1)


@pytest.mark.parametrize("difficulty", WIN_RATES)
def test_the_normal_bot_wins_as_often_as_the_difficulty_promises(difficulty):
    figure = won(difficulty, STUDY.play(1, difficulty=difficulty), WIN_RATES[difficulty])
    assert not figure.missed, str(figure)


def test_extreme_is_harder_than_hard_may_be():
    figure = won("extreme", STUDY.play(1, difficulty="extreme"), (0.0, WIN_RATES["hard"][0]))
    assert not figure.missed, str(figure)


def test_always_fleeing_seldom_wins_even_on_easy():
    figure = won("fleeing", STUDY.play(1, {"*": always_flee}, difficulty="easy"), ALWAYS_FLEEING)
    assert not figure.missed, str(figure)
