"""Strategies that damage a sound file a little, which reaches further into a reader than noise does."""

import copy

from hypothesis import strategies as st

_NUMBERS = st.sampled_from([-1, 0, 1, 2, 3, 7, 99, 1000, 2**53 - 1, 2**53, -(2**63), 0.5, float("inf"), True])
_WORDS = st.sampled_from(
    ["", " ", "p1", "p9", "__proto__", "a1", "x24", "Ａ１", "{0}", "a.b", "a#1", "\x00"]
) | st.text(max_size=8)
_JUNK = st.recursive(
    _NUMBERS | _WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_WORDS, inner, max_size=2),
    max_leaves=3,
)
_SYNTAX = st.sampled_from(
    [*(bytes([byte]) for byte in b"\"'[]{}=,.:#\\\n\r\x00\xff"), b"\\ud800", b"null", b"1e999", "＝".encode()]
)


def _places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from _places(item, (*path, key))


def damaged_values(sound):
    """`sound` with one or two of its parts replaced, removed, renamed or repeated."""
    places = list(_places(sound))
    # Sampling by shape first gives a lone setting the same chance as a field that every card has.
    shapes = {}
    for path, value in places:
        shapes.setdefault((path[0], len(path), path[-1] if isinstance(path[-1], str) else 0), []).append(
            (path, value)
        )
    some_place = st.sampled_from(list(shapes.values())).flatmap(st.sampled_from)
    own_words = st.sampled_from(
        sorted({value for _, value in places if isinstance(value, str) and value.isascii()})
    )

    @st.composite
    def damaged(draw):
        whole = sound
        for path, value in sorted(
            draw(st.lists(some_place, min_size=1, max_size=2)), key=lambda each: -len(each[0])
        ):
            whole = part = copy.copy(whole)
            for key in path[:-1]:
                part[key] = copy.copy(part[key])
                part = part[key]
            key, how = path[-1], draw(st.sampled_from(["alike", "alike", "junk", "remove", "move"]))
            if key not in (part if isinstance(part, dict) else range(len(part))):
                continue
            if how == "alike":
                part[key] = draw(
                    {int: _NUMBERS, str: own_words | _WORDS}.get(type(value), st.just(type(value)()))
                )
            elif how == "junk":
                part[key] = draw(_JUNK)
            elif how == "remove":
                del part[key]
            elif isinstance(part, dict):
                part[draw(own_words | _WORDS)] = part.pop(key)
            else:
                part.insert(0, value)
        return whole

    return damaged()


@st.composite
def damaged_bytes(draw, sound):
    start = draw(st.integers(0, len(sound)))
    cut = draw(st.sampled_from([0, 1, 2, 40, len(sound)]))
    return sound[:start] + draw(_SYNTAX | st.binary(max_size=4)) + sound[start + cut :]
