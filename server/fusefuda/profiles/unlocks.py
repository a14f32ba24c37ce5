"""Anonymous profiles: what has been unlocked, kept under the fingerprint of a key that the client holds."""

from collections.abc import Iterable
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.store.interface import NewerFormat, Store, StoreUnavailable

PROFILE_FORMAT: Final = 1
PROFILE_LIFETIME: Final = 5 * 365 * 24 * 3600
"""Counted from the end of the profile's last match."""
_NAMESPACE: Final = "profiles"


class _Stored(Struct):
    format: int = PROFILE_FORMAT
    unlocks: dict[str, list[str]] = {}


async def unlocks_of(store: Store, profile: str) -> dict[str, list[str]]:
    return _read(await store.get(_NAMESPACE, profile)).unlocks


async def add_unlocks(store: Store, profile: str, game: str, earned: Iterable[str]) -> None:
    """Adding the same again changes nothing."""
    for _ in range(10):
        old = await store.get(_NAMESPACE, profile)
        unlocks = _read(old).unlocks
        if merged := sorted({*unlocks.get(game, ()), *earned}):
            unlocks[game] = merged
        new = msgspec.json.encode(_Stored(unlocks=unlocks))
        if not unlocks or await store.swap(_NAMESPACE, profile, old, new, PROFILE_LIFETIME):
            return
    raise StoreUnavailable("Too many writers are racing for this profile.")


def _read(data: bytes | None) -> _Stored:
    if data is None:
        return _Stored()
    plain = msgspec.json.decode(data)
    if plain["format"] > PROFILE_FORMAT:
        raise NewerFormat
    return msgspec.convert(plain, _Stored)
