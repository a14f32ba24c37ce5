"""Looks up what a hello's profile key means in a room, for the rules to decide on."""

from fusefuda import logs, profiles
from fusefuda.engine import Refusal, replace
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.names import visible_name
from fusefuda.rooms.rules.room import Member, Room, fingerprint
from fusefuda.rooms.rules.seats import identity_of
from fusefuda.store.interface import Store, StoreDamaged
from fusefuda_protocol.messages import Hello

MIN_TOKEN = 22


async def arrival_of(store: Store, room: Room, hello: Hello) -> Arrival:
    arrival = Arrival(_person(hello), hello.resume, hello.seat)
    try:
        if hello.profile:
            arrival = await _with_profile(store, room, arrival, fingerprint(hello.profile))
        return replace(arrival, token_shut_out=await _is_shut_out(store, room, arrival.person.token))
    except StoreDamaged as error:
        # A damaged profile must not keep anybody from the seat that her token opens.
        logs.log.error("store_damaged", room=room.code, cause=str(error))
        return arrival


def _person(hello: Hello) -> Member:
    name = visible_name(hello.name)
    if hello.role == "spectator":
        return Member(name or "Guest")
    if hello.token is None or len(hello.token) < MIN_TOKEN:
        raise Refusal("bad_message", f"A player's `token` must have {MIN_TOKEN} to 64 characters.")
    # Another device may know her by another name, which must not replace the seat's.
    name = "" if hello.resume else name
    return Member(name, fingerprint(hello.token), entropy=hello.entropy, knows_rated=hello.ratings)


async def _with_profile(store: Store, room: Room, arrival: Arrival, key: str) -> Arrival:
    found = await profiles.find(store, key)
    arrival = replace(arrival, aliases=frozenset(map(identity_of, found.aliases)))
    if found.replaced:
        return replace(arrival, key_replaced=True)
    person = replace(
        arrival.person,
        profile=found.id,
        key=None if key == found.id else key,
        unlocks=tuple(found.record.unlocks.get(room.game, ())),
    )
    seated = {member.profile for member in room.members.values() if member.profile and person.token}
    own = [each for each in seated if await profiles.leads_to(store, each, found)]
    return replace(arrival, person=person, own=frozenset({found.id, *own}))


async def _is_shut_out(store: Store, room: Room, token: str | None) -> bool:
    if token is None or (seat := room.seat_of(token)) is None:
        return False
    key = room.members[seat].key_of(token)
    return key is not None and (await profiles.find(store, key)).replaced
