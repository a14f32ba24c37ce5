"""A room that is a table of a tournament. Its seats are reserved and its terms fixed, so it has no host."""

from collections.abc import Collection

from msgspec import Struct

from fusefuda.engine import Refusal, Seat, public
from fusefuda.rooms.rules import seats
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.room import Room
from fusefuda_protocol import messages as m


def check_message(room: Room, message: m.ClientMessage) -> None:
    """The seat stays hers, under the name that the standings have."""
    if room.settings.fixture and isinstance(message, m.Leave | m.Rename):
        raise Refusal("not_allowed", "That cannot be done at an event's table.", {"variant": "event_table"})


def absentees(room: Room, withdrawn: Collection[Seat], late: bool) -> list[Seat]:
    """Who forfeits a match that has not begun. Once anyone has, the other is not asked to come."""
    if room.match is not None or room.free_seats:
        return []
    return list(withdrawn) or [seat for seat, member in room.members.items() if late and not member.ready]


class CallOff(Struct, frozen=True):
    """Empties the absentees' seats, which nobody can take again. So the match can never start."""

    withdrawn: tuple[Seat, ...]
    late: bool

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        room, told = live.room, []
        for seat in absentees(room, self.withdrawn, self.late):
            member = room.members[seat]
            room = seats.barring(seats.vacated(room, seat), member.tokens, seats.identity_of(member.profile))
            told.append(public("no_show", seat=seat, name=member.name))
        return Change(live.with_room(room), told) if told else None
