import pytest

from fusefuda.conformance import Fault, check_game
from fusefuda.library import builtin_game
from tests.table.parlour import Parlour


def test_hints_that_name_fields_pass_the_harness():
    assert check_game(builtin_game(Parlour), matches=1)["default"].fields >= set(Parlour.table_hints)


@pytest.mark.parametrize(
    ("hints", "words"),
    [
        ({"players.hnad": "hand"}, "'players.hnad', which no view held; did you mean 'players.hand'?"),
        ({"players.p1.hand": "hand"}, "which no view held"),
        ({"cups": "die"}, "the hint for 'cups' is 'die'"),
    ],
)
def test_a_hint_that_names_nothing_is_a_fault(monkeypatch, hints, words):
    monkeypatch.setattr(Parlour, "table_hints", hints)
    with pytest.raises(Fault) as caught:
        check_game(builtin_game(Parlour), matches=1)
    assert words in caught.value.detail
