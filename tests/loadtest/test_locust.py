"""Short Locust runs, as a subprocess. They assert correctness only."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from loadtest.games import GAMES
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
BRISK = ["--short", "--matches", "1", "--time", "240s", "--drop-chance", "0.1", "--chat-chance", "0.2"]


def load_test(report, *flags, think="0.03"):
    command = [
        sys.executable,
        "-m",
        "loadtest.run",
        "--report",
        str(report),
        "--think",
        think,
        *BRISK,
        *flags,
    ]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("setting", [["--store", "sqlite"], ["--store", "redis", "--workers", "2"]])
def test_every_scenario_plays_both_games_to_the_end_without_a_failure(setting, tmp_path):
    flags = ["--scenario", "all", "--users", "11", "--storm-every", "1", "--bot-level", "easy"]
    run = load_test(tmp_path, *flags, *setting, "--max-lag", "0")
    assert run.returncode == 0, run.stderr
    with (tmp_path / "all_stats.csv").open() as table:
        rows = {row["Name"]: row for row in csv.DictReader(table)}
    users = ("Steady", "Rush", "Storm", "Bots", "Stage", "Audience")
    assert rows.keys() >= {f"{user} {game}" for user in users for game in GAMES}
    assert rows.keys() >= {"to ack", "to opponent's patch", "chat to spectator", "to matched"}
    assert rows.keys() >= {"resume", "resume in a storm", "view equals a fresh snapshot"}
    assert rows["Aggregated"]["Failure Count"] == "0"
    assert "to ack" in (tmp_path / "all.html").read_text()


@pytest.mark.parametrize(
    ("bug", "complaint"),
    [("drift", "the patched view has drifted"), ("loss", "an acknowledged prompt was asked again")],
)
def test_a_planted_bug_fails_the_run(bug, complaint, tmp_path):
    command = [sys.executable, "-P", str(Path(__file__).with_name("planted_server.py"))]
    with Server(command=command, env={"PLANTED": bug}) as server:
        run = load_test(tmp_path, "--host", server.url, "--users", "1", "--drop-chance", "0.5")
    assert run.returncode == 1
    assert complaint in run.stderr


def test_a_run_in_which_nobody_acted_fails(server, tmp_path):
    run = load_test(tmp_path, "--host", server.url, "--users", "1", "--time", "1s", think="600")
    assert run.returncode == 1
    assert "No action was acknowledged" in run.stderr
