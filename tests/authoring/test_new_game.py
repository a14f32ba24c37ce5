import ast
import subprocess
import sys
import tomllib

import pytest

from tests.support.commands import fusefuda  # noqa: F401


@pytest.fixture
def new_game(fusefuda, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return lambda name: fusefuda("new-game", name)


@pytest.mark.parametrize(
    ("name", "game_id", "target"),
    [
        ("high-roll", "high-roll", "high_roll:HighRoll"),
        ("Ｈｉｇｈ Roll_2", "high-roll-2", "high_roll_2:HighRoll2"),
        ("games/dice", "dice", "dice:DiceGame"),
        ("none", "none", "none:NoneGame"),
    ],
)
def test_the_game_is_named_after_its_folder(new_game, tmp_path, name, game_id, target):
    assert new_game(name).exit_code == 0
    folder = tmp_path / "home" / name
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"]["fusefuda.games"] == {game_id: target}
    package, rules = target.split(":")
    assert ast.parse((folder / package / "__init__.py").read_text()).body[-1].name == rules


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "cannot name a game") for name in ("", ".", "7-up", "a.b", "花札", "x-", "x" * 41)),
        *((name, "Python already uses") for name in ("class", "random", "fusefuda", "msgspec")),
        ("Shell_Game", "installed already"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(new_game, tmp_path, name, cause):
    result = new_game(name)
    assert result.exit_code == 1
    assert cause in result.output
    assert not list((tmp_path / "home").iterdir())


def test_a_folder_in_use_is_left_alone_and_an_empty_one_will_do(new_game, tmp_path):
    notes = tmp_path / "home" / "mine" / "notes"
    notes.parent.mkdir()
    notes.write_text("an idea")
    assert "mine is in use" in new_game("mine").output
    assert "is in use" in new_game("mine/notes").output
    assert "cannot be written" in new_game("mine/notes/deeper").output
    assert [each.read_text() for each in notes.parent.iterdir()] == ["an idea"]
    notes.unlink()
    assert new_game("mine").exit_code == 0


def test_the_new_game_conforms_at_a_full_table_too(new_game):
    new_game("high-roll")
    program = """
from fusefuda.conformance import check_mode
from fusefuda.library import builtin_game
from high_roll import HighRoll
check_mode(builtin_game(HighRoll), {"players": 6}, matches=2)
"""
    subprocess.run([sys.executable, "-c", program], cwd="high-roll", check=True)


def test_a_translation_can_be_started_in_the_folder_before_the_game_is_installed(new_game):
    new_game("wrecks")
    for verb in ("start", "check"):
        command = [sys.executable, "-P", "-m", "fusefuda", "translation", verb, "wrecks.ja.toml"]
        done = subprocess.run(command, cwd="wrecks", capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
    assert '"choice.reroll"' in done.stdout
