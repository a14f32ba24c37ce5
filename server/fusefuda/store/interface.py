"""What the rooms need of a store: journals, presence and expiring keys. It sees only bytes."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence

from msgspec import Struct

PRESENCE_LIFETIME = 5.0
"""How long a node's presence outlasts its last heartbeat."""

RENEWAL_SLACK = 1.01
"""A journal's lifetime is multiplied by this, so that most appends need not rewrite its expiry."""

SERVER_NAMESPACE = "server"
"""Holds what a server makes for itself at its first start. A store with nothing else counts as empty."""


class StoreError(Exception):
    """The store cannot be opened or used as configured. The message is one line, free of passwords."""


class StoreUnavailable(Exception):
    """A call failed. If it was a write, it may or may not have been applied."""


class NewerFormat(Exception):
    """A later version of the server, or of a game's rules, stored this."""


class StoreDamaged(Exception):
    """What is stored for this room or key is unreadable, and trying again will not help.

    The message says what is wrong, and quotes nothing that is stored.
    """


class Head(Struct, frozen=True):
    """Identifies one record. Numbers and room codes can be used again; operation ids cannot."""

    number: int
    op: bytes


class Entry(Struct, frozen=True):
    """A record of a journal. Numbers start at 0 and leave no gaps.

    `snapshot`, when present, is the whole room after this record. Record 0 has one. A store need only
    keep record 0's and the latest.
    """

    number: int
    op: bytes
    record: bytes
    snapshot: bytes | None = None


class RoomStatus(Struct, frozen=True):
    """A room as the store has it: its last record (None if it is gone), and who is on other live nodes."""

    head: Head | None
    elsewhere: frozenset[str] = frozenset()


class StoredJournal(Struct, frozen=True):
    """All that is kept of a room, with the seconds it has left."""

    code: str
    entries: list[Entry]
    lifetime: float


class StoredKey(Struct, frozen=True):
    """A key of a namespace, with the seconds it has left."""

    namespace: str
    key: str
    value: bytes
    lifetime: float


OnDamage = Callable[[str], None]
"""Takes one line for the operator, which names what is damaged."""


def skip(line: str, on_damage: OnDamage | None) -> None:
    """Report damage to `on_damage`, or raise it if there is no such callback."""
    if on_damage is None:
        raise StoreDamaged(line)
    on_damage(line)


def skip_room(code: str, damage: StoreDamaged, on_damage: OnDamage | None) -> None:
    skip(f"Room {code if code.isprintable() else ascii(code)} is damaged. {damage}", on_damage)


def skip_key(namespace: str, key: str, damage: StoreDamaged, on_damage: OnDamage | None) -> None:
    skip(f"The key {key!r} of {namespace!r} is damaged. {damage}", on_damage)


def unbroken(entries: list[Entry], first: int) -> list[Entry]:
    """`entries`, if they start with a snapshot at number `first` and leave no gap."""
    if not entries or entries[0].snapshot is None:
        raise StoreDamaged("Its snapshot, or that snapshot's record, is missing.")
    for number, entry in enumerate(entries, first):
        if entry.number != number:
            raise StoreDamaged(f"Record {number} is missing.")
    return entries


class Store(ABC):
    """One node's handle on the store. Any call may raise StoreUnavailable, and none hangs for long.

    A call about a damaged room or key raises StoreDamaged, and fails no other. Lifetimes are in seconds.
    """

    on_notification: Callable[[str], None] | None = None
    """Called with a watched room's code when another node may have changed it. Notifications can be lost."""

    @abstractmethod
    async def open(self) -> list[str]:
        """Connect and check the format. Returns warnings for the operator. Raises StoreError."""

    @abstractmethod
    async def close(self) -> None:
        """Finish the writes under way, and withdraw this node's presence."""

    @abstractmethod
    async def ping(self) -> None: ...

    # Journals

    @abstractmethod
    async def create(self, code: str, first: Entry, lifetime: float) -> bool:
        """Start a journal. False if the code is taken. Repeating the same entry gives True again."""

    @abstractmethod
    def append(self, code: str, after: bytes, entry: Entry, lifetime: float) -> Awaitable[bool]:
        """Add `entry` if the last record's operation id is `after`, and renew the journal's lifetime.

        True once it is stored, also if it already was. False if another record came first or the journal
        is gone.
        """

    @abstractmethod
    async def rewrite(self, code: str, after: bytes, entries: Sequence[Entry]) -> bool:
        """Replace the whole journal at once, if its last record's operation id is `after`. Its expiry stays.

        It answers as `append` does. A node notices that a record has changed only by its operation id, so
        give new ids to the first changed entry and all after it. Nodes then load the room afresh.
        """

    @abstractmethod
    async def load(self, code: str) -> list[Entry]:
        """The latest entry with a snapshot and all after it. Empty if there is no such room."""

    @abstractmethod
    async def read_after(self, code: str, head: Head) -> list[Entry] | None:
        """The entries after `head`, without snapshots. None if the journal no longer holds `head`."""

    @abstractmethod
    async def read_all(self, code: str) -> list[Entry]:
        """The whole journal, with record 0's snapshot. Empty if there is no such room."""

    # Other nodes

    @abstractmethod
    def watch(self, code: str) -> None:
        """Ask for notifications about a room."""

    @abstractmethod
    def unwatch(self, code: str) -> None: ...

    @abstractmethod
    async def announce(self, code: str, present: Collection[str]) -> None:
        """Say who is connected to a room on this node. It holds for as long as the heartbeats go on."""

    @abstractmethod
    async def heartbeat(self) -> None:
        """Keep this node's presence alive for a few seconds, and restore it if it had lapsed."""

    @abstractmethod
    async def statuses(self, codes: Sequence[str]) -> Mapping[str, RoomStatus]:
        """Check many rooms in one batch.

        A watched room may be left out if no other node has changed it, or who is in it, since it was last
        reported. That a room has expired may be reported some calls late. A damaged room may be reported
        as gone; reading it tells which it is.
        """

    @abstractmethod
    async def status(self, code: str) -> RoomStatus:
        """Check one room."""

    # Expiring keys, on named namespaces: packs, profiles, listings, quick match

    @abstractmethod
    async def get(self, namespace: str, key: str) -> bytes | None: ...

    @abstractmethod
    async def put(self, namespace: str, key: str, value: bytes | None, lifetime: float) -> None:
        """Set a key, or remove it with None."""

    @abstractmethod
    async def swap(
        self, namespace: str, key: str, old: bytes | None, new: bytes | None, lifetime: float
    ) -> bool:
        """Compare and set. None stands for an absent key."""

    @abstractmethod
    async def items(self, namespace: str, limit: int, *, soonest: bool = False) -> dict[str, bytes]:
        """Up to `limit` live keys of a namespace, beginning with those that expire last, or `soonest`."""

    # Copying

    @abstractmethod
    def journals(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredJournal]:
        """Every journal, each as it stood at one instant. Without `on_damage`, damage is raised."""

    @abstractmethod
    def stored_keys(self, on_damage: OnDamage | None = None) -> AsyncIterator[StoredKey]:
        """Every live key of every namespace. Damage is treated as in `journals`."""

    @abstractmethod
    async def restore(self, journal: StoredJournal) -> bool:
        """Store a whole journal at once. False if its code is taken."""

    @abstractmethod
    async def wipe_freed_space(self) -> list[str]:
        """Clear what was deleted out of the files. Returns lines for the operator on what is left."""

    async def flaws(self) -> list[str]:
        """Lines for the operator on damage that `journals` and `stored_keys` miss. It may take long."""
        return []
