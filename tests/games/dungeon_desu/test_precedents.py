"""A result that is taken from an earlier rehearsal is the one that a new rehearsal would give."""

from itertools import islice

import pytest

from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.dungeon_desu.telling import precedents
from fusefuda.library import builtin_games
from tests.games.dungeon_desu.rich_match import rich_steps
from tests.games.dungeon_desu.table import GAME, dungeon, with_levers

GAMES = builtin_games(DungeonDesu)


def forecasts(game, state):
    return [game.forecast_prompt(state, *asked) for asked in game.prompts(state).items()]


@pytest.mark.parametrize("pack", GAMES)
def test_precedents_change_no_forecast(pack, monkeypatch):
    game = GAMES[pack]
    steps = [step for seed in range(3) for _, step in islice(rich_steps(game, seed), 0, 160, 2)]
    states = [step.state for step in steps if not step.state.ending]
    remembered = [forecasts(game, state) for state in states]
    assert any(case[0] is game.book for case in precedents._results)
    monkeypatch.setattr(precedents.Precedents, "_case", lambda *_: None)
    for state, told in zip(states, remembered, strict=True):
        assert forecasts(game, state) == told


def test_an_attackers_hp_counts_where_the_target_strikes_back():
    table = dungeon("H x", x="skeleton_knight")
    assert "falls" not in table.results("attack:hero")["skeleton_knight#1"]
    table.set("hero", hp=1)
    assert table.results("attack:hero")["skeleton_knight#1"]["falls"] == ["hero"]


@pytest.mark.parametrize("poisoned_before", [False, True])
def test_a_blow_that_ends_the_turn_counts_the_poison_that_follows(poisoned_before):
    table = dungeon("H x . y", x="orc", y="goblin")
    if poisoned_before:
        table.afflict("goblin#1", "poisoned")
    else:
        table.wear("hero", "venom_edge")
    table.set("hero", moved=True)

    def harm():
        return -sum(least for least, _ in table.results("attack:hero")["orc#1"]["hp"].values())

    blow = harm()
    table.kill("warrior", "mage")
    assert harm() == blow
    table.set("priest", acted=True, steps=0)
    assert harm() == blow + GAME.book.rules.poison_damage


def test_the_end_of_the_masters_turn_counts_who_stands_by_a_hurt_hero():
    game = with_levers(breather_hp=10)
    for row, told in {"H . s": {"*": {"hp": {"hero": (10, 10)}}}, "H s": {}}.items():
        table = dungeon(row, turn="master", game=game)
        table.set("hero", hp=50)
        assert table.results("end_turn") == told


def test_a_theft_counts_what_the_party_has():
    table = dungeon("H", turn="master", hand=["toll_notice"])
    for gold in (1, 2):
        table.give(gold=1)
        assert table.results("use:toll_notice") == {"*": {"gold": (-gold, -gold)}}


def test_only_so_many_precedents_are_kept(monkeypatch):
    monkeypatch.setattr(precedents, "MAX_PRECEDENTS", 2)
    monkeypatch.setattr(precedents, "_results", {})
    for monster in GAME.book.costs:
        dungeon("H x W", x=monster).told()
    assert 0 < len(precedents._results) <= 2
