"""Anonymous profiles as they are stored, each under the fingerprint of the key that began it.

That fingerprint is the profile's id. The record of any other key only names the record that it leads to.
"""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.store.interface import NewerFormat, Store, StoreDamaged, StoreUnavailable

PROFILE_FORMAT: Final = 2
PROFILE_LIFETIME: Final = 5 * 365 * 24 * 3600
"""Counted from the profile's last match."""
MAX_DEPTH: Final = 32
MAX_RACES: Final = 50
NAMESPACE: Final = "profiles"

Standing = Literal["over", "live", "slow lobby", "slow match"]
"""From the first to be forgotten to the last."""


class Visit(Struct, frozen=True, array_like=True):
    """A room in which the profile has a seat, or had one, or was about to take one. `at` is in Unix ms."""

    standing: Standing
    at: int


class Record(Struct, frozen=True, omit_defaults=True):
    format: int
    unlocks: dict[str, list[str]] = {}
    rooms: dict[str, Visit] = {}
    keys: tuple[str, ...] = ()
    """The fingerprints of the keys that open the profile. Empty if that is only the key that began it."""
    former: tuple[str, ...] = ()
    """Those of the last keys that were replaced, so that a new key lifts no bar."""
    depth: int = 0
    """The longest chain of joins that ends here, which is what finding the profile can cost."""
    into: str | None = None
    joined: tuple[str, ...] = ()
    """The ids of the profiles that gave way to this one. What was stored under them stays there."""
    member: bool = False
    """It has opened the join link of this server's club."""


class Found(NamedTuple):
    """The profile that a fingerprint leads to. `path` has the ids from that fingerprint to the profile's."""

    path: tuple[str, ...]
    record: Record
    stored: bytes | None

    @property
    def id(self) -> str:
        return self.path[-1]

    @property
    def keys(self) -> tuple[str, ...]:
        return self.record.keys or (self.id,)

    @property
    def aliases(self) -> frozenset[str]:
        """The fingerprints by which it is or was known."""
        return frozenset((*self.path, *self.record.keys, *self.record.former))

    @property
    def replaced(self) -> bool:
        """Whether the key by which it was found no longer opens it."""
        return self.path[0] not in self.keys

    @property
    def known(self) -> bool:
        return self.stored is not None and not self.replaced


async def find(store: Store, fingerprint: str) -> Found:
    """A key that was never seen leads to an empty profile of its own."""
    path = [fingerprint]
    while len(path) <= 2 * MAX_DEPTH:
        stored = await store.get(NAMESPACE, path[-1])
        record = _read(stored)
        if record.into is None:
            return Found(tuple(path), record, stored)
        path.append(record.into)
    raise StoreDamaged("A key leads to no profile.")


async def profile_of(store: Store, fingerprint: str) -> str:
    """The id of the profile, also for a key that was replaced. A join leaves one of the two ids."""
    return (await find(store, fingerprint)).id


async def keys_of(store: Store, profile: str) -> list[str]:
    """The fingerprints of the keys that open the profile now."""
    found = await find(store, profile)
    # A join that was cut short has listed keys which do not lead here yet.
    return [key for key in found.keys if await profile_of(store, key) == found.id]


async def ids_of(store: Store, found: Found) -> list[str]:
    """The profile's id, and then those of the profiles that were joined to it."""
    return [found.id, *[each for each in found.record.joined if await leads_to(store, each, found)]]


async def leads_to(store: Store, fingerprint: str, found: Found) -> bool:
    """Somebody else's profile is no reason to fail, so one that cannot be read leads nowhere."""
    if fingerprint in found.path:
        return True
    try:
        return found.id in (await find(store, fingerprint)).path
    except (StoreDamaged, NewerFormat):
        return False


async def replaced_keys(store: Store, found: Found) -> tuple[str, ...]:
    """The last keys that the profile has had, without those that a join cut short left with another."""
    former = [key for key in found.record.former if key not in found.keys]
    return tuple([key for key in former if await leads_to(store, key, found)])


async def change(store: Store, fingerprint: str, edit: Callable[[Found], Record | None]) -> None:
    """Store what `edit` makes of the profile, unless that is None. It is asked again after a lost race."""
    for _ in range(MAX_RACES):
        found = await find(store, fingerprint)
        record = edit(found)
        if record is None or await write(store, found, record):
            return
    raise racing()


async def write(store: Store, found: Found, record: Record) -> bool:
    """False if the profile has changed since it was found."""
    if not await store.swap(NAMESPACE, found.id, found.stored, _encode(record), PROFILE_LIFETIME):
        return False
    # The way to a profile must last as long as it does. A record that leads on never changes.
    for step, into in zip(found.path, found.path[1:], strict=False):
        await store.put(NAMESPACE, step, _encode(leading_to(into)), PROFILE_LIFETIME)
    return True


def leading_to(profile: str) -> Record:
    return Record(PROFILE_FORMAT, into=profile)


def racing() -> StoreUnavailable:
    return StoreUnavailable("Too many writers are racing for this profile.")


def _encode(record: Record) -> bytes:
    # A node of format 1 may go on using a profile of one key. It would split one of several.
    return msgspec.json.encode(replace(record, format=PROFILE_FORMAT if record.keys or record.into else 1))


def _read(data: bytes | None) -> Record:
    if data is None:
        return Record(PROFILE_FORMAT)
    try:
        plain = msgspec.json.decode(data)
        if plain["format"] > PROFILE_FORMAT:
            raise NewerFormat
        return msgspec.convert(plain, Record)
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError):
        raise StoreDamaged("A profile cannot be read.") from None
