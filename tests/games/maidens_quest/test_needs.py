from collections import Counter
from itertools import combinations_with_replacement

from hypothesis import given
from hypothesis import strategies as st

from fusefuda.games.maidens_quest.content.icons import BASIC
from fusefuda.games.maidens_quest.content.needs import exit_ways, read_need, shortfall

NEEDS = [
    (read_need("key 3:melee/magic"),),
    (read_need("faith faith 2:charm/cunning"),),
    exit_ways(["melee melee faith", "magic faith charm"], both=False),
    exit_ways(["melee melee faith", "magic faith charm"], both=True),
]


def is_met(ways, icons):
    return any(all(sum(icon in term.icons for icon in icons) >= term.need for term in way) for way in ways)


@given(st.sampled_from(NEEDS), st.lists(st.sampled_from(BASIC), max_size=9), st.integers(0, 3))
def test_wilds_are_counted_as_well_as_the_best_choice_of_icons_would_be(ways, icons, wild):
    by_trial = any(is_met(ways, [*icons, *chosen]) for chosen in combinations_with_replacement(BASIC, wild))
    assert (shortfall(ways, Counter(icons), wild) == 0) == by_trial
