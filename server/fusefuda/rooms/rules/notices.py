"""Whom a slow room has to tell what, and when it has to be looked at next. Only public facts count."""

from typing import Final, Literal

from msgspec import Struct

from fusefuda.engine import Seat
from fusefuda.engine.dice import commitment
from fusefuda.rooms.rules import deadlines
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import Presence

Kind = Literal["ready", "turn", "reminder"]

_REMINDER_PART: Final = 4
"""The reminder comes when a quarter of the time is left."""
_LOOK_AGAIN_MS: Final = 60_000


class Notice(Struct, frozen=True):
    """It stays due for a while, and its `id` is how it goes out only once.

    A `silent` one is for a player who is there to see for herself.
    """

    id: str
    kind: Kind
    seat: Seat
    silent: bool


def due_notices(live: LiveRoom, presence: Presence, now: int) -> list[Notice]:
    room = live.room
    if not room.settings.pace:
        return []
    due: list[tuple[Kind, Seat, int]] = []
    if room.match is None and not room.free_seats:
        due += [("ready", seat, room.asks[seat].id) for seat in live.prompts]
    for seat, at in deadlines.running(live).items():
        if now < at:
            due.append(("turn", seat, at))
        if _reminder_at(at, room.settings.pace) <= now < at:
            due.append(("reminder", seat, at))
    # Codes are used again, and commitments are not.
    match = commitment(bytes.fromhex(room.seed))[:16]
    # A tab that was left open must not cost its owner the reminder.
    return [
        Notice(f"{match} {seat} {kind} {mark}", kind, seat, kind != "reminder" and seat in presence.present)
        for kind, seat, mark in due
    ]


def next_look(live: LiveRoom, now: int) -> int | None:
    """When something next falls due, given that all that was due at `now` has been tried."""
    room = live.room
    if not room.settings.pace or room.phase != "playing":
        return None
    running = deadlines.running(live)
    if len(running) < len(live.prompts) or deadlines.overdue_seat(live, now):
        # A bot has yet to move, or a missed turn could not be passed.
        return now + _LOOK_AGAIN_MS
    moments = [moment for at in running.values() for moment in (_reminder_at(at, room.settings.pace), at)]
    return min(moment for moment in moments if moment > now)


def changes_what_is_due(before: LiveRoom, after: LiveRoom) -> bool:
    old, new = before.room, after.room
    if new.match is None:
        return not new.free_seats and (old.free_seats, old.asks) != (new.free_seats, new.asks)
    return (
        old.match is None or old.deadlines != new.deadlines or before.prompts.keys() != after.prompts.keys()
    )


def _reminder_at(deadline: int, pace: int) -> int:
    return deadline - pace * deadlines.DAY_MS // _REMINDER_PART
