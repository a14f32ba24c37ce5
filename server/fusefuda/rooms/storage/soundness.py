"""Decodes what is stored only to see that it can be. It needs no game, and raises StoreDamaged."""

from contextlib import suppress
from typing import Final

import msgspec

from fusefuda.rooms.storage import records
from fusefuda.store.interface import Journal, NewerFormat, Shelved, StoreDamaged

_LASTING_SHELVES: Final = ("packs", "profiles")
"""Both hold JSON. The keys of the other shelves lapse by themselves within minutes."""


def decode_journal(journal: Journal) -> None:
    # What a later version wrote cannot be judged here, and must not be left out of a copy.
    with suppress(NewerFormat):
        for entry, (_, room) in zip(journal.entries, records.walk(journal.entries), strict=True):
            if entry.snapshot is not None:
                records.untyped_room(records.read_checkpoint(entry).room)
            if entry is journal.entries[-1]:
                records.untyped_room(room)


def decode_shelved(item: Shelved) -> None:
    if item.shelf in _LASTING_SHELVES:
        try:
            msgspec.json.decode(item.value)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise StoreDamaged("Its value is not JSON.") from None
