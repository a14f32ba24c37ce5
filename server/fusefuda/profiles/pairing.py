"""Codes by which a second device joins a profile without seeing its key."""

import hashlib
from typing import Final, NamedTuple

from fusefuda.engine import Refusal
from fusefuda.profiles import keys, records
from fusefuda.store.interface import Store
from fusefuda_protocol.codes import PAIRING_CODE_LENGTH, new_code, read_pairing_code

PAIRING_SECONDS: Final = 300
_NAMESPACE: Final = "pairings"


class Offer(NamedTuple):
    """A code that is still good, stored under `digest`. `key` is the fingerprint of the key that made it."""

    digest: str
    key: str
    stored: bytes


async def offer(store: Store, key: str) -> str:
    await keys.keep(store, key)
    code = new_code(PAIRING_CODE_LENGTH)
    await store.put(_NAMESPACE, _digest(code), key.encode(), PAIRING_SECONDS)
    return code


async def look_up(store: Store, typed: str, taker: str) -> Offer:
    """Raises Refusal unless the key with the fingerprint `taker` may use that code."""
    code = read_pairing_code(typed)
    stored = await store.get(_NAMESPACE, _digest(code)) if code else None
    if code is None or stored is None:
        raise bad_code()
    key, _, taken_by = stored.decode().partition(" ")
    if taken_by not in ("", taker) or (await records.find(store, key)).replaced:
        raise bad_code()
    return Offer(_digest(code), key, stored)


async def accept(store: Store, offered: Offer, taker: str) -> None:
    """The code is first reserved for one key, which alone may try again if the join is cut short."""
    await reserve(store, offered, taker)
    await keys.join(store, taker, offered.key)
    await store.put(_NAMESPACE, offered.digest, None, 0)


async def reserve(store: Store, offered: Offer, taker: str) -> None:
    reserved = f"{offered.key} {taker}".encode()
    if not await store.swap(_NAMESPACE, offered.digest, offered.stored, reserved, PAIRING_SECONDS):
        raise bad_code()


async def is_reserved(store: Store, digest: str, taker: str) -> bool:
    return (await store.get(_NAMESPACE, digest) or b"").endswith(f" {taker}".encode())


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def bad_code() -> Refusal:
    return Refusal("bad_pairing_code", "That pairing code is mistyped, used or expired.")
