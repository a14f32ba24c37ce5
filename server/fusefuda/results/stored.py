"""Reading the JSON that this package stores."""

from typing import TypeVar

import msgspec

from fusefuda.store.interface import StoreDamaged

T = TypeVar("T")


def decoded(stored: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(stored, type=kind)
    except (msgspec.MsgspecError, ValueError):
        raise StoreDamaged("A record of results cannot be read.") from None
