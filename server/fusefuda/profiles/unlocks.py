"""What a profile has unlocked, by game."""

from collections.abc import Iterable

from msgspec.structs import replace

from fusefuda.profiles.records import Found, Record, change, find
from fusefuda.store.interface import Store

Unlocks = dict[str, list[str]]


async def unlocks_of(store: Store, profile: str) -> Unlocks:
    return (await find(store, profile)).record.unlocks


async def add_unlocks(store: Store, profile: str, game: str, earned: Iterable[str]) -> None:
    """Adding the same again changes nothing."""
    new = {game: list(earned)}

    def edit(found: Found) -> Record | None:
        unlocks = united(found.record.unlocks, new)
        return replace(found.record, unlocks=unlocks) if unlocks else None

    await change(store, profile, edit)


def united(one: Unlocks, other: Unlocks) -> Unlocks:
    return {game: ids for game in one | other if (ids := sorted({*one.get(game, ()), *other.get(game, ())}))}
