"""The manual's own example of a terminal board, installed as a plug-in: whole, and broken in many ways."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from fusefuda_cli import plug_ins
from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.words import Words
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import Hands, playing
from tests.replays.recording import recorded
from tests.support.example_game import FOLDER, SHELL

MANUAL = (Path(__file__).parents[2] / "docs" / "terminal.md").read_text("utf-8")
NOTICE = "The board of the plug-in shell-game has failed"


def raising(method):
    return f"\n    def {method}(self, *_):\n        raise RuntimeError('no cups')\n"


def child_raising(method):
    return f"""
    def compose(self, whole=compose):
        yield Cup("cup", id="cup")
        yield from whole(self)

class Cup(Static):{raising(method)}"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives the folder for the import path. The arguments are appended to the two modules."""

    def installed(board="", stage=""):
        folder = tmp_path / "site"
        record = folder / "cups-1.dist-info"
        record.mkdir(parents=True)
        (record / "METADATA").write_text("Metadata-Version: 2.1\nName: cups\nVersion: 1\n")
        groups = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1])["project"]["entry-points"]
        (record / "entry_points.txt").write_text(
            "".join(f"[{group}]\nshell-game = {names['shell-game']}\n" for group, names in groups.items())
        )
        for name, more in (("cups_board.py", board), ("cups_stage.py", stage)):
            (folder / name).write_text(re.search(f"# {name}\n(.*?)```", MANUAL, re.S)[1] + more)
        monkeypatch.syspath_prepend(folder)
        plug_ins._load.cache_clear()
        return folder

    yield installed
    plug_ins._load.cache_clear()
    for name in ("cups_board", "cups_stage"):
        sys.modules.pop(name, None)


async def line_mode(server, folder):
    flags = ("--game", "shell", "--bots", 1, "-o", "rounds=1", "--server", server.url)
    async with Piped(folder.parent, *flags, PYTHONPATH=str(folder)) as client:
        assert await client.play() == 0
    assert "Match over" in client.output
    return client.output


async def test_the_line_mode_prints_a_plug_ins_board_and_never_loads_its_stage(server, install):
    output = await line_mode(server, install(stage="\nraise SystemExit(3)"))
    assert "Cups, round 1" in output
    assert NOTICE not in output


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("\nimport absent", "No module named 'absent'"), (raising("lines"), "RuntimeError: no cups")],
    ids=["import", "lines"],
)
async def test_the_line_mode_goes_on_without_a_broken_board(server, install, fault, cause):
    assert re.search(f"{NOTICE}.*{cause}", await line_mode(server, install(board=fault)))


def test_the_line_mode_does_not_import_textual():
    program = """
import sys, importlib.metadata as found, fusefuda_cli.launch
boards = [entry.load() for entry in found.entry_points(group="fusefuda.terminal_boards")]
sys.exit(not boards or "textual" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def in_the_app(server, folder):
    return playing(server, folder, game="shell", bots=1, options=["rounds=1"])


async def test_the_app_shows_a_plug_ins_stage(server, install):
    async with in_the_app(server, install()) as hands:
        await hands.see("U U U  round 1")
        await hands.play()
        assert "U U U" in screen_text(hands.app)
        await hands.see("View the replay")
        assert "Review" not in screen_text(hands.app), "the game has no bots to judge with"


async def test_the_line_mode_offers_no_review_of_a_game_without_bots(server, tmp_path):
    flags = ("--game", "shell", "--bots", 1, "--server", server.url, "--plain", "--stay")
    async with Piped(tmp_path, *flags) as client:
        await client.question()
        client.type("/resign")
        await client.choose("Resign")
        await client.expect("You may /rematch, /replay")


FAULTS = {
    "no stage": {"stage": "\nCupsStage = 3"},
    "syntax": {"stage": "\n)"},
    "exit": {"stage": "\nraise SystemExit"},
    "styles": {"stage": "\n    DEFAULT_CSS = 'CupsStage { height: tall; }'"},
    **{name: {"stage": raising(name)} for name in ("__init__", "compose", "on_mount", "draw", "keys")},
    **{f"a child's {name}": {"stage": child_raising(name)} for name in ("render", "compose")},
    **{f"the board's {name}": {"board": raising(name)} for name in ("__init__", "log_lines", "pages")},
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_the_app_goes_on_without_a_broken_stage(server, install, board_errors, fault):
    async with in_the_app(server, install(**FAULTS[fault])) as hands:
        await hands.see(NOTICE)
        assert await hands.play()
    board_errors.clear()


@pytest.mark.parametrize("by", ["key", "click"])
async def test_a_stage_may_fail_at_a_key_or_a_click(server, install, board_errors, by):
    key = """
    def page_keys(self):
        from fusefuda_cli.app.stages import key
        return [key("z", "lift", lambda: 1 / 0)]
"""
    async with in_the_app(server, install(stage=key + child_raising("on_click"))) as hands:
        await hands.see("U U U")
        await (hands.press("z") if by == "key" else hands.click("#cup"))
        await hands.see(NOTICE)
        assert await hands.play()
    board_errors.clear()


@pytest.mark.parametrize("fault", ["syntax", "compose", "draw", "a child's render", "the board's log_lines"])
async def test_a_replay_goes_on_without_a_broken_stage(install, board_errors, fault):
    install(**FAULTS[fault])
    cursor = ReplayCursor(Recording(recorded(SHELL, {"rounds": 1}), "match.json", Words()))
    app = StyledApp()
    async with app.run_test(size=(80, 24)) as pilot:
        hands = Hands(pilot)
        await app.push_screen(ReplayScreen(cursor, Dialogs(app, Words())))
        await hands.see(NOTICE)
        await hands.press("end")
        await hands.see("Match over")
    board_errors.clear()


async def test_a_replay_file_gets_its_cards_from_the_installed_game(tmp_path, install):
    folder = install(board="\n    def lines(self):\n        return [f'Cups: {self.scene.cards[\"cups\"]}']")
    (folder / "cups_game.py").write_text(
        "from shell_game import ShellGame\n"
        "class Cups(ShellGame):\n    def resolve_cards(self):\n        return {'cups': 'resolved'}"
    )
    (tmp_path / "match.json").write_bytes(recorded(SHELL, {"rounds": 1}))

    async def viewed():
        async with Piped(tmp_path, "--replay", "match.json", PYTHONPATH=f"{folder}:{FOLDER}") as viewer:
            assert await viewer.play() == 0
        return viewer.output

    assert NOTICE in await viewed(), "the game is not installed yet"
    with (folder / "cups-1.dist-info" / "entry_points.txt").open("a") as points:
        points.write("[fusefuda.games]\nshell-game = cups_game:Cups\n")
    assert "Cups: resolved" in await viewed()
