"""Takes states and events apart, so that two of them can be compared place by place."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from msgspec import to_builtins

Place = tuple[str | int, ...]
Change = tuple[Place, str, bool]
"""A place, a value, and whether the value came there or went."""

ORDER: Final = ("",)
"""Stands among the facts for the order of the events."""


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, (*place, key))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from leaves(item, (*place, index))
    else:
        yield place, repr(value)


def contents(value: Any) -> Counter[str]:
    return Counter(leaf for _, leaf in leaves(value))


def changes(one: Any, other: Any, place: Place = ()) -> set[Change]:
    """A hand may be kept sorted, so what enters or leaves a list is not tied to a position in it."""
    if one == other:
        return set()
    if isinstance(one, dict) and isinstance(other, dict):
        return {each for key in one | other for each in changes(one.get(key), other.get(key), (*place, key))}
    if isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other):
        nested = any(isinstance(item, list | tuple) for item in one)
        if nested or Counter(map(repr, one)) == Counter(map(repr, other)):
            pairs = enumerate(zip(one, other, strict=True))
            return {each for index, pair in pairs for each in changes(pair[0], pair[1], (*place, index))}
    these, those = contents(one), contents(other)
    return {(place, leaf, False) for leaf in these - those} | {(place, leaf, True) for leaf in those - these}


def part_at(value: Any, place: Place) -> Any:
    try:
        for key in place:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def differing(one: Any, other: Any, place: Place = ()) -> Iterator[Place]:
    """The smallest parts that differ and that both have."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from differing(one[key], other[key], (*place, key))
    elif isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differing(pair[0], pair[1], (*place, index))
    else:
        yield place


def with_parts_of(value: Any, other: Any, places: set[Place], place: Place = ()) -> Any:
    if place in places:
        return part_at(other, place)
    if isinstance(value, dict):
        return {key: with_parts_of(item, other, places, (*place, key)) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return tuple(with_parts_of(item, other, places, (*place, index)) for index, item in enumerate(value))
    return value


def facts_in(events: Sequence[Mapping[str, Any]]) -> dict[Place, Any]:
    """Each field by its event's kind and number, each event's presence, and last of all their order."""
    facts: dict[Place, Any] = {}
    seen: Counter[str] = Counter()
    for event in events:
        seen[event["kind"]] += 1
        place = event["kind"], seen[event["kind"]]
        facts[place] = True
        facts.update(fields_in(to_builtins(event), place))
    return facts | {ORDER: [event["kind"] for event in events]}


def fields_in(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from fields_in(item, (*place, key))
        yield (*place, "(keys)"), list(value)
    else:
        yield place, value


def dotted(place: Place) -> str:
    return ".".join(map(str, place))
