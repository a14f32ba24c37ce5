"""A fault in the texts names the file and the key."""

import importlib
import shutil
import sys
from types import SimpleNamespace

import pytest

from fusefuda.conformance import Fault, check_mode
from fusefuda.library import builtin_game
from tests.support.example_game import FOLDER, SHELL


@pytest.mark.parametrize("line", ["", '"game.name" = { en = 3 }', '"game.name" = { english = "X" }'])
def test_a_missing_or_faulty_text_is_named_with_its_file(tmp_path, monkeypatch, line):
    home = shutil.copytree(FOLDER / "shell_game", tmp_path / "copied")
    file = home / "texts" / "game.toml"
    others = [each for each in file.read_text("utf-8").splitlines() if '"game.name"' not in each]
    file.write_text("\n".join([line, *others]), "utf-8")
    monkeypatch.setitem(sys.modules, "copied", SimpleNamespace(__file__=home / "__init__.py"))
    game = type("Copied", (type(SHELL),), {"__module__": "copied"})(SHELL.pack)
    with pytest.raises(Fault) as caught:
        check_mode(game, "default", matches=1)
    assert caught.value.check == "texts"
    assert str(file) in caught.value.detail
    assert "game.name" in caught.value.detail


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """The shell game, with one passage of its texts replaced, and perhaps one of its rules."""

    def load(text, rules=("", ""), board=""):
        home = shutil.copytree(FOLDER / "shell_game", tmp_path / "edited_game")
        for file, (old, new) in ((home / "texts" / "game.toml", text), (home / "__init__.py", rules)):
            before = file.read_text("utf-8")
            assert old in before
            file.write_text(before.replace(old, new, 1), "utf-8")
        with (home / "board" / "board.js").open("a") as script:
            script.write(board)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        return builtin_game(importlib.import_module("edited_game").ShellGame)

    yield load
    sys.modules.pop("edited_game", None)


HIDDEN = 'public("hidden", seat=seat)'
NOTED = "has hidden the pea.", "has hidden the pea.{note}"


@pytest.mark.parametrize(
    ("key", "text", "told"),
    [
        ("event.empty", ("lifts cup {cup}", "lifts cup {cpu}"), "did you mean {cup}?"),
        ("event.empty", ("開けた{cup}", "開けた{cups}"), "{cups}"),
        ("event.hidden", ("has hidden the pea", "has hidden the pea under {cup}"), "it has seat"),
        ("prompt.seek", ("Where is the pea?", "Is it under {pea}?"), "{pea}"),
        ("choice.lift", ("Lift a cup", "Lift cup {cup}"), "{cup}"),
        ("pick.cup", ("Which cup?", "Which of {how_many}?"), "{how_many}"),
    ],
)
def test_a_placeholder_that_nothing_fills_is_named_with_its_file_and_key(edited, tmp_path, key, text, told):
    with pytest.raises(Fault) as caught:
        check_mode(edited(text), "default", matches=1)
    assert caught.value.check == "texts"
    assert caught.value.detail.startswith(f"{tmp_path}/edited_game/texts/game.toml: {key} has ")
    assert told in caught.value.detail


@pytest.mark.parametrize(
    "rarely",
    [
        'public("hidden", seat=seat, note="!") if state.rounds == 99 else public("hidden", seat=seat)',
        'public("hidden", seat=seat, **({"note": "!"} if state.rounds == 99 else {}))',
        '(lambda kind: public(kind, note="!"))("hidden") if state.rounds == 99 else ' + HIDDEN,
        'engine.Event({**public("hidden").data, "note": "!"}) if state.rounds == 99 else ' + HIDDEN,
    ],
)
def test_a_fact_that_is_too_rare_for_the_run_is_no_fault(edited, rarely):
    check_mode(edited(NOTED, (HIDDEN, rarely)), "default", matches=1)


def test_a_fact_that_the_games_own_board_gives_is_no_fault(edited):
    check_mode(edited(NOTED, board='texts.say("event.hidden", { note: "!" });'), "default", matches=1)
