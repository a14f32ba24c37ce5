"""Gathers who is in a room, on this node and on the others, into the `Presence` that its rules go by."""

from collections.abc import Iterable
from typing import Final

from fusefuda.engine import Seat
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import Audience, Presence, Spectator, Stopwatch
from fusefuda.rooms.rules.room import Waits

MAX_LISTED: Final = 50
"""How many spectators are named. Each coming and going is told at once only in an audience this small."""


class Attendance:
    """Nodes tell each other who is with them as a set of entries in the store.

    An entry is a seat, `~<identity> <name>` for a spectator, or `+<count> <name>` for the spectators who
    are not named. There the name of one who is keeps two nodes' equal counts apart.
    """

    __slots__ = ("_local", "_remote", "_stopwatch", "elsewhere", "here", "presence", "stale")

    def __init__(self) -> None:
        self.presence = Presence()
        self.here: frozenset[Seat] = frozenset()
        self.elsewhere: frozenset[str] = frozenset()
        """The other nodes' entries."""
        self.stale = False
        """Whether a large audience has changed since it was counted."""
        self._local = self._remote = Audience()
        self._stopwatch = Stopwatch()

    @property
    def is_timing(self) -> bool:
        """Whether time alone can change the presence."""
        return bool(self._stopwatch.timers)

    @property
    def entries(self) -> frozenset[str]:
        """This node's entries."""
        audience = self._local
        if not audience.count:
            return self.here
        unnamed = audience.count - len(audience.listed)
        named = (f"~{each.identity} {each.name}" for each in audience.listed)
        return self.here.union(named, [f"+{unnamed} {audience.listed[0].name}"] * bool(unnamed))

    @property
    def remote_spectators(self) -> tuple[Spectator, ...]:
        return self._remote.listed

    def count_spectators(self, spectators: Iterable[Spectator], *, at_once: bool = False) -> None:
        self.stale = self._local.count > MAX_LISTED and not at_once
        if not self.stale:
            everyone = tuple(dict.fromkeys(spectators))
            self._local = Audience(len(everyone), everyone[:MAX_LISTED])

    def hear_from_other_nodes(self, entries: frozenset[str]) -> None:
        if entries != self.elsewhere:
            self.elsewhere = entries
            parts = [(entry[0], *entry[1:].partition(" ")) for entry in entries if entry]
            named = sorted(Spectator(name, identity) for sign, identity, _, name in parts if sign == "~")
            unnamed = sum(int(count) for sign, count, _, _ in parts if sign == "+" and count.isdecimal())
            self._remote = Audience(len(named) + unnamed, tuple(named))

    def look(self, live: LiveRoom, here: frozenset[Seat], waits: Waits, now: int) -> None:
        room, local, remote = live.room, self._local, self._remote
        self.here, present = here, here | self.elsewhere.intersection(room.members)
        self._stopwatch = self._stopwatch.looking(room, live.prompts, present, now) if here else Stopwatch()
        # Two nodes can give out one name at once, so only a profile shows that two namesakes are one person.
        known_here = {each for each in local.listed if each.identity}
        listed = sorted([*local.listed, *(each for each in remote.listed if each not in known_here)])
        on_two_nodes = len(local.listed) + len(remote.listed) - len(listed)
        audience = Audience(local.count + remote.count - on_two_nodes, tuple(listed[:MAX_LISTED]))
        self.presence = self._stopwatch.presence(room, waits, present, audience)
