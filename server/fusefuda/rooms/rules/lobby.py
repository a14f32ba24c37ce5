"""Taking and leaving seats, the host's powers, and the start of the match."""

from collections.abc import Sequence
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from fusefuda.engine import Event, Refusal, Seat, public
from fusefuda.library import Library
from fusefuda.rooms.rules import devices, ledger, options, practice, rated, seats
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Member, Room
from fusefuda_protocol.messages import BotLevel, Configure

_USUAL_FIRST_PROMPT: Final = 2
"""The id of a seat's first prompt in the match, if the lobby asked it once to be ready."""
_FREED_KEPT: Final = 10


def new_bot(seat: Seat, level: BotLevel) -> Member:
    return Member(f"Bot {seat.removeprefix('p')}", bot=level, ready=True)


def join(live: LiveRoom, arrival: Arrival, context: Context) -> Change | None:
    """Seat a new token, or welcome a known one back. None if there is nothing to store."""
    recognised = devices.recognise(live, arrival, context)
    return _enter(recognised.after if recognised else live, arrival, context) or recognised


def _enter(live: LiveRoom, arrival: Arrival, context: Context) -> Change | None:
    room, person = live.room, arrival.person
    assert person.token is not None
    if seats.is_barred(room, person.token, arrival.aliases):
        raise seats.why_barred(room)
    seat = room.seat_of(person.token)
    if seat is None:
        if room.settings.fixture:
            raise Refusal("room_full", "The seats at this table are reserved.", {"variant": "reserved"})
        if not room.free_seats:
            raise Refusal("room_full", "Every seat is taken.")
        seat = room.free_seats[0]
        name = person.name or dict(room.freed).get(person.token) or seat.upper()
        newcomer = replace(person, name=name, ready=len(room.seats) == 1 or room.practice is not None)
        joined = _taking(live, seat, newcomer)
        return replace(joined, account=context.payable(ledger.NEWCOMERS))
    member = room.members[seat]
    unlocks = person.unlocks if member.profile in arrival.own else member.unlocks
    if member.bot:
        if room.match is None:
            member = replace(member, ready=False, entropy=person.entropy, unlocks=unlocks)
        return _with_member(live, seat, replace(member, bot=None), [public("returned", seat=seat)])
    # A seat that has spent its budget still gets back in, but keeps its name.
    if room.match is not None or context.is_spent(ledger.extras_account(room, seat)):
        return None
    # Quick match and rematch keep a seat for a token before its first hello.
    completed = replace(
        member,
        entropy=person.entropy if member.entropy is None else member.entropy,
        name=member.name if room.settings.fixture else person.name or member.name,
        ready=member.ready or len(room.seats) == 1,
        unlocks=unlocks,
    )
    completed = rated.greeted(room, completed, person.knows_rated)
    if seats.seated(room, seat, completed).members[seat] == member:
        return None
    return replace(_with_member(live, seat, completed), account=ledger.extras_account(room, seat))


def ready(live: LiveRoom, seat: Seat) -> Change:
    return _with_member(live, seat, replace(live.room.members[seat], ready=True))


def rename(live: LiveRoom, seat: Seat, name: str) -> Change | None:
    member = live.room.members[seat]
    room = seats.seated(live.room, seat, replace(member, name=name))
    if room.members[seat] == member:
        return None
    renamed = public("renamed", seat=seat, was=member.name, name=room.members[seat].name)
    return Change(live.with_room(room), [renamed])


def leave(live: LiveRoom, seat: Seat) -> Change:
    _only_in_lobby(live.room)
    return Change(live.with_room(seats.vacated(live.room, seat)), [_about(live.room, seat, "left")])


def add_bot(live: LiveRoom, seat: Seat, level: BotLevel) -> Change:
    _only_host(live.room, seat)
    _only_in_lobby(live.room)
    if live.room.settings.rated:
        raise rated.no_bots()
    if not live.room.free_seats:
        raise Refusal("room_full", "Every seat is taken.")
    free = live.room.free_seats[-1]
    return _taking(live, free, new_bot(free, level))


def remove(live: LiveRoom, seat: Seat, other: Seat) -> Change:
    """Whoever is removed stays out."""
    room = live.room
    member = _other_member(room, seat, other)
    after = seats.barring(seats.vacated(room, other), member.tokens, seats.identity_of(member.profile))
    return Change(live.with_room(after), [_about(room, other, "removed")])


