"""Which keys open a profile: making one known, joining two profiles, and replacing every key by a new one."""

from typing import Final

from msgspec.structs import replace

from fusefuda.engine import Refusal
from fusefuda.profiles import records
from fusefuda.profiles.records import Found, Record
from fusefuda.profiles.unlocks import united
from fusefuda.profiles.visits import trimmed
from fusefuda.store.interface import Store

MAX_KEYS: Final = 100
_MAX_JOINED: Final = 300


async def opened(store: Store, key: str) -> Found:
    """The profile that a key's fingerprint opens. Raises Refusal if the key was replaced."""
    return _unless_replaced(await records.find(store, key))


async def keep(store: Store, key: str) -> None:
    await records.change(store, key, lambda found: _unless_replaced(found).record)


async def join(store: Store, one: str, other: str) -> None:
    """Make two keys open one profile.

    One profile is copied into the other, and gives way only if it has not changed since. So a crash or
    another writer in between loses nothing, and the join can be made again.
    """
    for _ in range(records.MAX_RACES):
        # The greater id always gives way, so that joins made at once cannot form a circle.
        stays, goes = sorted([await opened(store, one), await opened(store, other)], key=lambda each: each.id)
        if stays.id == goes.id:
            return
        copied = await records.write(
            store, stays, _merged(stays, goes, await _keys_of_both(store, stays, goes))
        )
        if copied and await records.write(store, goes, records.leading_to(stays.id)):
            return
    raise records.racing()


async def replace_keys(store: Store, key: str, new: str) -> None:
    """Make `new` the profile's only key. Asking again for the same changes nothing."""
    own, fresh = await records.find(store, key), await records.find(store, new)
    if own.replaced and fresh.id == own.id and fresh.known:
        return
    _unless_replaced(own)
    if fresh.stored is None and new != key:
        # The new key leads to the profile first, and opens it by the write that shuts the others out.
        await keep(store, key)
        await records.write(store, fresh, records.leading_to(own.id))
    leads_here = await records.profile_of(store, new) == await records.profile_of(store, key)

    def edit(found: Found) -> Record | None:
        if found.keys == (new,) and new != key:
            return None
        former = (*found.record.former, *_unless_replaced(found).keys)
        if not leads_here or new in former:
            raise Refusal("not_allowed", "The new key has been used before.", {"variant": "used_key"})
        return replace(found.record, keys=(new,), former=former[-MAX_KEYS:])

    await records.change(store, key, edit)


async def _keys_of_both(store: Store, one: Found, other: Found) -> tuple[str, ...]:
    """A join that was cut short has left a copy of a profile's keys, which it may have replaced since."""
    keys = [
        key
        for listing, owner in ((one, other), (other, one))
        for key in listing.keys
        if key in owner.keys or not await records.leads_to(store, key, owner)
    ]
    return tuple(dict.fromkeys(keys))


def _merged(stays: Found, goes: Found, keys: tuple[str, ...]) -> Record:
    one, other = stays.record, goes.record
    depth = max(one.depth, other.depth + 1)
    joined = tuple(dict.fromkeys((*one.joined, goes.id, *other.joined)))
    if len(keys) > MAX_KEYS or len(joined) > _MAX_JOINED or depth > records.MAX_DEPTH:
        raise Refusal("not_allowed", "The profile can take in no more keys.", {"variant": "too_many_keys"})
    visits = sorted([*one.rooms.items(), *other.rooms.items()], key=lambda each: each[1].at)
    return replace(
        one,
        unlocks=united(one.unlocks, other.unlocks),
        rooms=trimmed(dict(visits)),
        keys=keys,
        former=tuple(dict.fromkeys((*one.former, *other.former)))[-MAX_KEYS:],
        depth=depth,
        joined=joined,
        member=one.member or other.member,
    )


def _unless_replaced(found: Found) -> Found:
    if found.replaced:
        raise Refusal("key_replaced", "That key was replaced, and opens nothing now.")
    return found
