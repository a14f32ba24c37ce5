"""An archive: a whole journal, compressed into one entry that takes its place.

The entry has number 0. Its operation id is a mark and then the head of the journal's last record, so that
the head can be read without unpacking, and no append matches it. Its snapshot states a format that no
version reads, so a node that knows nothing of archives refuses the room as a newer version's.
"""

import asyncio
from collections.abc import Sequence
from typing import Final

import msgspec
import zstandard
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.store.interface import Entry, Head, StoreDamaged, StoredJournal, unbroken

LARGEST: Final = 256 * 2**20
"""The most bytes that an archive may unpack to. It bounds what a damaged one can make a node allocate."""

_MARK: Final = b"\0zstd:1\0"
_UNREADABLE_FORMAT: Final = msgspec.msgpack.encode([2**31 - 1])
_LEVEL: Final = 9


class _Columns(Struct, array_like=True):
    """Every operation id is kept: a node may hold any record as its head, or repeat any append.

    An id is a process's random bytes and a counter. Column by column, only the counter's end fails to shrink.
    """

    op_lengths: bytes
    op_columns: list[bytes]
    snapshots: dict[int, bytes]
    records: list[bytes]


def head_within(head: Head) -> Head | None:
    """The last head of the journal in an archive, or None if `head` is not an archive's."""
    if head.number or not head.op.startswith(_MARK):
        return None
    within = head.op.removeprefix(_MARK)
    return Head(int.from_bytes(within[:4]), within[4:])


def is_archive(entry: Entry) -> bool:
    return entry.number == 0 and entry.op.startswith(_MARK)


def pack(entries: Sequence[Entry]) -> Entry | None:
    """None if the journal is too large for an archive."""
    lengths = bytes(len(entry.op) for entry in entries)
    width = max(lengths)
    ops = b"".join(entry.op.ljust(width, b"\0") for entry in entries)
    snapshots = {entry.number: entry.snapshot for entry in entries if entry.snapshot is not None}
    columns = [ops[place::width] for place in range(width)]
    plain = msgspec.msgpack.encode(_Columns(lengths, columns, snapshots, [entry.record for entry in entries]))
    if len(plain) > LARGEST:
        return None
    packed = zstandard.ZstdCompressor(_LEVEL, write_checksum=True).compress(plain)
    return Entry(0, _op_for(entries[-1]), packed, _UNREADABLE_FORMAT)


def unpack(archive: Entry) -> list[Entry]:
    try:
        if not 0 < zstandard.frame_content_size(archive.record) <= LARGEST:
            raise ValueError
        plain = zstandard.ZstdDecompressor().decompress(archive.record)
        found = msgspec.msgpack.decode(plain, type=_Columns)
        ops, count = b"".join(found.op_columns), len(found.records)
        entries = [
            Entry(number, ops[number::count][:length], record, found.snapshots.get(number))
            for number, (length, record) in enumerate(zip(found.op_lengths, found.records, strict=True))
        ]
        if not entries or archive.op != _op_for(entries[-1]):
            raise ValueError
    except (zstandard.ZstdError, msgspec.DecodeError, ValueError) as error:
        raise StoreDamaged("Its compacted journal cannot be read.") from error
    return unbroken(entries, 0)


async def unpacked(journal: StoredJournal) -> StoredJournal:
    """The journal with all its entries, be it an archive or not."""
    if not is_archive(journal.entries[0]):
        return journal
    return replace(journal, entries=await asyncio.to_thread(unpack, journal.entries[0]))


def _op_for(last: Entry) -> bytes:
    return _MARK + last.number.to_bytes(4) + last.op
