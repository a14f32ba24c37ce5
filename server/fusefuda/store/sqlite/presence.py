"""Who is connected on which process, and what other processes did. The caller holds a transaction."""

import json
import time
from collections.abc import Collection, Mapping, Sequence

from apsw import Connection

from fusefuda.store.interface import PRESENCE_LIFETIME, Head, RoomStatus
from fusefuda.store.sqlite.file import DAMAGE
from fusefuda.store.sqlite.journals import LAST_NUMBER

# One row for all the rooms: fetching a row hands the GIL back and forth.
STATUSES = f"""
    SELECT json_group_array(json_array(
        code, expires, records.id & {LAST_NUMBER}, hex(op),
        (SELECT json_group_array(present) FROM presence JOIN nodes USING (node)
         WHERE presence.code = rooms.code AND node != :node AND nodes.expires > :now)
    ))
    FROM json_each(:codes) CROSS JOIN rooms ON code = value CROSS JOIN records ON records.id = (
        SELECT max(id) FROM records WHERE id BETWEEN rooms.id << 32 AND (rooms.id << 32) + {LAST_NUMBER}
    )
    WHERE expires > :now
"""
GONE = RoomStatus(None)


class Presence:
    """This node's rows. Used on the writer's thread alone."""

    def __init__(self, node: str) -> None:
        self._node = node
        self._data_version: int | None = None
        self._quiet_until: dict[str, float] = {}
        self._written: tuple[float | None, ...] = ()

    def announce(self, database: Connection, code: str, present: Collection[str]) -> None:
        if present:
            row = (code, self._node, json.dumps(list(present)))
            database.execute("REPLACE INTO presence VALUES (?, ?, ?)", row)
        else:
            database.execute("DELETE FROM presence WHERE code = ? AND node = ?", (code, self._node))

    def extend(self, database: Connection) -> bool:
        """Renew this node's expiry. False if its row has been purged."""
        expires = self._next_expiry(database)
        # A later expiry than ours was written before the clock was set back.
        database.execute("UPDATE nodes SET expires = ?1 WHERE expires > ?1 + 1", (expires,))
        database.execute("UPDATE nodes SET expires = ? WHERE node = ?", (expires, self._node))
        return database.changes() > 0

    def expiry(self, database: Connection) -> float | None:
        expires: float | None = database.execute(
            "SELECT expires FROM nodes WHERE node = ?", (self._node,)
        ).get
        return expires

    def is_as_written(self, database: Connection) -> bool:
        """Whether this node has a row, with an expiry that no other process has moved."""
        expires = self.expiry(database)
        return expires is not None and expires in self._written

    def moved_to(self, expires: float | None) -> None:
        """Record this node's new expiry, after all the expiries in the file have been moved."""
        self._written = (expires,)
        self._quiet_until = {}

    def _next_expiry(self, database: Connection) -> float:
        expires = time.time() + PRESENCE_LIFETIME
        # Remember both expiries, since the row keeps the old one if the transaction fails.
        self._written = (self.expiry(database), expires)
        return expires

    def replace(self, database: Connection, rooms: Mapping[str, Collection[str]]) -> None:
        expires = self._next_expiry(database)
        self.withdraw(database)
        database.execute("INSERT INTO nodes VALUES (?, ?)", (self._node, expires))
        for code, present in rooms.items():
            self.announce(database, code, present)

    def withdraw(self, database: Connection) -> None:
        database.execute("DELETE FROM presence WHERE node = ?", (self._node,))
        database.execute("DELETE FROM nodes WHERE node = ?", (self._node,))

    def status(self, database: Connection, code: str) -> RoomStatus:
        return self._read(database, [code])[0][code]

    def changed_statuses(
        self, database: Connection, codes: Sequence[str], trusted: bool
    ) -> dict[str, RoomStatus]:
        """Leaves out what cannot have changed: SQLite tells whether any other connection has written."""
        version = database.execute("PRAGMA data_version").get
        known = self._quiet_until if trusted and version == self._data_version else {}
        now = time.time()
        quiet = {code: until for code in codes if (until := known.get(code, 0.0)) > now}
        statuses, newly_quiet = self._read_around_damage(
            database, [code for code in codes if code not in quiet]
        )
        self._data_version, self._quiet_until = version, quiet | newly_quiet
        return statuses

    def recheck(self, code: str) -> None:
        """Report this room again: its expiry may have moved."""
        self._quiet_until.pop(code, None)

    def _read_around_damage(
        self, database: Connection, codes: list[str]
    ) -> tuple[dict[str, RoomStatus], dict[str, float]]:
        try:
            return self._read(database, codes)
        except DAMAGE:
            if len(codes) == 1:
                return {codes[0]: GONE}, {}
        statuses, quiet = self._read_around_damage(database, codes[::2])
        more_statuses, more_quiet = self._read_around_damage(database, codes[1::2])
        return statuses | more_statuses, quiet | more_quiet

    def _read(self, database: Connection, codes: list[str]) -> tuple[dict[str, RoomStatus], dict[str, float]]:
        """The rooms' statuses, and until when each stays true if nobody writes."""
        statuses = dict.fromkeys(codes, GONE)
        quiet_until: dict[str, float] = {}
        if codes:
            values: dict[str, str | float] = {
                "codes": json.dumps(codes),
                "node": self._node,
                "now": time.time(),
            }
            rooms = database.execute(STATUSES, values).get
            for code, expires, number, op, nodes in json.loads(rooms):
                # Whether a subquery's array stays an array or becomes text depends on SQLite's version.
                lists = json.loads(nodes) if isinstance(nodes, str) else nodes
                elsewhere = frozenset(name for present in lists for name in _names(present))
                statuses[code] = RoomStatus(Head(number, bytes.fromhex(op)), elsewhere)
                if not elsewhere:
                    quiet_until[code] = expires
        return statuses, quiet_until


def _names(present: str) -> list[str]:
    try:
        names: list[str] = json.loads(present)
    except (TypeError, ValueError):
        return []  # A damaged row must not cost a sound room.
    return names


def purge(database: Connection) -> None:
    database.execute("DELETE FROM nodes WHERE expires <= ?", (time.time(),))
    database.execute("DELETE FROM presence WHERE node NOT IN (SELECT node FROM nodes)")
