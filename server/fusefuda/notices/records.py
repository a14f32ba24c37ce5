"""What the store holds of a notice: a record while it waits, and then a mark that its id is used up."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda import logs
from fusefuda.notices.message import Message
from fusefuda.store.interface import Store, StoreDamaged

NAMESPACE: Final = "notices"
_USED_UP: Final = b"-"


class Record(Struct, frozen=True):
    """Times are Unix milliseconds. `done` holds the receivers that need no further try."""

    message: Message
    profile: str | None
    kept_until: int
    not_before: int = 0
    tries: int = 0
    done: tuple[str, ...] = ()


class Overtaken(Exception):
    """Another node has changed the record, and with that taken the notice."""


async def create(store: Store, id: str, record: Record | None, kept_until: int, now: int) -> None:
    """Does nothing if the id is known. Without a record, it only uses the id up."""
    stored = msgspec.msgpack.encode(record) if record else _USED_UP
    await store.swap(NAMESPACE, id, None, stored, _lifetime(kept_until, now))


def without_person(stored: bytes, profiles: Collection[str], names: Collection[str]) -> bytes:
    """A notice to her is used up, and one to somebody else no longer names her."""
    try:
        record = msgspec.msgpack.decode(stored, type=Record)
    except ValueError:
        return stored
    if record.profile in profiles or record.message.name in names:
        return _USED_UP
    others = tuple(name for name in record.message.others if name not in names)
    return msgspec.msgpack.encode(replace(record, message=replace(record.message, others=others)))


@dataclass
class Pending:
    """A waiting notice, as this node last read or wrote it."""

    record: Record
    _stored: bytes
    _store: Store
    _id: str
    _now: Callable[[], int]
    _marking: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    async def read(cls, store: Store, id: str, now: Callable[[], int]) -> "Pending | None":
        try:
            stored = await store.get(NAMESPACE, id)
            if stored is None or stored == _USED_UP:
                return None
            return cls(msgspec.msgpack.decode(stored, type=Record), stored, store, id, now)
        except (ValueError, StoreDamaged):
            logs.log.error("store_damaged", cause="A waiting notice cannot be read, and is dropped.")
            return None

    async def update(self, **changes: object) -> None:
        self.record = replace(self.record, **changes)
        await self._write(msgspec.msgpack.encode(self.record))

    async def mark(self, receiver: str, *, done: bool) -> None:
        """The receivers are tried side by side, so their marks take turns."""
        async with self._marking:
            if done != (receiver in self.record.done):
                await self.update(done=tuple(set(self.record.done) ^ {receiver}))

    async def use_up(self) -> None:
        await self._write(_USED_UP)

    async def _write(self, new: bytes) -> None:
        lifetime = _lifetime(self.record.kept_until, self._now())
        if not await self._store.swap(NAMESPACE, self._id, self._stored, new, lifetime):
            raise Overtaken
        self._stored = new


def _lifetime(kept_until: int, now: int) -> float:
    return max(1, (kept_until - now) / 1000)
