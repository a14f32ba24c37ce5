"""Notes in each profile the rooms in which it has a seat.

A room is noted before the seat is stored, so a crash leaves at worst a note that the room does not bear out.
"""

from contextlib import suppress

from fusefuda.profiles.records import Standing, Visit
from fusefuda.profiles.visits import forget_visits, note_visit
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.room import Room
from fusefuda.store.interface import StoreDamaged


async def note_arrival(node: Node, room: Room, arrival: Arrival) -> None:
    """Call it before she is let in."""
    person = arrival.person
    if person.token is None or person.profile is None or room.practice:
        return
    if seat := room.seat_of(person.token):
        held = room.members[seat].profile
        # Quick match keeps a seat for a profile without noting it.
        is_new = held is None or (room.match is None and held in arrival.own)
    else:
        is_new = room.match is None and not arrival.resume
    if is_new:
        visit = Visit(standing_of(room), node.now())
        await note_visit(node.store, person.key or person.profile, room.code, visit, renew=seat is None)


async def note_seated(node: Node, room: Room) -> None:
    """Keeps the standing up to date, and takes in a room that was stored before there was an index."""
    if room.practice:
        return
    for member in room.members.values():
        # A room that was made for a pair or a rematch in a lost race has seats that nobody is told of.
        if member.profile and (room.match or member.ready or member.entropy):
            with suppress(StoreDamaged):
                await note_visit(node.store, member.profile, room.code, Visit(standing_of(room), node.now()))


async def note_rematch(node: Node, room: Room, at: int) -> None:
    """Its players may be away, and learn of it only from their lists."""
    for profile in _profiles(room):
        with suppress(StoreDamaged):
            await note_visit(node.store, profile, room.code, Visit(standing_of(room), at), renew=True)


async def forget_rematch(node: Node, room: Room, at: int) -> None:
    for profile in _profiles(room):
        with suppress(StoreDamaged):
            await forget_visits(node.store, profile, {room.code: Visit(standing_of(room), at)})


def standing_of(room: Room) -> Standing:
    if room.outcome is not None:
        return "over"
    if not room.settings.pace:
        return "live"
    return "slow lobby" if room.match is None else "slow match"


def _profiles(room: Room) -> set[str]:
    return {member.profile for member in room.members.values() if member.profile}
