"""The server's VAPID key (RFC 8292). Every subscription is bound to it, so it is made once and kept."""

import secrets
from typing import Final

import msgspec

from fusefuda.store.interface import SERVER_NAMESPACE, Store, StoreDamaged

_NAME: Final = "push-key"
_LIFETIME: Final = 100 * 365 * 24 * 3600
_P256_ORDER: Final = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


async def server_key(store: Store) -> int:
    """The private key, made now if the store has none. Of nodes that race, all get the winner's.

    A P-256 key is a random number below the curve's order, so a start need not load a cryptography library.
    """
    while (stored := await store.get(SERVER_NAMESPACE, _NAME)) is None:
        fresh = f"{1 + secrets.randbelow(_P256_ORDER - 1):064x}"
        await store.swap(SERVER_NAMESPACE, _NAME, None, msgspec.json.encode(fresh), _LIFETIME)
    try:
        return int(msgspec.json.decode(stored, type=str), 16)
    except ValueError:
        raise StoreDamaged("The server's push key cannot be read.") from None
