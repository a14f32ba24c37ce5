"""Who sits where, and who may not come in."""

from collections.abc import Iterable
from typing import Final

from fusefuda.engine import Refusal, Seat, replace
from fusefuda.rooms.rules.names import distinct_name, name_key
from fusefuda.rooms.rules.presence import Spectator
from fusefuda.rooms.rules.room import Ask, Member, Room, fingerprint

MAX_BARRED: Final = 200


def identity_of(profile: str | None) -> str:
    return (profile or "")[:16]


def seated(room: Room, seat: Seat, member: Member) -> Room:
    """The room with `member` in that seat, under a name that no other seat has."""
    others = (other.name for each, other in room.members.items() if each != seat)
    named = replace(member, name=distinct_name(member.name, others))
    return replace(room, members={**room.members, seat: named})


def vacated(room: Room, seat: Seat) -> Room:
    members = {each: member for each, member in room.members.items() if each != seat}
    # The next person in this seat must not find the last one's answer acknowledged.
    return replace(room, members=members, asks={**room.asks, seat: Ask(room.asks.get(seat, Ask()).id + 1)})


def closed_up(room: Room) -> Room:
    """After the number of seats has fallen: people move down to free seats, and then to the bots' seats."""
    people = [seat for seat, member in room.members.items() if member.token]
    if len(people) > len(room.seats):
        message = "More people are seated than this would leave seats for."
        raise Refusal("bad_options", message, {"variant": "seat_taken"})
    places = [
        *room.free_seats,
        *(seat for seat in reversed(room.seats) if seat in room.members.keys() - people),
    ]
    moves = dict(zip(sorted(set(people) - set(room.seats)), places, strict=False))
    members = {
        moves.get(seat, seat): member
        for seat, member in room.members.items()
        if seat in moves or (seat in room.seats and seat not in moves.values())
    }
    asks = dict(room.asks)
    for old, new in moves.items():
        # An id that neither seat has had, so that no answer given before the move fits a prompt after it.
        asks[old] = asks[new] = Ask(max(asks.get(seat, Ask()).id for seat in (old, new)) + 1)
    return replace(room, members=members, asks=asks)


def barring(room: Room, tokens: Iterable[str], identity: str = "") -> Room:
    """The room, closed to those tokens and to any newcomer with that profile."""
    marks = [mark for mark in (*tokens, _profile_mark(room, identity)) if mark]
    return replace(room, removed=(*room.removed, *marks)[-MAX_BARRED:])


def barring_spectator(room: Room, spectator: Spectator) -> Room:
    """Without a profile of her own, there is only her name to know her by."""
    return barring(room, [_profile_mark(room, spectator.identity) or _name_mark(spectator.name)])


def is_barred(room: Room, token: str, aliases: Iterable[str]) -> bool:
    return token in room.removed or (room.seat_of(token) is None and _bars_profile(room, aliases))


def why_barred(room: Room) -> Refusal:
    if room.settings.fixture:
        return Refusal("removed", "This match of the event was called off.", {"variant": "event_forfeit"})
    if room.settings.quick:
        return Refusal("removed", "This quick match was called off.", {"variant": "no_show"})
    return Refusal("removed", "The host removed you from this room.", {"variant": "by_host"})


def is_barred_spectator(room: Room, name: str, aliases: Iterable[str]) -> bool:
    if room.settings.fixture:  # It has no host, and bars only a no-show from her seat.
        return False
    return _bars_profile(room, aliases) or _name_mark(name) in room.removed


def _bars_profile(room: Room, aliases: Iterable[str]) -> bool:
    return any(f"profile {identity}" in room.removed for identity in aliases)


def _profile_mark(room: Room, identity: str) -> str | None:
    """People who share a computer share a profile. One that somebody still seated has is not barred."""
    shared = any(identity_of(member.profile) == identity for member in room.members.values())
    return f"profile {identity}" if identity and not shared else None


def _name_mark(name: str) -> str:
    return f"name {fingerprint(name_key(name))[:16]}"