def free_seat(live: LiveRoom, seat: Seat, other: Seat, presence: Presence) -> Change:
    """Whoever had the seat is welcome to come back and take a free one."""
    room = live.room
    member = _other_member(room, seat, other)
    if other in presence.present:
        raise Refusal("not_allowed", "That player is here.", {"variant": "not_away"})
    if member.token:
        room = replace(room, freed=(*room.freed, (member.token, member.name))[-_FREED_KEPT:])
    return Change(live.with_room(seats.vacated(room, other)), [_about(room, other, "seat_freed")])


def remove_spectator(live: LiveRoom, seat: Seat, name: str, presence: Presence) -> Change:
    _only_host(live.room, seat)
    spectator = next((each for each in presence.audience.listed if each.name == name), None)
    if spectator is None:
        raise Refusal("not_allowed", "Nobody of that name is watching.", {"variant": "not_watching"})
    after = seats.barring_spectator(live.room, spectator)
    return Change(live.with_room(after), [public("removed", name=name)])


def configure(live: LiveRoom, seat: Seat, request: Configure, library: Library) -> Change | None:
    room, was = live.room, live.room.settings
    _only_host(room, seat)
    if room.practice and (
        request.listed or request.options or request.clock or request.pace or request.rated
    ):
        raise practice.refusal()
    if request.listed and was.unlisted:
        raise Refusal("not_allowed", "The operator took this room off the list.", {"variant": "unlisted"})
    settings = replace(
        was,
        listed=was.listed if request.listed is None else request.listed,
        spectators=was.spectators if request.spectators is None else request.spectators,
        clock=(None if request.pace else was.clock) if request.clock is UNSET else request.clock,
        pace=was.pace if request.pace is UNSET else request.pace,
        rated=was.rated if request.rated is None else request.rated,
    )
    options.refuse_clock_with_pace(settings.clock, settings.pace)
    if request.options or settings.pace != was.pace:
        chosen = options.chosen_in(library, room.game, was.options)
        chosen = options.at_pace(live.game, chosen, was.pace, settings.pace) | (request.options or {})
        values, pack = options.resolve(library, room.game, chosen)
        settings = replace(settings, options=values, pack=pack)
    if settings == was:
        return None
    room = replace(room, settings=settings)
    # The same options name another pack if its file was edited since the room was made.
    if replace(settings, listed=was.listed, spectators=was.spectators) != was:
        _only_in_lobby(room)
        room = seats.closed_up(room)
        members = {
            each: replace(member, ready=member.bot is not None) for each, member in room.members.items()
        }
        room = replace(
            room, members=members, settings=replace(settings, edition=was.edition + 1, quick=False)
        )
    after = LiveRoom(room, library.by_hash(settings.pack) or live.game)
    if room.match is None:
        rated.check(after)
    return Change(after, [public("configured")])


def start_if_ready(live: LiveRoom, events: Sequence[Event] = ()) -> Change:
    room = live.room
    if room.match is not None or room.free_seats or not all(each.ready for each in room.members.values()):
        return Change(live, events)
    position = practice.opening(live) if room.practice else live.referee.start(live.table)
    room = replace(room, match=position.match, outcome=position.outcome, revision=live.game.revision)
    room = replace(
        room, lobby_prompts={seat: ask.id for seat, ask in room.asks.items() if ask.id > _USUAL_FIRST_PROMPT}
    )
    after = LiveRoom(room, live.game, position.prompts, live.referee)
    if unrated := rated.obstacle(after):
        after = after.with_room(replace(room, unrated=unrated))
    return Change(after, [*events, public("started")], position.events)


def _with_member(live: LiveRoom, seat: Seat, member: Member, events: Sequence[Event] = ()) -> Change:
    return start_if_ready(live.with_room(seats.seated(live.room, seat, member)), events)


def _taking(live: LiveRoom, seat: Seat, newcomer: Member) -> Change:
    room = seats.seated(live.room, seat, newcomer)
    return start_if_ready(live.with_room(room), [_about(room, seat, "joined")])


def _other_member(room: Room, seat: Seat, other: Seat) -> Member:
    _only_host(room, seat)
    _only_in_lobby(room)
    if other == seat or other not in room.members:
        raise Refusal("not_allowed", "Nobody else sits in that seat.", {"variant": "empty_seat"})
    return room.members[other]


def _about(room: Room, seat: Seat, kind: str) -> Event:
    return public(kind, seat=seat, name=room.members[seat].name)


def _only_host(room: Room, seat: Seat) -> None:
    if room.host != seat:
        raise Refusal("not_host", "Only the host can do that.")


def _only_in_lobby(room: Room) -> None:
    if room.match is not None:
        raise Refusal("not_allowed", "The match has started.", {"variant": "started"})
