"""Another match at the same table."""

from typing import Any

import msgspec
from msgspec.structs import replace

from fusefuda.engine import Refusal, Seat, public
from fusefuda.engine.seating import offered_sides
from fusefuda.rooms.rules import practice
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Member, Room, Settings


def ask(live: LiveRoom, seat: Seat, swap: bool | None) -> Change | None:
    room = live.room
    if room.phase != "over":
        raise Refusal(
            "not_allowed", "A rematch can be asked for once the match is over.", {"variant": "early_rematch"}
        )
    if room.practice:
        raise practice.refusal()
    wish = "any" if swap is None else "swap" if swap else "same"
    if room.next or room.rematch.get(seat) == wish:
        return None
    event = public("rematch", seat=seat, variant="swap") if swap else public("rematch", seat=seat)
    return Change(live.with_room(replace(room, rematch={**room.rematch, seat: wish})), [event])


def withdraw(live: LiveRoom, seat: Seat) -> Change | None:
    room = live.room
    if room.next or seat not in room.rematch:
        return None
    wishes = {other: wish for other, wish in room.rematch.items() if other != seat}
    return Change(live.with_room(replace(room, rematch=wishes)), [public("rematch_withdrawn", seat=seat)])


def is_agreed(room: Room, presence: Presence) -> bool:
    """All who asked are here, and all the other people have gone. A slow room needs only all the wishes."""
    if room.settings.pace:
        # Someone who forfeited by her deadlines may never come back to ask.
        waited_for = {seat for seat in room.people if room.forfeits.get(seat) != "deadlines"}
        return bool(room.rematch) and not room.next and waited_for.issubset(room.rematch)
    if not room.rematch or room.next or not presence.present.issuperset(room.rematch):
        return False
    return all(seat in room.rematch or seat in presence.gone for seat in room.people)


def next_table(live: LiveRoom) -> tuple[Settings, dict[Seat, Member]]:
    """The settings and the seats of the room that follows this one.

    The seat of a person who has gone is left free. A bot that stands in goes on keeping her seat.
    """
    room = live.room
    members = {
        seat: replace(each, ready=each.bot is not None, entropy=None, unlocks=())
        for seat, each in room.members.items()
        if each.bot or seat in room.rematch
    }
    return replace(room.settings, options=_next_options(live), edition=0, quick=False, fixture=None), members


def name_next(live: LiveRoom, code: str, wishes: dict[Seat, str]) -> Change | None:
    """None if another node was quicker, or the wishes by which the room was made have changed meanwhile."""
    room = live.room
    return None if room.next or room.rematch != wishes else Change(live.with_room(replace(room, next=code)))


def next_sides(live: LiveRoom) -> dict[Seat, str]:
    """Each seat's side in the rematch, as the wishes stand. Empty if the game has no sides to choose."""
    room = live.room
    sides = [side for seat in room.seats if (side := live.side(seat))]
    if not offered_sides(live.game) or len(sides) != len(room.seats):
        return {}
    wishes = room.rematch.values()
    if "swap" in wishes and "same" not in wishes:
        sides = [sides[-1], *sides[:-1]]
    return dict(zip(room.seats, sides, strict=True))


def _next_options(live: LiveRoom) -> dict[str, Any]:
    room = live.room
    if not (sides := next_sides(live)):
        return room.settings.options
    options = live.game.assign_sides(live.table.options, sides)
    changed = msgspec.json.decode(msgspec.json.encode(options))
    return room.settings.options | {name: value for name, value in changed.items() if value is not None}
