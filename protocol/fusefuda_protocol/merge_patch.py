"""RFC 7396 merge patches between maps that hold no nil."""

from typing import Any

from msgspec import Struct, msgpack, to_builtins

_encode = msgpack.Encoder().encode

Known = dict[int, tuple[Any, Any, dict[str, Any]]]
"""Patches worked out already, by the new part's id. Holding both parts keeps their ids in use."""


def diff(old: dict[str, Any], new: dict[str, Any], known: Known | None = None) -> dict[str, Any]:
    """The patch that turns `old` into `new`; empty if they are equal.

    Shared parts are passed over by identity. A Struct stands for the map that it encodes to. Calls
    that share `known` diff a part that their views have in common only once.
    """
    patch: dict[str, Any] = {}
    added = 0
    for key, now in new.items():
        was = old.get(key)
        if was is now:
            continue
        if was is None:
            added += 1
            patch[key] = now
        elif type(now) is dict and type(was) is dict:
            if known and (earlier := known.get(id(now))) and earlier[0] is was:
                change = earlier[2]
            elif now == was and _encode(now) == _encode(was):  # Python holds True == 1; the wire does not.
                continue
            else:
                change = diff(was, now, known)
                if known is not None:
                    known[id(now)] = (was, now, change)
            if change:
                patch[key] = change
        elif type(now) is not type(was) or now != was:
            if not (isinstance(now, Struct) or isinstance(was, Struct)):
                patch[key] = now
                continue
            was, now = to_builtins(was), to_builtins(now)
            if type(now) is not dict or type(was) is not dict:
                patch.update(diff({key: was}, {key: now}))
            elif change := diff(was, now):
                patch[key] = change
    if len(old) + added != len(new):
        for key in old:
            if key not in new:
                patch[key] = None
    return patch


def apply(target: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """The patched map. `target` is left as it was, and shares its untouched parts with the result."""
    patched = dict(target)
    for key, change in patch.items():
        if change is None:
            patched.pop(key, None)
        elif type(change) is dict:
            was = patched.get(key)
            patched[key] = apply(was if type(was) is dict else {}, change)
        else:
            patched[key] = change
    return patched
