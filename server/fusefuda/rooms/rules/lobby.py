"""Taking and leaving seats, the host's powers, and the start of the match."""

from collections.abc import Sequence
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from fusefuda.engine import Event, Refusal, Seat, public
from fusefuda.library import Library
from fusefuda.rooms.rules import ledger, options
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.room import Ask, Member, Room
from fusefuda_protocol.messages import BotLevel, Configure

_MAX_REMOVED: Final = 100
_USUAL_FIRST_PROMPT: Final = 2
"""The id of a seat's first prompt in the match, if the lobby asked it once to be ready."""


def new_bot(seat: Seat, level: BotLevel) -> Member:
    return Member(f"Bot {seat.removeprefix('p')}", bot=level, ready=True)


def join(live: LiveRoom, person: Member, context: Context) -> Change | None:
    """Seat a new token, or welcome a known one back. None if there is nothing to store."""
    room = live.room
    assert person.token is not None
    if person.token in room.removed:
        raise Refusal("removed", "The host removed you from this room.", {"variant": "by_host"})
    seat = room.seat_of(person.token)
    if seat is None:
        if not room.free_seats:
            raise Refusal("room_full", "Every seat is taken.")
        seat = room.free_seats[0]
        seated = replace(person, name=person.name or seat.upper(), ready=len(room.seats) == 1)
        joined = _with_member(live, seat, seated, [public("joined", seat=seat, name=seated.name)])
        return replace(joined, account=context.payable(ledger.NEWCOMERS))
    member = room.members[seat]
    if member.bot:
        return _with_member(live, seat, replace(member, bot=None), [public("returned", seat=seat)])
    # A seat that has spent its budget still gets back in, but keeps its name.
    if room.match is not None or context.is_spent(ledger.extras_account(room, seat)):
        return None
    # Quick match and rematch keep a seat for a token before its first hello.
    completed = replace(
        member,
        entropy=person.entropy if member.entropy is None else member.entropy,
        name=person.name or member.name,
        ready=member.ready or len(room.seats) == 1,
        profile=person.profile or member.profile,
        unlocks=person.unlocks if person.profile else member.unlocks,
    )
    if completed == member:
        return None
    return replace(_with_member(live, seat, completed), account=ledger.extras_account(room, seat))


def ready(live: LiveRoom, seat: Seat) -> Change:
    return _with_member(live, seat, replace(live.room.members[seat], ready=True))


def leave(live: LiveRoom, seat: Seat) -> Change:
    _only_in_lobby(live.room)
    return Change(live.with_room(_vacated(live.room, seat)), [_about(live.room, seat, "left")])


def add_bot(live: LiveRoom, seat: Seat, level: BotLevel) -> Change:
    _only_host(live.room, seat)
    _only_in_lobby(live.room)
    if not live.room.free_seats:
        raise Refusal("room_full", "Every seat is taken.")
    free = live.room.free_seats[-1]
    bot = new_bot(free, level)
    return _with_member(live, free, bot, [public("joined", seat=free, name=bot.name)])


def remove(live: LiveRoom, seat: Seat, other: Seat) -> Change:
    room = live.room
    _only_host(room, seat)
    _only_in_lobby(room)
    if other == seat or other not in room.members:
        raise Refusal("not_allowed", "Nobody else sits in that seat.", {"variant": "empty_seat"})
    token = room.members[other].token
    removed = (*room.removed, token)[-_MAX_REMOVED:] if token else room.removed
    after = replace(_vacated(room, other), removed=removed)
    return Change(live.with_room(after), [_about(room, other, "removed")])


def configure(live: LiveRoom, seat: Seat, request: Configure, library: Library) -> Change | None:
    room, was = live.room, live.room.settings
    _only_host(room, seat)
    settings = replace(
        was,
        listed=was.listed if request.listed is None else request.listed,
        spectators=was.spectators if request.spectators is None else request.spectators,
        clock=was.clock if request.clock is UNSET else request.clock,
    )
    if request.options:
        chosen = options.chosen_in(library, room.game, was.options) | request.options
        values, pack = options.resolve(library, room.game, chosen)
        settings = replace(settings, options=values, pack=pack)
    if settings == was:
        return None
    room = replace(room, settings=settings)
    # The same options name another pack if its file was edited since the room was made.
    if (settings.options, settings.pack, settings.clock) != (was.options, was.pack, was.clock):
        _only_in_lobby(room)
        if any(each not in room.seats for each in room.people):
            raise Refusal(
                "bad_options", "Someone sits in a seat that this would take away.", {"variant": "seat_taken"}
            )
        members = {
            each: replace(member, ready=member.bot is not None)
            for each, member in room.members.items()
            if each in room.seats
        }
        room = replace(room, members=members, settings=replace(settings, edition=was.edition + 1))
    return Change(LiveRoom(room, library.by_hash(settings.pack) or live.game), [public("configured")])


def start_if_ready(live: LiveRoom, events: Sequence[Event] = ()) -> Change:
    room = live.room
    if room.match is not None or room.free_seats or not all(each.ready for each in room.members.values()):
        return Change(live, events)
    position = live.referee.start(live.table)
    room = replace(room, match=position.match, outcome=position.outcome, revision=live.game.revision)
    room = replace(
        room, lobby_prompts={seat: ask.id for seat, ask in room.asks.items() if ask.id > _USUAL_FIRST_PROMPT}
    )
    after = LiveRoom(room, live.game, position.prompts, live.referee)
    return Change(after, [*events, public("started")], position.events)


def _with_member(live: LiveRoom, seat: Seat, member: Member, events: Sequence[Event] = ()) -> Change:
    return start_if_ready(
        live.with_room(replace(live.room, members={**live.room.members, seat: member})), events
    )


def _vacated(room: Room, seat: Seat) -> Room:
    members = {each: member for each, member in room.members.items() if each != seat}
    # The next person in this seat must not find the last one's answer acknowledged.
    return replace(room, members=members, asks={**room.asks, seat: Ask(room.asks.get(seat, Ask()).id + 1)})


def _about(room: Room, seat: Seat, kind: str) -> Event:
    return public(kind, seat=seat, name=room.members[seat].name)


def _only_host(room: Room, seat: Seat) -> None:
    if room.people[:1] != [seat]:
        raise Refusal("not_host", "Only the host can do that.")


def _only_in_lobby(room: Room) -> None:
    if room.match is not None:
        raise Refusal("not_allowed", "The match has started.", {"variant": "started"})
