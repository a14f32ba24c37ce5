# ruff: noqa: F811
import json

import pytest

from fusefuda.simulation import MatchResult, SimulationError, Spread, Tally, rate, simulate, summarize
from tests.bots.odd_games import Decided, Raises
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.example_game import SHELL


def hide_under_the_first_cup(game, sight, dice):
    return {"kind": "ready"} if sight.view["pea"] == 1 else {"kind": "slide", "cup": 1}


def test_the_results_follow_from_the_seed_on_any_number_of_cores():
    alone = simulate(SHELL, matches=30, seed=1, jobs=1)
    assert simulate(SHELL, matches=30, seed=1, jobs=2) == alone
    assert simulate(SHELL, matches=30, seed=2, jobs=1) != alone


def test_the_interval_holds_the_true_rate_of_an_even_game():
    seeker = summarize(simulate(SHELL, matches=1000, jobs=1)).wins["seeker"]
    assert seeker.low < 0.5 < seeker.high < seeker.low + 0.07


def test_the_interval_is_wilsons():
    assert [(each.low, each.high) for each in (rate(5, 10), rate(0, 10))] == [(0.2366, 0.7634), (0, 0.2775)]


def test_a_policy_plays_its_side_and_a_seat_wins_over_a_side():
    players = {"hider": hide_under_the_first_cup, "seeker": "random", "p2": "normal"}
    results = simulate(Decided(SHELL.pack), {"rounds": 3}, players, matches=10, jobs=1)
    assert all(result.won("seeker") and result.decisions["p2"] == 3 for result in results)


def test_a_failing_bot_is_counted_and_an_illegal_policy_stops_the_run():
    (result,) = simulate(Raises(SHELL.pack), matches=1)
    assert result.fallbacks == sum(result.decisions.values())
    with pytest.raises(SimulationError, match=r"Match 0 of seed 0 stopped with .*illegal_action"):
        simulate(SHELL, players={"*": lambda game, sight, dice: {"kind": "cheat"}}, matches=1)


def test_a_summary_adds_up_by_seat_side_and_part():
    sides = {"p1": "red", "p2": "red"}
    summary = summarize(
        [
            MatchResult(0, ("p1", "p2"), "won", sides, {"p1": 1, "p2": 2}, {"turns": 4, "trap.pit": 3}, 0),
            MatchResult(
                1, (), "lost", sides, {"p1": 3, "p2": 4}, {"turns": 6, "trap.pit": 0, "job.queen": 0}, 1
            ),
        ]
    )
    assert (summary.reasons, summary.wins["red"].count, summary.fallbacks) == ({"won": 1, "lost": 1}, 1, 1)
    assert (summary.turns, summary.decisions["red"]) == (Spread(4, 5, 5, 6, 6), Spread(3, 5, 5, 7, 7))
    assert summary.tallies == {"job.queen": Tally(0, 0), "trap.pit": Tally(3, 1)}


def test_the_command_prints_json_for_programs_and_tables_for_people(fusefuda):
    words = ("simulate", "shell-game", "--matches", 20, "--seed", 3, "--jobs", 1, "--option", "rounds=１")
    report = json.loads(fusefuda(*words, "--bot", "Easy", "--bot", "seeker=hard", "--json").stdout)
    assert report["matches"] == sum(report["reasons"].values()) == 20
    assert (report["options"]["rounds"], report["bots"]) == (1, {"*": "easy", "seeker": "hard"})
    assert all(
        heading in fusefuda(*words).stdout for heading in ("95% interval", "sharp_eye", "decisions, hider")
    )


def test_a_pack_of_ones_own_changes_the_figures(fusefuda, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(fusefuda("pack", "export", "shell-game").stdout.replace("cups = 4", "cups = 9"))
    report = json.loads(fusefuda("simulate", "shell-game", "--pack", file, "--jobs", 1, "--json").stdout)
    assert report["wins"]["seeker"]["high"] < 0.25
    assert "is a pack for shell-game" in fusefuda("simulate", "dungeon-desu", "--pack", file).stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["chess"], "The games are"),
        (["shell-game", "--bot", "godlike"], "The levels are"),
        (["shell-game", "--bot", "p3=easy"], "There are: p1, p2, hider, seeker"),
        (["shell-game", "--option", "round=3"], "The options of shell-game are: players, rounds"),
        (["shell-game", "--option", "rounds=0"], ">= 1"),
        (["shell-game", "--option", "rounds"], "NAME=VALUE"),
        (["shell-game", "--pack", "lost.toml"], "No such file"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(fusefuda, words, said):
    run = fusefuda("simulate", *words)
    assert run.exit_code != 0
    assert said in run.stderr
