"""Copies one store into another, also while servers are using the source."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple, TypeVar

from fusefuda.store.addresses import store_at
from fusefuda.store.checking import Decoders, sound_journals, sound_keys
from fusefuda.store.interface import SERVER_NAMESPACE, OnDamage, Store, StoredJournal, StoredKey, StoreError

T = TypeVar("T")

WRITES_AT_ONCE = 32
AS_BYTES = Decoders()


class Copied(NamedTuple):
    rooms: int
    keys: int


async def copy_between(
    source_url: str, target_url: str, decoders: Decoders = AS_BYTES, on_damage: OnDamage | None = None
) -> Copied:
    source, target = store_at(source_url, as_source=True), store_at(target_url)
    try:
        await source.open()
        await target.open()
        return await copy(source, target, decoders, on_damage)
    finally:
        await target.close()
        await source.close()


async def copy(
    source: Store, target: Store, decoders: Decoders = AS_BYTES, on_damage: OnDamage | None = None
) -> Copied:
    """Both stores are open. Each room is copied whole, as it stood at some instant of the copy."""
    used = (item async for item in target.stored_keys() if item.namespace != SERVER_NAMESPACE)
    if await _has_any(target.journals()) or await _has_any(used):
        raise StoreError("The target store is not empty. Copy into a new file or an empty Redis database.")

    async def restore(journal: StoredJournal) -> None:
        if not await target.restore(journal):
            raise StoreError(f"Room {journal.code} appeared in the target. Stop the servers that use it.")

    async def put(item: StoredKey) -> None:
        await target.put(item.namespace, item.key, item.value, item.lifetime)

    # Copy the journals first: the pack of each copied room is then sure to be among the keys read next.
    rooms = await _write_each(sound_journals(source, decoders, on_damage), restore)
    return Copied(rooms, await _write_each(sound_keys(source, decoders, on_damage), put))


async def _has_any(items: AsyncIterator[object]) -> bool:
    return await anext(items, None) is not None


async def _write_each(items: AsyncIterator[T], write: Callable[[T], Awaitable[None]]) -> int:
    count = 0
    group: list[T] = []
    async for item in items:
        count += 1
        group.append(item)
        if len(group) == WRITES_AT_ONCE:
            await asyncio.gather(*map(write, group))
            group.clear()
    await asyncio.gather(*map(write, group))
    return count
