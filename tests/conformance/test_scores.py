"""Scores and ranks must be figures that can be stored, and that every client can show."""

from math import inf, nan

import pytest
from msgspec.structs import replace

from fusefuda.conformance import Fault, check_mode
from tests.support.example_game import SHELL, ShellGame


def check(monkeypatch, **figures):
    plain = ShellGame.outcome
    monkeypatch.setattr(
        ShellGame, "outcome", lambda game, state: (end := plain(game, state)) and replace(end, **figures)
    )
    check_mode(SHELL, "default", matches=1)


def test_a_number_for_each_seat_passes(monkeypatch):
    check(monkeypatch, scores={"p1": -2, "p2": 0.5})


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        *(("scores", {"p1": 1, "p2": bad}) for bad in (nan, inf, "3", None, True, 2**53)),
        *(("ranks", {"p1": 1, "p2": bad}) for bad in (0, 1.5, "2", True)),
        *((name, {"p1": 1}) for name in ("scores", "ranks")),
        *((name, {"p1": 1, "p2": 2, "p3": 3}) for name in ("scores", "ranks")),
    ],
)
def test_anything_else_is_a_fault_that_names_the_figures(monkeypatch, name, figures):
    with pytest.raises(Fault) as caught:
        check(monkeypatch, **{"ranks": {"p1": 1, "p2": 2}, name: figures})
    assert f"the {name} {figures} are not one" in caught.value.detail
