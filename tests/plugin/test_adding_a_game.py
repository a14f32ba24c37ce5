"""The shell game, installed by pip as a stranger's would be, and played on the real server."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fusefuda import engine
from tests.support.example_game import FOLDER, install
from tests.support.player import Player, http, new_room
from tests.support.server import Server

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "adding-a-game.md").read_text("utf-8")
RULES = (FOLDER / "shell_game" / "__init__.py").read_text("utf-8")


def programs_in(page):
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site"))


def python(site, *words):
    env = os.environ | {"PYTHONPATH": str(site)}
    run = subprocess.run(
        [sys.executable, *words], env=env, cwd=site, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_whole_game_is_under_100_lines():
    assert len(RULES.splitlines()) < 100


def test_the_guide_names_all_that_the_engine_offers():
    methods = [name for name in vars(engine.Game) if not name.startswith("_")]
    assert [name for name in (*engine.__all__, *methods) if not re.search(rf"`{name}\b", GUIDE)] == []


async def test_the_installed_game_is_played_against_a_bot_and_its_replay_holds(site, tmp_path):
    # `env` keeps the server from the copy in the checkout, which other tests are given.
    with Server(command=["env", f"PYTHONPATH={site}", sys.executable, "-m", "fusefuda"]) as server:
        code = new_room(server.url, "shell-game", bots=1)
        watcher = await Player("Wen", "spectator").join(server.url, code)
        hider = await Player("Ann").join(server.url, code)
        outcome = await hider.play()
        await watcher.until(lambda: "outcome" in watcher.view)
        assert outcome["reason"] in ("sharp_eye", "quick_hands")
        assert b"pea" in b"".join(hider.frames)
        assert b"pea" not in b"".join(watcher.frames)
        (tmp_path / "match.json").write_text(json.dumps(http(f"{server.url}/api/rooms/{code}/replay")[1]))
        await asyncio.gather(hider.leave(), watcher.leave())
        assert "bot_fell_back" not in server.log
    remembered = ["--commitment", hider.room["commitment"], "--entropy", f"p1={hider.session.entropy}"]
    assert "The replay holds." in python(
        site, "-m", "fusefuda", "verify", tmp_path / "match.json", *remembered
    )


def test_the_guides_checks_and_the_simulation_example_run(site, tmp_path):
    assert "no fault in 5 matches" in python(
        site, "-m", "fusefuda.conformance", "shell-game", "--matches", "5", "--jobs", "1"
    )
    check = programs_in((DOCS / "conformance.md").read_text("utf-8"))[0]
    python(site, "-c", check + "test_the_game_conforms()")
    (tmp_path / "plan.py").write_text(programs_in((DOCS / "bots.md").read_text("utf-8"))[0])
    assert python(site, tmp_path / "plan.py").startswith("Rate(count=")
