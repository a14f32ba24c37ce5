"""An installed Fusefuda serves the web client and plays a match, far from this checkout."""

import asyncio
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.cli.piped import Piped
from tests.support.player import http, new_room
from tests.support.server import Server

CHECKOUT = Path(__file__).parents[2]


def run(*command):
    ran = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd="/")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def wheel_by_way_of_the_sdist(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def installed(source, home):
    """A new environment with `source` in it. It borrows our libraries, but not the link to the checkout."""
    venv.create(home)
    site = next(home.glob("lib/python*/site-packages"))
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin" / "python"
    run(python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", source)
    assert run(python, "-c", "import fusefuda; print(fusefuda.__file__)").startswith(str(site))
    return [home / "bin" / "fusefuda"]


@pytest.mark.parametrize(
    "source", [wheel_by_way_of_the_sdist, lambda _: f"git+{CHECKOUT.as_uri()}"], ids=["a wheel", "a git URL"]
)
async def test_an_installation_serves_the_web_client_and_plays_a_match(tmp_path, source):
    command = await asyncio.to_thread(lambda: installed(source(tmp_path / "dist"), tmp_path / "home"))
    with Server(command=command) as server:
        code = new_room(server.url, "dungeon-desu", {"sheets": 4, "turn_limit": 2}, bots=1)
        status, page = http(f"{server.url}/r/{code}")
        files = re.findall(r'(?:src|href)="(static/[^"]+)"', page)
        assert (status, '<base href="../"' in page) == (200, True)
        assert any(".js" in name for name in files)
        boards = [game["board"] for game in http(f"{server.url}/api/games")[1]["games"]]
        files += [board[part] for board in boards for part in ("script", "style", "cover")]
        assert {http(f"{server.url}/{name}")[0] for name in files} == {200}
        async with Piped(
            tmp_path, f"{server.url}/r/{code}", "--name", "Tess", "--plain", command=command
        ) as tess:
            assert await tess.play(seed=1) == 0
        assert "Match over" in tess.output
