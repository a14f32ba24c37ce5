"""Runs a `fusefuda` command in this process, with the example game installed."""

import pytest
from typer.testing import CliRunner

from fusefuda.command import app
from tests.support.example_game import register


@pytest.fixture
def fusefuda(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(register(tmp_path / "site"))
    return lambda *words: CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
