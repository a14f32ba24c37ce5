"""The tokens by which one person opens her seat from several devices, and the keys that vouch for them."""

from typing import Final

from msgspec import Struct

from fusefuda.engine import Refusal, Seat, replace
from fusefuda.rooms.rules import ledger, seats
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.room import Device, Member, Room

MAX_DEVICES: Final = 8
"""Besides the token that took the seat. One more pushes out the oldest, which can resume again."""
_REPLACED_KEPT: Final = 100


class Arrival(Struct, frozen=True):
    """A hello, with what the store knows of its key. `person` has no profile if that key was replaced."""

    person: Member
    resume: bool = False
    seat: Seat | None = None
    """The one to resume, of several."""
    aliases: frozenset[str] = frozenset()
    """The identities of all the keys that her profile has or had, by which a bar knows her."""
    own: frozenset[str] = frozenset()
    """Those of the seats' profiles that her key opens."""
    key_replaced: bool = False
    token_shut_out: bool = False
    """The key that vouched for her token was replaced, which the room may not have been told."""


def recognise(live: LiveRoom, arrival: Arrival, context: Context) -> Change | None:
    """Let the token open the seat of her profile, or give her seat its profile. None if neither is due."""
    room, person = live.room, arrival.person
    assert person.token is not None
    seat = room.seat_of(person.token)
    reserved = room.settings.fixture and any(each.profile in arrival.own for each in room.members.values())
    if seat is None and not (arrival.resume or reserved):
        return None
    if seat is None:
        seat = _seat_to_resume(live, arrival)
    member = room.members[seat]
    if member.profile is None and person.profile is not None:
        member = replace(member, profile=person.profile, key=person.key)
    elif person.token not in member.tokens or arrival.token_shut_out or is_shut_out(member, person.token):
        member = _vouched(member, arrival)
    else:
        return None
    return Change(_with(live, seat, member), account=context.payable(ledger.devices_account(room, seat)))


def shut_out(live: LiveRoom, seat: Seat, profile: str, keys: tuple[str, ...]) -> Change | None:
    """Tell the seat, if it still is that profile's, that these keys were replaced."""
    member = live.room.members.get(seat)
    replaced = tuple(map(seats.identity_of, keys[-_REPLACED_KEPT:]))
    if member is None or member.profile != profile or set(replaced) <= set(member.replaced):
        return None
    return Change(_with(live, seat, replace(member, replaced=replaced)))


def is_shut_out(member: Member, token: str) -> bool:
    return bool(member.replaced) and seats.identity_of(member.key_of(token)) in member.replaced


def why_lost(room: Room, token: str) -> Refusal | None:
    """Why a token that was let in opens no seat now. None if it does."""
    seat = room.seat_of(token)
    if seat is not None:
        return _shut_out() if is_shut_out(room.members[seat], token) else None
    if token in room.removed:
        return seats.why_barred(room)
    return Refusal("removed", "You no longer have a seat in this room.")


def _seat_to_resume(live: LiveRoom, arrival: Arrival) -> Seat:
    room = live.room
    held = [
        seat
        for seat in room.seats
        if seat in room.members and room.members[seat].profile in arrival.own and arrival.seat in (None, seat)
    ]
    if held:
        return next((seat for seat in held if seat in live.prompts), held[0])
    if arrival.key_replaced:
        raise Refusal("key_replaced", "That key was replaced, and opens nothing now.")
    if seats.is_barred(room, arrival.person.token or "", arrival.aliases):
        raise seats.why_barred(room)
    raise Refusal("no_seat", "That key holds no such seat in this room.")


def _vouched(member: Member, arrival: Arrival) -> Member:
    token, key = arrival.person.token, arrival.person.key or arrival.person.profile
    assert token is not None
    # The key may have been replaced since it was looked up.
    if key is None or member.profile not in arrival.own or seats.identity_of(key) in member.replaced:
        raise _shut_out()
    if token == member.token:
        return replace(member, key=key)
    others = (each for each in member.devices if each.token != token)
    return replace(member, devices=(*others, Device(token, key))[-MAX_DEVICES:])


def _with(live: LiveRoom, seat: Seat, member: Member) -> LiveRoom:
    return live.with_room(replace(live.room, members={**live.room.members, seat: member}))


def _shut_out() -> Refusal:
    return Refusal("removed", "This seat's key was replaced on another device.", {"variant": "key_replaced"})
