"""A fault in the texts names the file and the key."""

import shutil
import sys
from types import SimpleNamespace

import pytest

from fusefuda.conformance import Fault, check_mode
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
