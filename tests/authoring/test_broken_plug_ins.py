"""One installation with a sound plug-in, and one that is broken in each way."""

import json
import os
import subprocess
import sys

import pytest

from fusefuda.authoring.new_game import write_plug_in
from tests.support.player import Player, http, new_room
from tests.support.server import Server

# Game id: the file, what is replaced in it, by what, and the cause that must be reported.
FAULTS = {
    "bad-import": ("__init__.py", "from typing", "import not_there\nfrom typing", "not_there"),
    "bad-syntax": ("__init__.py", "from typing", "from from", '__init__.py", line 3'),
    "bad-exit": ("__init__.py", "from typing", "raise SystemExit(0)\nfrom typing", "SystemExit"),
    "bad-class": ("__init__.py", "def view(", "def views(", "view"),
    "bad-default": ("__init__.py", "le=6)] = 2", "le=6)]", "players"),
    "bad-id": ("__init__.py", 'id = "bad-id"', 'id = "other"', "with that id"),
    "bad-pack": ("pack.toml", "faces = 6", "faces = 0", "pack.toml:6: faces"),
    "bad-texts": ("texts/game.toml", '"game.name" =', '"game.name"', "game.toml"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    entries = {}
    for game_id in ("sound", *FAULTS):
        write_plug_in(site / game_id)
        package = game_id.replace("-", "_")
        (site / game_id / package).rename(site / f"{package}_game")
        entries[game_id] = f"{package}_game:{game_id.title().replace('-', '')}"
        if game_id in FAULTS:
            name, old, new, _ = FAULTS[game_id]
            file = site / f"{package}_game" / name
            file.write_text(file.read_text().replace(old, new))
    entries["dungeon-desu"] = entries["sound"]
    record = site / "many-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: many\nVersion: 1\n")
    lines = "".join(f"{game_id} = {value}\n" for game_id, value in entries.items())
    (record / "entry_points.txt").write_text(f"[fusefuda.games]\n{lines}")
    (site / "packs").mkdir()
    (site / "packs" / "more.toml").write_text('format = 1\ngame = "bad-import"\nid = "more"\n')
    return site


@pytest.fixture(scope="module")
def server(site):
    with Server("--packs", site / "packs", env={"PYTHONPATH": str(site)}) as server:
        yield server


def test_each_is_logged_with_its_cause_and_left_out(server):
    logged = [json.loads(line) for line in server.log.splitlines()]
    causes = {line["game"]: line["cause"] for line in logged if line["event"] == "game_left_out"}
    assert "sound_game:Sound has the id dungeon-desu" in causes.pop("dungeon-desu")
    assert causes.keys() == FAULTS.keys()
    for game_id, (*_, cause) in FAULTS.items():
        assert cause in causes[game_id]
    offered = {game["id"] for game in http(f"{server.url}/api/games")[1]["games"]}
    assert offered == {"dungeon-desu", "maidens-quest", "shell-game", "sound"}


async def test_the_sound_one_is_played_against_a_bot(server):
    player = await Player("Ann").join(server.url, new_room(server.url, "sound", bots=1, bot_level="hard"))
    assert (await player.play())["reason"] == "highest"
    await player.leave()
    assert "bot_fell_back" not in server.log


def test_serve_has_none_of_the_routes_of_dev(server):
    code = new_room(server.url, "sound", bots=2)
    for path in ("/dev", "/dev/status", "/dev/page.js", "/dev/rooms", f"/dev/rooms/{code}"):
        assert http(server.url + path)[0] == 404


def failing(site, *words):
    env = os.environ | {"PYTHONPATH": str(site), "XDG_DATA_HOME": str(site), "XDG_CONFIG_HOME": str(site)}
    run = subprocess.run(
        [sys.executable, "-m", *words], env=env, input="", capture_output=True, text=True, check=False
    )
    assert run.returncode > 0
    return run


def test_the_harness_reports_a_broken_game_and_checks_the_others(site):
    run = failing(site, "fusefuda.conformance", "bad-exit", "sound", "--matches", "1", "--jobs", "1")
    assert "The game bad-exit cannot be loaded" in run.stderr
    assert "sound, default: no fault" in run.stdout


def test_play_says_why_its_own_server_left_the_game_out(site):
    assert "not_there" in failing(site, "fusefuda", "play", "--game", "bad-import", "--plain").stderr
