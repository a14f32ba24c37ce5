"""The change from one state to the next, as the journal stores it.

A delta is `[value]` (replace), `[]` (remove) or a map of deltas. Unlike a merge patch it can hold nil
and it keeps the order of keys, so a loaded state plays on exactly as the live one would.
"""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

Delta = dict[str, Any] | list[Any]

_ABSENT: Any = object()


def delta_between(old: Any, new: Any) -> Delta | None:
    """None if nothing changed. Parts that the two share are passed over, so it costs what changed."""
    kind = type(new)
    if type(old) is not kind:
        return [new]
    if kind is int or kind is str:
        return None if old == new else [new]
    if kind is dict:
        return _between_maps(old, new)
    if fields := _named_fields(kind):  # type: ignore[arg-type]  # mypy takes a class for unhashable
        changes = {}
        # All three are of one length, and a keyword would triple the cost of the call.
        for field, was, now in zip(fields, astuple(old), astuple(new)):  # noqa: B905
            if was is not now and (change := delta_between(was, now)) is not None:
                changes[field] = change
        return changes or None
    return None if old == new else [new]


@cache
def _named_fields(kind: type) -> tuple[str, ...]:
    if issubclass(kind, Struct) and not kind.__struct_config__.array_like:
        return kind.__struct_encode_fields__
    return ()


def _between_maps(old: dict[str, Any], new: dict[str, Any]) -> Delta | None:
    changes: dict[str, Any] = {}
    if [*old] != [*new]:
        kept = [key for key in old if key in new]
        if kept != list(new)[: len(kept)]:
            return [new]
        changes = {key: [] for key in old if key not in new}
        old = dict.fromkeys(new, _ABSENT) | old
    for key, now in new.items():
        if old[key] is not now and (change := delta_between(old[key], now)) is not None:
            changes[key] = change
    return changes or None


def apply_delta(plain: Any, delta: Delta) -> Any:
    """Apply a decoded delta to a state in plain maps and lists. The argument is left as it was."""
    if isinstance(delta, list):
        return delta[0]
    changed = dict(plain or {})
    for key, change in delta.items():
        if change == []:
            changed.pop(key, None)
        else:
            changed[key] = apply_delta(changed.get(key), change)
    return changed
