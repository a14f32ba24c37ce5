"""Looks for damage in a store, also while servers are using it."""

from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from fusefuda.store.addresses import store_at
from fusefuda.store.archive import unpacked
from fusefuda.store.interface import (
    OnDamage,
    Store,
    StoreDamaged,
    StoredJournal,
    StoredKey,
    skip_key,
    skip_room,
)


class Decoders(NamedTuple):
    """A store sees only bytes. These read them, and raise StoreDamaged at garbage."""

    journal: Callable[[StoredJournal], object] = lambda _: None
    key: Callable[[StoredKey], object] = lambda _: None
    loads: Callable[[StoredJournal], bool] = lambda _: False
    """Whether a room with a damaged journal can be played all the same."""


async def check(url: str, decoders: Decoders, on_damage: OnDamage) -> tuple[int, int]:
    """Counts the rooms and keys that can be used."""
    store = store_at(url, as_source=True)
    try:
        await store.open()
        rooms = sum([1 async for _ in sound_journals(store, decoders, on_damage)])
        keys = sum([1 async for _ in sound_keys(store, decoders, on_damage)])
        for flaw in await store.flaws():
            on_damage(flaw)
        return rooms, keys
    finally:
        await store.close()


async def sound_journals(
    store: Store, decoders: Decoders, on_damage: OnDamage | None
) -> AsyncIterator[StoredJournal]:
    async for stored in store.journals(on_damage):
        try:
            # An older version's `store copy` carries archives over as they are, into SQLite too.
            journal = await unpacked(stored)
        except StoreDamaged as damage:
            skip_room(stored.code, damage, on_damage)
            continue
        try:
            decoders.journal(journal)
        except StoreDamaged as damage:
            if not decoders.loads(journal):
                skip_room(journal.code, damage, on_damage)
                continue
            remark = f"{damage} Its match goes on, and a copy keeps it, but it may have no replay."
            skip_room(journal.code, StoreDamaged(remark), on_damage)
        yield journal


async def sound_keys(
    store: Store, decoders: Decoders, on_damage: OnDamage | None
) -> AsyncIterator[StoredKey]:
    async for item in store.stored_keys(on_damage):
        try:
            decoders.key(item)
        except StoreDamaged as damage:
            skip_key(item.namespace, item.key, damage, on_damage)
        else:
            yield item
