import json

import msgspec
import pytest
import typer
from typer.testing import CliRunner

from fusefuda import library
from fusefuda.command.simulate import simulate as command
from fusefuda.engine import Outcome
from fusefuda.simulation import simulate, summarize
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from tests.bots.odd_games import Raises
from tests.support.example_game import SHELL
from tests.support.imagining_games import KUHN


def test_winners_rank_first_and_equal_scores_share_a_rank():
    outcome = Outcome(("p2",), "end", scores={"p1": 5, "p2": 0, "p3": 5, "p4": 1.5})
    assert outcome.ranks == {"p1": 2, "p2": 1, "p3": 2, "p4": 4}
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(outcome), type=Outcome) == outcome


def test_an_outcome_without_scores_is_written_as_before():
    assert msgspec.json.encode(Outcome(("p1",), "end")) == b'{"winners":["p1"],"reason":"end"}'


def test_a_summary_has_each_seats_mean_score_and_rank():
    results = simulate(KUHN, {}, {"*": "random"}, matches=20, jobs=1)
    summary = summarize(results)
    assert summary.scores["p1"] == sum(each.scores["p1"] for each in results) / 20 == -summary.scores["p2"]
    assert sum(summary.ranks.values()) == pytest.approx(3)


def test_simulate_shows_the_first_traceback_once_and_keeps_its_json_clean(monkeypatch):
    monkeypatch.setattr(library, "game_named", lambda name: Raises)
    monkeypatch.setattr(library, "builtin_game", lambda rules: Raises(SHELL.pack))
    monkeypatch.setattr(library, "builtin_games", lambda rules: {"classic": Raises(SHELL.pack)})
    app = typer.Typer()
    app.command()(command)
    run = CliRunner().invoke(app, ["shell-game", "--matches", "3", "--jobs", "1", "--json"])
    assert run.stderr.count("Traceback") == 1 and "odd_games.py" in run.stderr and "in advise" in run.stderr
    assert json.loads(run.stdout)["fallbacks"] > 1


@pytest.mark.parametrize(
    ("figures", "lines"),
    [
        (
            {"scores": {"p1": -2, "p2": 0.5}, "ranks": {"p1": 2, "p2": 1}},
            ["No. 1: p2 (score 0.5)", "No. 2: p1 (score -2)"],
        ),
        ({"ranks": {"p1": 1}}, ["No. 1: p1"]),
        ({"ranks": "first"}, []),
        ({}, []),
    ],
)
def test_the_terminal_lists_the_standings(figures, lines):
    view = {"outcome": {"winners": ["p2"], "reason": "end", **figures}}
    assert Scene(view, "p1", {}, Words("en")).standings() == lines
