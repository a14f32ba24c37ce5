"""Who is still there, and who owes a move. The lobby, claims, rematches and quick match all go by this.

The aim: a person who is present always has a way on within a stated time, and one who owes nothing loses
nothing. Presence is not stored in the journal. Each node times absences for itself, and only while one of
its own players is there to wait, so a restart can make a wait longer but never shorter.
"""

from collections.abc import Collection, Iterator
from typing import Final, Literal

from msgspec import Struct

from fusefuda.engine import Seat
from fusefuda.rooms.rules.room import Room, Waits

LONGEST_STEP_MS: Final = 5000
"""A node looks once a second. A longer gap means that it was itself stalled, which is nobody's absence."""

_Timer = tuple[str, Literal["away", "owing", "unready"]]
"""Whose token, and what is being timed."""


class Spectator(Struct, frozen=True, order=True):
    """`identity` is the start of her profile's fingerprint, if her client sent one."""

    name: str
    identity: str = ""


class Audience(Struct, frozen=True):
    """`listed` may hold only some of a large audience."""

    count: int = 0
    listed: tuple[Spectator, ...] = ()


class Presence(Struct, frozen=True):
    present: frozenset[Seat] = frozenset()
    """Connected, to any node."""
    left: frozenset[Seat] = frozenset()
    """Away for longer than a reload takes."""
    gone: frozenset[Seat] = frozenset()
    """Away for so long that nobody need wait for them to host, to ask for a rematch, or to show up."""
    overdue: frozenset[Seat] = frozenset()
    """Away, asked for a move, and have kept the others waiting in that way for long enough to be claimed."""
    unready: frozenset[Seat] = frozenset()
    """Have kept a stranger from quick match waiting in the lobby for too long."""
    audience: Audience = Audience()


NOBODY: Final = Presence()


class Stopwatch(Struct, frozen=True):
    """Each timer's milliseconds as of `at`, and whether it is running."""

    at: int = 0
    timers: dict[_Timer, tuple[int, bool]] = {}

    def looking(
        self, room: Room, asked: Collection[Seat], present: Collection[Seat], now: int
    ) -> "Stopwatch":
        """The timers at `now`, started and stopped as the room now requires."""
        step = min(max(now - self.at, 0), LONGEST_STEP_MS)
        timers = {}
        for timer, running in _timers(room, asked, present):
            spent, was_running = self.timers.get(timer, (0, False))
            timers[timer] = spent + step * was_running, running
        return Stopwatch(now, timers)

    def presence(self, room: Room, waits: Waits, present: frozenset[Seat], audience: Audience) -> Presence:
        def past(what: str, seconds: float) -> frozenset[Seat]:
            return frozenset(
                seat
                for (token, timed), (spent, running) in self.timers.items()
                if timed == what and running and spent >= seconds * 1000 and (seat := room.seat_of(token))
            )

        return Presence(
            present,
            left=past("away", min(waits.reload, waits.away)),
            gone=past("away", waits.away),
            overdue=past("owing", waits.claim),
            unready=past("unready", waits.ready),
            audience=audience,
        )


def _timers(room: Room, asked: Collection[Seat], present: Collection[Seat]) -> Iterator[tuple[_Timer, bool]]:
    """A timer that is not named is back at zero. In a slow room, absence costs nothing."""
    if room.settings.pace:
        return
    for seat, member in room.members.items():
        if member.token is None:
            continue
        if seat not in present:
            yield (member.token, "away"), True
            yield (member.token, "owing"), seat in asked and member.bot is None and room.match is not None
        if room.settings.quick and room.match is None and not member.ready:
            yield (member.token, "unready"), any(other.ready for other in room.members.values())
