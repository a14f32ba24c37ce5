"""Another match at the same table."""

from typing import Any

import msgspec
from msgspec.structs import replace

from fusefuda.engine import Refusal, Seat, public
from fusefuda.rooms.rules import lobby
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Member, Room, Settings


def ask(live: LiveRoom, seat: Seat, swap: bool | None) -> Change | None:
    room = live.room
    if room.phase != "over":
        raise Refusal(
            "not_allowed", "A rematch can be asked for once the match is over.", {"variant": "early_rematch"}
        )
    wish = "any" if swap is None else "swap" if swap else "same"
    if room.next or room.rematch.get(seat) == wish:
        return None
    event = public("rematch", seat=seat, variant="swap") if swap else public("rematch", seat=seat)
    return Change(live.with_room(replace(room, rematch={**room.rematch, seat: wish})), [event])


def is_agreed(room: Room) -> bool:
    return bool(room.rematch) and room.next is None and all(seat in room.rematch for seat in room.people)


def next_table(live: LiveRoom) -> tuple[Settings, dict[Seat, Member]]:
    """The settings and the seats of the room that follows this one."""
    room = live.room
    members = {
        seat: lobby.new_bot(seat, each.bot)
        if each.bot
        else Member(each.name, each.token, profile=each.profile)
        for seat, each in room.members.items()
    }
    return replace(room.settings, options=_next_options(live), edition=0), members


def name_next(live: LiveRoom, code: str) -> Change | None:
    return None if live.room.next else Change(live.with_room(replace(live.room, next=code)))


def _next_options(live: LiveRoom) -> dict[str, Any]:
    room = live.room
    sides = [side for seat in room.seats if (side := live.side(seat))]
    if not live.game.sides or len(sides) != len(room.seats):
        return room.settings.options
    wishes = room.rematch.values()
    if "swap" in wishes and "same" not in wishes:
        sides = [sides[-1], *sides[:-1]]
    options = live.game.assign_sides(live.table.options, dict(zip(room.seats, sides, strict=True)))
    changed = msgspec.json.decode(msgspec.json.encode(options))
    return room.settings.options | {name: value for name, value in changed.items() if value is not None}
