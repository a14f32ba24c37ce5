"""Anonymous profiles: what has been unlocked, kept under the fingerprint of a key that the client holds."""

from collections.abc import Iterable
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.rooms.live import LiveRoom
from fusefuda.rooms.node import DAY
from fusefuda.rooms.records import NewerFormat
from fusefuda.store.interface import Store, StoreUnavailable

PROFILE_FORMAT: Final = 1
PROFILE_LIFETIME: Final = 5 * 365 * DAY
"""Counted from the end of the profile's last match."""
_SHELF: Final = "profiles"


class _Stored(Struct):
    format: int = PROFILE_FORMAT
    unlocks: dict[str, list[str]] = {}


async def unlocks_of(store: Store, profile: str) -> dict[str, list[str]]:
    return _read(await store.get(_SHELF, profile)).unlocks


async def record_unlocks(store: Store, live: LiveRoom) -> None:
    """Add what a finished match unlocked. Doing so again changes nothing."""
    for seat, member in live.room.members.items():
        if member.profile:
            await _add(
                store, member.profile, live.room.game, list(live.game.unlocked(live.match.state, seat))
            )


async def _add(store: Store, profile: str, game: str, earned: Iterable[str]) -> None:
    for _ in range(10):
        old = await store.get(_SHELF, profile)
        unlocks = _read(old).unlocks
        if merged := sorted({*unlocks.get(game, ()), *earned}):
            unlocks[game] = merged
        new = msgspec.json.encode(_Stored(unlocks=unlocks))
        if not unlocks or await store.swap(_SHELF, profile, old, new, PROFILE_LIFETIME):
            return
    raise StoreUnavailable("Too many writers are racing for this profile.")


def _read(data: bytes | None) -> _Stored:
    if data is None:
        return _Stored()
    plain = msgspec.json.decode(data)
    if plain["format"] > PROFILE_FORMAT:
        raise NewerFormat
    return msgspec.convert(plain, _Stored)
