"""A result that is taken from an earlier rehearsal is the one that a new rehearsal would give."""

from itertools import islice

import pytest

from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.dungeon_desu.telling import precedents
from fusefuda.library import builtin_games
from tests.games.dungeon_desu.rich_match import rich_steps
from tests.games.dungeon_desu.table import GAME, dungeon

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


def test_only_so_many_precedents_are_kept(monkeypatch):
    monkeypatch.setattr(precedents, "MAX_PRECEDENTS", 2)
    monkeypatch.setattr(precedents, "_results", {})
    for monster in GAME.book.costs:
        dungeon("H x W", x=monster).told()
    assert 0 < len(precedents._results) <= 2
