"""Erasing one person. Her profile goes last, so a run that was cut short can be made again."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from fusefuda import profiles
from fusefuda.admin import amending
from fusefuda.admin.erasers import ERASERS
from fusefuda.admin.redacting import Redaction
from fusefuda.engine import replace
from fusefuda.engine.dice import commitment
from fusefuda.notices import records as notice_records
from fusefuda.notices import subscriptions
from fusefuda.profiles import records as profile_records
from fusefuda.profiles.records import Found
from fusefuda.rooms.runtime import listings
from fusefuda.rooms.storage import records
from fusefuda.store import Store, StoreDamaged, StoredKey
from fusefuda.store.interface import NewerFormat, OnDamage
from fusefuda.tournaments import storage as tournaments
from fusefuda_protocol.bodies import RoomFacts


@dataclass
class Traces:
    """Where a person is. `rooms` is keyed by code, and `names_by_match` by how a notice's id begins."""

    profile: Found
    aliases: set[str]
    rooms: dict[str, Redaction] = field(default_factory=dict)
    names_by_match: dict[str, set[str]] = field(default_factory=dict)

    @property
    def names(self) -> set[str]:
        return {name for room in self.rooms.values() for name in room.names}


async def trace(store: Store, profile: Found, on_damage: OnDamage) -> Traces:
    """Changes nothing. It reads every room, since a profile notes only some of those that it was in."""
    traces = Traces(profile, {profile.id})
    async for item in store.stored_keys(on_damage):
        leads_on = item.namespace == profile_records.NAMESPACE and b'"into"' in item.value
        if leads_on and await profiles.leads_to(store, item.key, profile):
            traces.aliases.add(item.key)
    async for journal in store.journals(on_damage):
        redaction = Redaction(traces.aliases, profile.keys)
        if redaction.concerns(journal.entries):
            try:
                redaction.study(journal.entries)
                seed = bytes.fromhex(records.last_room(journal.entries).seed)
            except (StoreDamaged, NewerFormat):
                on_damage(f"Room {journal.code} names the profile, but cannot be read and is left as it is.")
                continue
            traces.rooms[journal.code] = redaction
            traces.names_by_match[commitment(seed)[:16]] = redaction.names
    return traces


async def forget(store: Store, profile: Found) -> list[str]:
    """Returns lines for the operator on what is left."""
    traces = await trace(store, profile, lambda _: None)
    for event in [each async for each in tournaments.every(store) if each.organiser in traces.aliases]:
        await amending.untitle_tables(store, event)
    # Keys are cleaned once before the rooms lose the names by which they are found, and so that no event
    # seats her again. The second time is for what nodes wrote meanwhile.
    await _clean_keys(store, traces)
    for code, redaction in traces.rooms.items():
        await amending.amend(store, code, redaction.rewritten)
    await asyncio.sleep(amending.NOTICED_WITHIN)
    await _clean_keys(store, traces)
    for key in (*(traces.aliases - {traces.profile.id}), traces.profile.id):
        await store.put(subscriptions.NAMESPACE, key, None, 0)
        await store.put(profile_records.NAMESPACE, key, None, 0)
    return await store.wipe_freed_space()


async def _clean_keys(store: Store, traces: Traces) -> None:
    for erase in ERASERS:
        await erase(store, traces.profile.id)
    async for item in store.stored_keys(lambda _: None):
        old: bytes | None = item.value
        while old is not None and (new := _cleaned(item, old, traces)) != old:
            if await store.swap(item.namespace, item.key, old, new, item.lifetime):
                break
            old = await store.get(item.namespace, item.key)


def _cleaned(item: StoredKey, value: bytes, traces: Traces) -> bytes | None:
    with suppress(ValueError, LookupError, TypeError):
        if item.namespace in listings.NAMESPACES and item.key in traces.rooms:
            facts, hers = msgspec.json.decode(value, type=RoomFacts), traces.rooms[item.key].names
            return msgspec.json.encode(
                replace(facts, names=[name for name in facts.names if name not in hers])
            )
        if item.namespace == notice_records.NAMESPACE:
            names = traces.names_by_match.get(item.key[:16], set())
            return notice_records.without_person(value, traces.aliases, names)
        if item.namespace == "reviews" and traces.names & {
            *msgspec.json.decode(value)["review"]["names"].values()
        }:
            # Only an earlier version stored names in a review. It is worked out again when asked for.
            return None
        if item.namespace == "quick":
            return _without_waiter(value, traces.aliases)
        if item.namespace == "pairings" and traces.aliases & {*value.decode().split()}:
            return None
    return value


def _without_waiter(queue: bytes, aliases: Collection[str]) -> bytes:
    if not any(alias.encode() in queue for alias in aliases):
        return queue
    plain = msgspec.json.decode(queue)
    waiting = {token: each for token, each in plain["waiting"].items() if each["profile"] not in aliases}
    return msgspec.json.encode(plain | {"version": plain["version"] + 1, "waiting": waiting})
