"""Counts a result exactly once, however many nodes try it and wherever they die.

One compare-and-set freezes what the match does to each player. Each career then takes its share together
with the result's id, in one write. Last, the frozen result gives way to a mark that it is counted.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda import logs
from fusefuda.profiles.records import MAX_RACES, find, racing
from fusefuda.results import careers, leaderboards, ratings
from fusefuda.results.careers import Share
from fusefuda.results.ratings import Skill, Step
from fusefuda.results.stored import decoded
from fusefuda.store.interface import Store, StoreDamaged
from fusefuda_protocol.results import PastMatch

NAMESPACE: Final = "results"
_COUNTED: Final = b"counted"


class Player(Struct, frozen=True):
    """`match` is as her history will show it, but for the rating. `others` is as a `Share`'s."""

    profile: str
    rank: int
    match: PastMatch
    others: tuple[str, ...] = ()


class Result(Struct, frozen=True):
    """`players` goes by seat, and has only those with a profile."""

    id: str
    game: str
    rated: bool
    players: dict[str, Player]


class _Frozen(Struct, frozen=True):
    """`shares` goes by the career's owner. `skills` has each seat's before and after, if it is rated."""

    shares: dict[str, Share]
    skills: dict[str, tuple[Skill, Skill]]


async def count(
    store: Store,
    result: Result,
    lifetime: float,
    show: Callable[[Mapping[str, tuple[Skill, Skill]]], Awaitable[None]],
) -> None:
    """The mark lasts for `lifetime`, which must outlast the room. `show` may be called more than once."""
    while (stored := await store.get(NAMESPACE, result.id)) is None:
        await store.swap(
            NAMESPACE, result.id, None, msgspec.json.encode(await _freeze(store, result)), lifetime
        )
    if stored != _COUNTED:
        frozen = decoded(stored, _Frozen)
        for owner, share in frozen.shares.items():
            try:
                await _add(store, result.id, owner, share)
                if share.step:
                    await leaderboards.refresh(store, owner, result.game)
            except StoreDamaged as error:
                # One damaged profile must not cost the others their result.
                logs.log.error("store_damaged", room=share.match.code, cause=str(error))
        await show(frozen.skills)
    await store.put(NAMESPACE, result.id, _COUNTED, lifetime)


async def _freeze(store: Store, result: Result) -> _Frozen:
    owners: dict[str, str] = {}
    skills: dict[str, Skill] = {}
    for seat, player in result.players.items():
        owners[seat], skills[seat] = player.profile, Skill()
        with suppress(StoreDamaged):
            own = await careers.careers_of(store, await find(store, player.profile))
            owners[seat], skills[seat] = careers.leading(own, result.game)
    distinct = len(set(owners.values())) == len(owners)
    steps = _steps(result, skills) if result.rated and distinct else {}
    changes = {seat: (skills[seat], skills[seat].after(step)) for seat, step in steps.items()}
    shares: dict[str, Share] = {}
    for seat, player in result.players.items():
        match = player.match
        if seat in changes:
            before, after = changes[seat]
            match = replace(match, rating=after.rating, change=after.rating - before.rating)
        # A profile that held several seats has the match once, as its first seat played it.
        shares.setdefault(owners[seat], Share(match, player.others, steps.get(seat)))
    return _Frozen(shares, changes)


def _steps(result: Result, skills: Mapping[str, Skill]) -> dict[str, Step]:
    """Those of one side who placed alike are a team."""
    teams: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for seat, player in result.players.items():
        teams[player.match.side or seat, player.rank].append(seat)
    if len(teams) < 2:
        return {}
    rated = ratings.steps([[skills[seat] for seat in team] for team in teams.values()], [r for _, r in teams])
    return {
        seat: step
        for team, steps in zip(teams.values(), rated, strict=True)
        for seat, step in zip(team, steps, strict=True)
    }


async def _add(store: Store, result_id: str, owner: str, share: Share) -> None:
    for _ in range(MAX_RACES):
        career, stored = await careers.read(store, owner)
        # A node that stalled may come here after the career has dropped the id, or has been erased.
        if result_id in career.counted or await store.get(NAMESPACE, result_id) == _COUNTED:
            return
        if await careers.write(store, owner, stored, career.adding(result_id, share)):
            return
    raise racing()
