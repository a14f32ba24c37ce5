"""Decodes what is stored only to see that it can be. It needs no game, and raises StoreDamaged."""

from contextlib import suppress
from typing import Final

import msgspec

from fusefuda.rooms.storage import records
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoredJournal, StoredKey

_LASTING_NAMESPACES: Final = ("packs", "profiles", "server", "subscriptions", "tournaments")
"""They hold JSON. The keys of the other namespaces lapse by themselves, or are dropped if unreadable."""


def decode_journal(journal: StoredJournal) -> None:
    # What a later version wrote cannot be judged here, and must not be left out of a copy.
    with suppress(NewerFormat):
        for entry, (_, room) in zip(journal.entries, records.walk(journal.entries), strict=True):
            if entry.snapshot is not None:
                records.untyped_room(records.read_checkpoint(entry).room)
            if entry is journal.entries[-1]:
                records.untyped_room(room)


def loads(journal: StoredJournal) -> bool:
    """A room is loaded from its last snapshot, so damage before that costs only its replay."""
    try:
        records.last_room(journal.entries)
    except NewerFormat:
        return True
    except StoreDamaged:
        return False
    return True


def decode_key(item: StoredKey) -> None:
    if item.namespace in _LASTING_NAMESPACES:
        try:
            msgspec.json.decode(item.value)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise StoreDamaged("Its value is not JSON.") from None
