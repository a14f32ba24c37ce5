"""Who belongs to the club. It is a mark on the profile, so it follows a join and a new key."""

from typing import Final

from msgspec.structs import replace

from fusefuda.profiles import keys, pairing, records
from fusefuda.profiles.records import Found, Record
from fusefuda.store.interface import Store

_GUESTS: Final = "club-guests"


async def admit(store: Store, key: str) -> None:
    """Make the profile that a key's fingerprint opens a member. Raises Refusal if the key was replaced."""
    await keys.opened(store, key)

    def edit(found: Found) -> Record | None:
        return None if found.replaced or found.record.member else replace(found.record, member=True)

    await records.change(store, key, edit)


async def admit_for_pairing(store: Store, key: str, typed: str) -> None:
    """Let one device in for long enough to accept a member's pairing code, which then makes it a member."""
    await keys.opened(store, key)
    offer = await pairing.look_up(store, typed, key)
    if not (await records.find(store, offer.key)).record.member:
        raise pairing.bad_code()
    # Asking again must renew neither the code nor the visit, or a guest could stay for good.
    if offer.stored == offer.key.encode():
        await store.put(_GUESTS, key, offer.digest.encode(), pairing.PAIRING_SECONDS)
        await pairing.reserve(store, offer, key)


async def is_admitted(store: Store, key: str) -> bool:
    found = await records.find(store, key)
    if found.replaced:
        return False
    if found.record.member:
        return True
    digest = await store.get(_GUESTS, key)
    return digest is not None and await pairing.is_reserved(store, digest.decode(), key)


async def forget_membership(store: Store, profile: str) -> None:
    """End the membership of the profile, on all of its devices."""
    await records.change(
        store, profile, lambda found: replace(found.record, member=False) if found.record.member else None
    )
