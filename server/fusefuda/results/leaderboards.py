"""One leaderboard for each game. A player's entry is her choice to be listed, and only she makes one."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.profiles.records import MAX_RACES, PROFILE_LIFETIME, Found, find, ids_of, racing
from fusefuda.results import careers
from fusefuda.results.ratings import Skill
from fusefuda.results.stored import decoded
from fusefuda.store.interface import Store, StoreDamaged
from fusefuda_protocol.results import Leaderboard, LeaderboardRow

PREFIX: Final = "leaderboard-"
_ROWS: Final = 100
_CONSIDERED: Final = 2000


class _Entry(Struct, frozen=True):
    name: str
    skill: Skill


async def leaderboard(store: Store, game: str) -> Leaderboard:
    """Equal ratings share a rank."""
    entries = []
    for stored in (await store.items(PREFIX + game, _CONSIDERED)).values():
        with suppress(StoreDamaged):
            entries.append(decoded(stored, _Entry))
    rated = (each for each in entries if each.skill.matches)
    best = sorted(rated, key=lambda each: (-each.skill.rating, each.name))[:_ROWS]
    ratings = [each.skill.rating for each in best]
    rows = [
        LeaderboardRow(
            ratings.index(rating) + 1, each.name, rating, each.skill.matches, each.skill.provisional
        )
        for each, rating in zip(best, ratings, strict=True)
    ]
    return Leaderboard(game, rows)


async def every_name(store: Store) -> AsyncIterator[tuple[str, str, str]]:
    """The game, profile and name of each entry that can be read. It goes through the whole store."""
    async for item in store.stored_keys(on_damage=lambda _: None):
        if item.namespace.startswith(PREFIX):
            with suppress(StoreDamaged):
                yield item.namespace.removeprefix(PREFIX), item.key, decoded(item.value, _Entry).name


async def names_of(store: Store, found: Found, games: Iterable[str]) -> dict[str, str]:
    """The name under which she is listed, by game."""
    ids = await ids_of(store, found)
    entries = {game: await _entries(store, ids, game) for game in games}
    return {game: decoded(next(iter(own.values())), _Entry).name for game, own in entries.items() if own}


async def choose(store: Store, found: Found, game: str, name: str | None) -> None:
    """List her under that name, or with None take her off."""
    if name is None:
        for owner in await ids_of(store, found):
            await store.put(PREFIX + game, owner, None, 0)
        return
    entry = _Entry(name, await careers.skill_of(store, found, game))
    await store.put(PREFIX + game, found.id, msgspec.json.encode(entry), PROFILE_LIFETIME)
    # A result that was counted meanwhile found no entry to bring up to date.
    await refresh(store, found.id, game)


async def refresh(store: Store, profile: str, game: str) -> None:
    """If she is listed, leave her one entry, with her present rating."""
    for _ in range(MAX_RACES):
        found = await find(store, profile)
        entries = await _entries(store, await ids_of(store, found), game)
        if not entries:
            return
        (owner, stored), *spare = entries.items()
        for other, _ in spare:
            await store.put(PREFIX + game, other, None, 0)
        entry = _Entry(decoded(stored, _Entry).name, await careers.skill_of(store, found, game))
        if await store.swap(PREFIX + game, owner, stored, msgspec.json.encode(entry), PROFILE_LIFETIME):
            return
    raise racing()


async def _entries(store: Store, ids: Iterable[str], game: str) -> dict[str, bytes]:
    return {owner: stored for owner in ids if (stored := await store.get(PREFIX + game, owner))}
