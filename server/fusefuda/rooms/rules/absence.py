"""What a room does by itself about those who are not there."""

from fusefuda.engine import public, replace
from fusefuda.rooms.rules import seats
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.presence import Presence


def next_step(live: LiveRoom, presence: Presence) -> Change | None:
    """The one change that is due first, if any is."""
    if not (presence.left or presence.unready):
        return None
    return drop_no_show(live, presence) or pass_hosting(live, presence) or lapse_offer(live, presence)


def drop_no_show(live: LiveRoom, presence: Presence) -> Change | None:
    """The free seat tells the other player's client to queue again."""
    room = live.room
    if not room.settings.quick or room.match is not None or room.free_seats:
        return None
    for seat in room.people:
        if seat in presence.gone | presence.unready and presence.present - {seat}:
            member = room.members[seat]
            after = seats.barring(seats.vacated(room, seat), member.tokens)
            return Change(live.with_room(after), [public("no_show", seat=seat, name=member.name)])
    return None


def pass_hosting(live: LiveRoom, presence: Presence) -> Change | None:
    room = live.room
    heir = next((seat for seat in room.people if seat in presence.present), None)
    if heir is None or room.host not in presence.gone or room.outcome is not None:
        return None
    members = {heir: room.members[heir], **room.members}
    # By the time that the line is read, a lobby's seat may be empty or another's.
    told = public("hosting_passed", seat=heir, name=members[heir].name)
    # In a match the host has little to do, and the line would only be noise in the log.
    return Change(live.with_room(replace(room, members=members)), [] if room.match else [told])


def lapse_offer(live: LiveRoom, presence: Presence) -> Change | None:
    room = live.room
    seat = next((seat for seat in room.rematch if seat in presence.left), None)
    if seat is None or room.next:
        return None
    wishes = {other: wish for other, wish in room.rematch.items() if other != seat}
    lapsed = public("rematch_withdrawn", seat=seat, variant="left")
    return Change(live.with_room(replace(room, rematch=wishes)), [lapsed])
