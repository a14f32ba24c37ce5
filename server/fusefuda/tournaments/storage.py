"""A tournament is one key, changed only by compare-and-set. Each profile has a list of its own."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from typing import Final

import msgspec

from fusefuda import profiles
from fusefuda.engine import Refusal, replace
from fusefuda.profiles.records import MAX_RACES, Found
from fusefuda.store.interface import NewerFormat, Store, StoreDamaged, StoreUnavailable
from fusefuda.tournaments.rules import changes
from fusefuda.tournaments.rules.record import TOURNAMENT_FORMAT, Tournament

MAX_LISTED: Final = 50
_LIFETIME: Final = 365 * 24 * 3600
"""Counted from the last change."""
_REASON_LIFETIME: Final = 14 * 24 * 3600
_TOURNAMENTS: Final = "tournaments"
_LISTS: Final = "tournament-lists"


def no_such_tournament() -> Refusal:
    return Refusal(
        "not_found", "There is no event with that code; it may have expired.", {"variant": "event"}
    )


async def create(store: Store, tournament: Tournament) -> bool:
    """False if its code is taken."""
    return await store.swap(_TOURNAMENTS, tournament.code, None, msgspec.json.encode(tournament), _LIFETIME)


async def load(store: Store, code: str) -> Tournament:
    return _read(await store.get(_TOURNAMENTS, code))


async def change(store: Store, code: str, edit: Callable[[Tournament], Tournament]) -> Tournament:
    """Store what `edit` makes of the tournament, and return it. It is asked again after a lost race."""
    for attempt in range(MAX_RACES):
        stored = await store.get(_TOURNAMENTS, code)
        before = _read(stored)
        if (after := edit(before)) == before:
            return before
        after = replace(after, version=before.version + 1)
        if await store.swap(_TOURNAMENTS, code, stored, msgspec.json.encode(after), _LIFETIME):
            return after
        await asyncio.sleep(random.uniform(0, 0.004 * attempt))
    raise StoreUnavailable("Too many writers are racing for this event.")


async def close(store: Store, code: str, reason: str) -> None:
    """Only the operator's reason is kept, for whoever opens the link."""
    closed = msgspec.json.encode(_Versioned(TOURNAMENT_FORMAT, reason))
    await store.put(_TOURNAMENTS, code, closed, _REASON_LIFETIME)


async def every(store: Store) -> AsyncIterator[Tournament]:
    """Those that can be read. It goes through the whole store."""
    async for item in store.stored_keys(on_damage=lambda _: None):
        if item.namespace == _TOURNAMENTS:
            with suppress(Refusal, StoreDamaged, NewerFormat):
                yield _read(item.value)


async def own_profiles(store: Store, tournament: Tournament, found: Found) -> set[str]:
    """Those of the tournament's profiles that are hers by now, and her own."""
    named = {tournament.organiser, *(each.profile for each in tournament.entrants)}
    likely = [each for each in found.aliases if each in named]
    return {found.id, *[each for each in likely if await profiles.leads_to(store, each, found)]}


async def note(store: Store, profile: str, code: str) -> None:
    """Call it before she is stored in the tournament. A note that proves false is passed over."""
    for _ in range(MAX_RACES):
        stored = await store.get(_LISTS, profile)
        codes = [*(each for each in _codes(stored) if each != code), code][-MAX_LISTED:]
        if await store.swap(_LISTS, profile, stored, " ".join(codes).encode(), 2 * _LIFETIME):
            return
    raise StoreUnavailable("Too many writers are racing for this profile.")


async def noted(store: Store, found: Found) -> list[str]:
    """A list stays under the id that the profile had when it was written, so a join need not move it."""
    lists = [_codes(await store.get(_LISTS, each)) for each in sorted(found.aliases - {found.id})]
    lists.append(_codes(await store.get(_LISTS, found.id)))
    return list(dict.fromkeys(code for codes in lists for code in codes))[-2 * MAX_LISTED :]


async def forget_tournaments(store: Store, profile: str) -> None:
    """Reads the whole store, because her own list holds only her latest."""
    found = await profiles.find(store, profile)
    own: Collection[str] = {each for each in found.aliases if await profiles.leads_to(store, each, found)}
    codes = [
        item.key
        async for item in store.stored_keys(on_damage=lambda _: None)
        if item.namespace == _TOURNAMENTS and any(each.encode() in item.value for each in own)
    ]
    for code in codes:
        await change(store, code, lambda tournament: changes.forget(tournament, own))
    for each in own:
        await store.put(_LISTS, each, None, 0)


def _codes(stored: bytes | None) -> list[str]:
    return (stored or b"").decode(errors="replace").split()


class _Versioned(msgspec.Struct):
    format: int
    closed: str | None = None


def _read(stored: bytes | None) -> Tournament:
    if stored is None:
        raise no_such_tournament()
    try:
        head = msgspec.json.decode(stored, type=_Versioned)
        if head.format > TOURNAMENT_FORMAT:
            raise NewerFormat
        if head.closed is not None:
            facts = {
                "variant": "event_closed_because" if head.closed else "event_closed",
                "reason": head.closed,
            }
            raise Refusal("not_found", f"The operator closed this event. {head.closed}".strip(), facts)
        return msgspec.json.decode(stored, type=Tournament)
    except (msgspec.MsgspecError, ValueError):
        raise StoreDamaged("An event cannot be read.") from None
