"""Quick match and the choice of a side work, or are faulted and not offered."""

import pytest

from fusefuda.conformance import Fault, check_mode
from fusefuda.conformance.seating import check_seating
from tests.conformance.seated_games import ForFour, Sided
from tests.support.example_game import SHELL, ShellGame


def variant(base=ShellGame, **members):
    return type("Variant", (base,), members)(SHELL.pack)


def only_for_p1(self, options, sides):
    return Sided.assign_sides(self, options, {"p1": sides.get("p1")})


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (variant(quick_options={"players": 2, "round": 3}), "quick match: .*unknown field `round`"),
        (variant(quick_options={"players": 4}, options_type=ForFour), "quick match: .*seats two, not 4"),
        (variant(sides=("hider", "seeker")), "sides: .*no `assign_sides`"),
        (variant(Sided, assign_sides=lambda self, options, sides: options), "`side` gives {'p2': 'seeker'}"),
        (variant(Sided, assign_sides=only_for_p1), "for {'p2': 'hider'}, `side` gives"),
        (variant(Sided, assign_sides=lambda self, options, sides: sides["p2"]), "fails: KeyError"),
    ],
)
def test_a_way_in_that_cannot_work_is_a_fault(game, words):
    with pytest.raises(Fault, match=words):
        check_mode(game, "default", matches=1)


@pytest.mark.parametrize("game", [variant(Sided), variant(options_type=ForFour), variant(quick_options=None)])
def test_a_way_in_that_works_or_is_not_offered_is_no_fault(game):
    check_seating(game)
