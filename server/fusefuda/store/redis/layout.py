"""The stored format: key names, and an entry as bytes.

A room's keys share its code as their hash tag, and a namespace's keys share its name.
In stored names a namespace is spelt `shelf`.

    fusefuda:format                      the format's number
    fusefuda:nodes                       sorted set: node -> when its presence lapses
    fusefuda:shelves                     hash: namespace -> the longest lifetime given to a key of it
    fusefuda:changed:NODE                set: the node's rooms that others changed since it last asked
    fusefuda:room:{CODE}:journal         list of entries
    fusefuda:room:{CODE}:snapshots       hash: first, latest, and the latest's number
    fusefuda:room:{CODE}:nodes           hash: each node that holds the room -> who is connected there
    fusefuda:shelf:{NAMESPACE}:index     sorted set: key -> when it expires
    fusefuda:shelf:{NAMESPACE}:key:KEY   a value
"""

import math
import struct

from fusefuda.store.interface import Entry, Head, StoreDamaged

FORMAT = 1
FORMAT_KEY = "fusefuda:format"
NODES_KEY = "fusefuda:nodes"
NAMESPACES_KEY = "fusefuda:shelves"
CHANGED_PREFIX = "fusefuda:changed:"

# An entry's number and the length of its operation id. The id and the record follow.
_PREFIX = struct.Struct(">iB")


def journal_key(code: str) -> str:
    return f"fusefuda:room:{{{code}}}:journal"


def snapshots_key(code: str) -> str:
    return f"fusefuda:room:{{{code}}}:snapshots"


def holders_key(code: str) -> str:
    return f"fusefuda:room:{{{code}}}:nodes"


def index_key(namespace: str) -> str:
    return f"fusefuda:shelf:{{{namespace}}}:index"


def value_key(namespace: str, key: str) -> str:
    return f"fusefuda:shelf:{{{namespace}}}:key:{key}"


def code_in(journal: bytes) -> str:
    return journal.decode(errors="replace").removeprefix("fusefuda:room:{").removesuffix("}:journal")


def namespace_and_key(value: bytes) -> tuple[str, str]:
    namespace, _, key = value.decode(errors="replace").removeprefix("fusefuda:shelf:{").partition("}:key:")
    return namespace, key


def notification_channels(database: int) -> str:
    """The prefix of each node's channel. It holds the database's number, as all databases share channels."""
    return f"fusefuda:{database}:hints:"


def milliseconds(seconds: float) -> int:
    return max(1, math.ceil(seconds * 1000))


def pack_head(number: int, op: bytes) -> bytes:
    """How an entry begins, so that a script can recognise it by comparing bytes."""
    return _PREFIX.pack(number, len(op)) + op


def unpack_head(packed: bytes) -> tuple[Head, bytes]:
    """The head that `packed` begins with, and the rest."""
    if len(packed) < _PREFIX.size or len(packed) < _PREFIX.size + packed[_PREFIX.size - 1]:
        raise StoreDamaged("One of its records is cut short.")
    number, length = _PREFIX.unpack_from(packed)
    end = _PREFIX.size + length
    return Head(number, packed[_PREFIX.size : end]), packed[end:]


def pack_entry(entry: Entry) -> bytes:
    return pack_head(entry.number, entry.op) + entry.record


def unpack_entries(packed: list[bytes], snapshots: dict[int, bytes]) -> list[Entry]:
    return [
        Entry(head.number, head.op, record, snapshots.get(head.number))
        for head, record in map(unpack_head, packed)
    ]
