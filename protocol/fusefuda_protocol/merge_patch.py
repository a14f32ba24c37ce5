"""RFC 7396 merge patches between maps that hold no nil."""

from typing import Any

from msgspec import Struct, to_builtins


def diff(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """The patch that turns `old` into `new`; empty if they are equal.

    Shared parts are passed over by identity. A Struct stands for the map that it encodes to.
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
            if change := diff(was, now):
                patch[key] = change
        elif type(now) is not type(was) or now != was:
            if isinstance(now, Struct) or isinstance(was, Struct):
                patch.update(diff({key: to_builtins(was)}, {key: to_builtins(now)}))
            else:
                patch[key] = now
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
