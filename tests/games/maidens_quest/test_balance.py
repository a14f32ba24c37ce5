"""A seeded slice of the balance run, held to the full run's targets, and its guards shown to bite."""

from functools import cache

import pytest

from fusefuda.games.maidens_quest.tools import balance
from fusefuda.games.maidens_quest.tools.balance import WIN_RATES, Study, won
from fusefuda.simulation import SimulationError, simulate
from tests.games.maidens_quest.table import CLASSIC

STUDY = Study(matches=100, seed=1, jobs=1)


@cache
def normal_bot(difficulty):
    return STUDY.play(1, difficulty=difficulty)


@pytest.mark.parametrize("difficulty", WIN_RATES)
def test_the_normal_bot_wins_as_often_as_the_difficulty_promises(difficulty):
    figure = won(difficulty, normal_bot(difficulty), WIN_RATES[difficulty])
    assert not figure.missed, str(figure)


def test_extreme_is_harder_than_hard_may_be():
    figure = won("extreme", STUDY.play(0.5, difficulty="extreme"), (0.0, WIN_RATES["hard"][0]))
    assert not figure.missed, str(figure)


def test_few_games_have_a_pass_without_a_fight():
    results = [result for difficulty in WIN_RATES for result in normal_bot(difficulty)]
    figure = balance.with_an_idle_pass("idle", results, balance.PASS_WITHOUT_A_FIGHT)
    assert not figure.missed, str(figure)


def test_always_fleeing_seldom_wins_even_on_easy_and_would_fail_the_other_guards():
    results = STUDY.play(0.4, balance.ALWAYS_FLEE, difficulty="easy")
    assert not won("fleeing", results, balance.ALWAYS_FLEEING).missed
    assert won("fleeing", results, WIN_RATES["easy"]).missed
    assert balance.with_an_idle_pass("idle", results, balance.PASS_WITHOUT_A_FIGHT).missed


def test_the_normal_bot_both_fights_and_flees_at_one_level():
    """A lead of 8 points takes thousands of matches to show. No level-only rule does this."""
    answers = set()

    def noting(game, sight, dice):
        action = game.advise(sight, dice)
        if sight.prompt.key == "obstacle":
            answers.add((sight.prompt.about["level"], action["kind"]))
        return action

    STUDY.play(0.12, {"*": noting})
    assert {(level, kind) for level in (2, 3) for kind in ("fight", "flee")} <= answers


def test_a_simulation_can_fix_the_maiden_and_the_captor():
    results = simulate(CLASSIC, {"maiden": "Pim", "captor": "the_hush"}, {"*": "random"}, matches=4, jobs=1)
    assert all(result.tally["maiden.pim"] and result.tally["captor.the_hush"] for result in results)
    with pytest.raises(SimulationError, match=r"There is no maiden 'pam'\. There are: brannoch, "):
        simulate(CLASSIC, {"maiden": "pam"}, matches=1)
