"""Work that is due at a set time, shared by all nodes and kept through restarts."""

import secrets
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.store.interface import Store

_KEPT_LATE: Final = 400 * 24 * 3600
"""Every entry expires this many seconds after it is due, so the store's order of expiry is the schedule."""


class Job(Struct, frozen=True):
    """`stored` is the entry as its claim left it."""

    key: str
    payload: bytes
    stored: bytes


class _Entry(Struct, frozen=True, array_like=True):
    """`nonce` makes each write differ from every other, so that compare-and-set notices it."""

    at: int
    payload: bytes
    nonce: bytes


class Schedule:
    """Times are Unix milliseconds. A job is done at least once: if its node dies, its lease runs out."""

    def __init__(self, store: Store, namespace: str) -> None:
        self._store = store
        self._namespace = namespace

    async def set(self, key: str, at: int, now: int, payload: bytes = b"") -> None:
        await self._store.put(self._namespace, key, _encode(at, payload), _lifetime(at, now))

    async def drop(self, key: str) -> None:
        await self._store.put(self._namespace, key, None, 0)

    async def claim_due(self, now: int, lease: int, limit: int) -> list[Job]:
        """Up to `limit` jobs that are due, which no other node will be given for `lease` milliseconds."""
        jobs = []
        for key, stored in (await self._store.items(self._namespace, limit, soonest=True)).items():
            entry = _decode(stored)
            if entry.at <= now:
                leased = _encode(now + lease, entry.payload)
                if await self._store.swap(self._namespace, key, stored, leased, _lifetime(now + lease, now)):
                    jobs.append(Job(key, entry.payload, leased))
        return jobs

    async def finish(self, job: Job, again_at: int | None, now: int) -> None:
        """Drop the job, or set its next time. If it was `set` since the claim, that stands."""
        new = None if again_at is None else _encode(again_at, job.payload)
        await self._store.swap(self._namespace, job.key, job.stored, new, _lifetime(again_at or now, now))


def _encode(at: int, payload: bytes) -> bytes:
    return msgspec.msgpack.encode(_Entry(at, payload, secrets.token_bytes(6)))


def _decode(stored: bytes) -> _Entry:
    try:
        return msgspec.msgpack.decode(stored, type=_Entry)
    except msgspec.DecodeError:
        # A damaged entry counts as due, or it would stand at the head of the schedule for good.
        return _Entry(0, b"", b"")


def _lifetime(at: int, now: int) -> float:
    return _KEPT_LATE + (at - now) / 1000
