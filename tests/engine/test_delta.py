import copy

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.msgpack import decode, encode

from fusefuda.engine.delta import apply_delta, delta_between


class Walk(Struct, frozen=True, tag=True, omit_defaults=True):
    steps: int = 0
    path: dict[str, int] | None = None


class Wait(Struct, frozen=True, tag=True, rename="camel"):
    for_whom: str | None


class Board(Struct, frozen=True):
    doing: Walk | Wait | None
    units: dict[str, Walk | Wait]
    stack: tuple[Walk, ...]


KEYS = st.sampled_from("abcd")
WALKS = st.builds(Walk, st.integers(0, 1), st.none() | st.dictionaries(KEYS, st.integers(0, 1)))
DOINGS = WALKS | st.builds(Wait, st.none() | KEYS)
BOARDS = st.builds(
    Board, st.none() | DOINGS, st.dictionaries(KEYS, DOINGS), st.lists(WALKS, max_size=1).map(tuple)
)
MAPS = st.dictionaries(
    KEYS,
    st.recursive(
        st.sampled_from([None, 0, 1, True, "", [], [[]]]),
        lambda inner: st.dictionaries(KEYS, inner),
        max_leaves=6,
    ),
)


def followed(old, new):
    plain, delta = decode(encode(old)), delta_between(old, new)
    untouched = copy.deepcopy(plain)
    result = plain if delta is None else apply_delta(plain, decode(encode(delta)))
    assert plain == untouched
    return result


@given(MAPS, MAPS)
def test_a_delta_keeps_nil_and_the_order_of_keys(old, new):
    assert encode(followed(old, new)) == encode(new)


@given(BOARDS, BOARDS)
def test_a_delta_carries_any_state_to_any_other(old, new):
    assert msgspec.convert(followed(old, new), Board) == new
    assert encode(msgspec.convert(followed(old, new), Board).units) == encode(new.units)


def test_a_delta_holds_only_what_changed():
    old = Board(None, {"a": Walk(1), "b": Wait("a")}, ())
    assert delta_between(old, copy.deepcopy(old)) is None
    assert delta_between(old, Board(None, {"b": Wait("c")}, ())) == {
        "units": {"a": [], "b": {"forWhom": ["c"]}}
    }
