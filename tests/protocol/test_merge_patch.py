import copy
import json

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from fusefuda_protocol.merge_patch import apply, diff

keys = st.sampled_from("abcd")
scalars = st.integers(0, 2) | st.booleans() | st.sampled_from(["", "x"])
values = st.recursive(
    scalars | st.lists(st.integers(0, 2), max_size=2), lambda inner: st.dictionaries(keys, inner)
)
views = st.dictionaries(keys, values)


def exactly(value):
    """Unlike ==, this tells True from 1."""
    return json.dumps(value, sort_keys=True)


@given(views, views)
def test_apply_is_the_inverse_of_diff(old, new):
    untouched = copy.deepcopy(old)
    assert exactly(apply(old, diff(old, new))) == exactly(new)
    assert old == untouched


@given(views)
def test_equal_views_have_an_empty_patch(view):
    assert diff(view, copy.deepcopy(view)) == {}


class Unit(msgspec.Struct, frozen=True, omit_defaults=True):
    hp: int
    poison: int = 0


def test_a_struct_is_diffed_as_the_map_that_it_encodes_to():
    assert diff({"a": Unit(9, 2), "b": Unit(1)}, {"a": Unit(9), "b": Unit(1)}) == {"a": {"poison": None}}


@given(st.lists(views, min_size=2, max_size=3), st.data())
def test_views_that_share_parts_get_the_same_patches_together_as_apart(parts, data):
    made_of_parts = st.dictionaries(keys, st.sampled_from(parts))
    known = {}
    for _ in range(3):
        old, new = data.draw(made_of_parts), data.draw(made_of_parts)
        assert exactly(diff(old, new, known)) == exactly(diff(old, new))
