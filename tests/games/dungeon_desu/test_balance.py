"""A seeded slice of `make balance`. Its samples are small, so each bound lies well short of its target."""

from functools import partial
from math import comb

import pytest

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.tools.balance import ENDINGS, MOST_DECISIONS, decisions
from fusefuda.games.dungeon_desu.tools.open_cores import OpenCores, make_for_the_cores
from fusefuda.games.dungeon_desu.tools.plans import PLANS, follow
from fusefuda.games.dungeon_desu.tools.study import SIDES, Study, share
from fusefuda.library import builtin_game

GAME = builtin_game(DungeonDesu)
DUELS, HARD_WINS = 40, 26


@pytest.fixture(scope="module")
def normal():
    return Study(GAME, 30).play()


def matches_with(results, *parts):
    return sum(any(result.tally.get(part) for part in parts) for result in results)


def total(results, prefix):
    return sum(count for result in results for part, count in result.tally.items() if part.startswith(prefix))


def test_normal_against_normal_is_close_short_and_ends_in_several_ways(normal):
    assert 9 <= sum(result.won("heroes") for result in normal) <= 21
    assert len({result.reason for result in normal} & set(ENDINGS)) >= 3
    assert all(decisions(normal, side) <= 1.2 * MOST_DECISIONS[side] for side in SIDES)


def test_advanced_jobs_and_secret_swaps_are_common(normal):
    assert (
        matches_with(normal, *(f"job.{kind}" for kind, job in GAME.book.jobs.items() if job.advanced)) >= 10
    )
    assert matches_with(normal, "master.swaps") >= 5


def test_most_trap_chips_spring_a_card_and_most_purchases_are_not_potions(normal):
    assert total(normal, "trap.") >= 0.55 * total(normal, "chip.trap") > 0
    assert 0 < total(normal, "bought.potion") <= 0.45 * total(normal, "party.purchases")


def test_heroes_who_are_shown_the_cores_turn_up_few_other_chips(normal):
    shown = Study(OpenCores(GAME.pack), 4).play(heroes=make_for_the_cores)
    assert total(shown, "chip.trap") / len(shown) < total(normal, "chip.trap") / len(normal) / 2
    assert total(shown, "chip.core") >= 2 * len(shown)


def test_hard_beats_normal():
    assert sum(sum(Study(GAME, DUELS // 2, side).wins(side, "hard")) for side in SIDES) >= HARD_WINS


def test_a_bot_no_better_than_normal_would_seldom_pass_for_hard():
    assert sum(comb(DUELS, wins) for wins in range(HARD_WINS, DUELS + 1)) / 2**DUELS < 0.05


@pytest.mark.parametrize("side", SIDES)
def test_normal_beats_random(side):
    assert all(Study(GAME, 3).wins(side, "normal", "random"))


def test_the_scripted_plans_lose_more_often_than_not():
    wins = [won for side, plan in PLANS.values() for won in Study(GAME, 2).wins(side, partial(follow, plan))]
    assert sum(wins) < len(wins) / 2


def test_bots_share_a_party():
    (result,) = Study(GAME, 1).play(heroes="hard", players=5, sheets=4)
    assert len(result.decisions) == 5
    assert all(result.decisions.values())


def test_a_row_says_when_its_target_is_missed():
    assert str(share("wins", [True] * 3 + [False] * 7, most=0.3)).endswith("| 10 | 30% or less |")
    assert str(share("wins", [True] * 4 + [False] * 6, most=0.3)).endswith("30% or less **missed** |")
    assert share("wins", [], least=0.1).missed
