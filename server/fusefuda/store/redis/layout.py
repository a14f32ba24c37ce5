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
    fusefuda:fence:{N}                   written before a wait for replicas

On a cluster, rooms have the same keys. What all rooms share is spread over slots, and there is no `shelves`.

    fusefuda:nodes:{BUCKET}
    fusefuda:changed:{NODE}
    fusefuda:shelf:{NAMESPACE#BUCKET}:index, and :key:KEY
"""

import math
import struct
from zlib import crc32

from fusefuda.store.interface import Entry, Head, StoreDamaged

FORMAT = 1
FORMAT_KEY = "fusefuda:format"
NODES_KEY = "fusefuda:nodes"
NAMESPACES_KEY = "fusefuda:shelves"
CHANGED_PREFIX = "fusefuda:changed:"

BUCKETS = 16
"""On a cluster, a namespace and the list of nodes have this many parts. It is part of the format."""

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


def fence_key(number: int) -> str:
    return f"fusefuda:fence:{{{number}}}"


class Names:
    """The names that differ between a single Redis and a cluster, where they are `spread`."""

    def __init__(self, database: int, *, spread: bool) -> None:
        self.spread = spread
        # All databases share channels, so their names hold the database's number.
        self.channels = f"fusefuda:{database}:hints:"
        self.namespaces = () if spread else (NAMESPACES_KEY,)
        self.node_lists = [f"{NODES_KEY}:{{{n}}}" for n in range(BUCKETS)] if spread else [NODES_KEY]

    def node_list(self, node: str) -> str:
        return self.node_lists[_bucket(node) if self.spread else 0]

    def channel(self, node: str) -> str:
        return self.channels + self._tagged(node)

    def changed(self, node: str) -> str:
        return CHANGED_PREFIX + self._tagged(node)

    def parts(self, namespace: str) -> list[str]:
        """What stands for a namespace in `index_key` and `value_key`."""
        return [f"{namespace}#{n}" for n in range(BUCKETS)] if self.spread else [namespace]

    def part(self, namespace: str, key: str) -> str:
        return f"{namespace}#{_bucket(key)}" if self.spread else namespace

    def value(self, namespace: str, key: str) -> str:
        return value_key(self.part(namespace, key), key)

    def namespace_and_key(self, value: bytes) -> tuple[str, str]:
        part, _, key = value.decode(errors="replace").removeprefix("fusefuda:shelf:{").partition("}:key:")
        return part.rpartition("#")[0] if self.spread else part, key

    def _tagged(self, node: str) -> str:
        return f"{{{node}}}" if self.spread else node


def _bucket(name: str) -> int:
    return crc32(name.encode()) % BUCKETS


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
