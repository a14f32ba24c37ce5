"""What the operator types: a code, a profile, a network, a length of time or a line for players."""

import ipaddress
import re
import unicodedata
from contextlib import suppress
from typing import Final

from fusefuda import profiles
from fusefuda.engine import Refusal
from fusefuda.profiles import records
from fusefuda.profiles.records import Found
from fusefuda.rooms.rules.room import Room
from fusefuda.rooms.storage.records import last_room
from fusefuda.store import Store
from fusefuda.tournaments import storage as tournaments
from fusefuda.tournaments.rules.record import Tournament
from fusefuda_protocol.codes import normalise_code, read_invitation
from fusefuda_protocol.plain_text import plain_text

MAX_LINE: Final = 200
_UNITS: Final = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000, "w": 604_800_000}
_LONGEST: Final = 3650 * _UNITS["d"]


class Mistake(Exception):
    """The command cannot be carried out, and has changed nothing."""


def code_in(typed: str) -> str:
    if invitation := read_invitation(typed):
        return invitation.code
    raise Mistake(f"{typed[:80]!r} is not a room's code or link.")


async def room_named(store: Store, typed: str) -> Room:
    code = code_in(typed)
    if entries := await store.load(code):
        return last_room(entries)
    raise Mistake(f"There is no room {code}.")


async def room_to_unlist(store: Store, typed: str) -> Room:
    """Only a room can be on the list, so a code that an event has too means the room."""
    with suppress(Mistake):
        return await room_named(store, typed)
    found = await room_or_tournament_named(store, typed)
    if isinstance(found, Room):
        return found
    raise Mistake(
        f"{found.code} is an event, and neither events nor their tables are on the public list. "
        f"To end it, use `fusefuda admin close {found.code}`."
    )


async def room_or_tournament_named(store: Store, typed: str) -> Room | Tournament:
    """A room and an event may have the same code. A link says which is meant, and so does `e/CODE`."""
    link = re.search("(?:^|/)e/([^/?#]+)", folded(typed))
    code = normalise_code(link[1] if link else typed)
    tournament = None
    with suppress(Refusal):
        tournament = await tournaments.load(store, code) if code else None
    if tournament is None:
        if link:
            raise Mistake(f"There is no event {code or 'with that code'}.")
        return await room_named(store, typed)
    if not link and await store.load(tournament.code):
        raise Mistake(
            f"Both a room and an event have the code {code}. Give the link of the one that you mean."
        )
    return tournament


def is_profile(typed: str) -> bool:
    return re.fullmatch("[0-9a-f]{16,64}", folded(typed)) is not None


async def profile_named(store: Store, typed: str) -> Found:
    """By an id as `rooms` shows it, or by the whole fingerprint."""
    if not is_profile(typed):
        raise Mistake("A profile's id has 16 to 64 hexadecimal digits, as `fusefuda admin rooms` shows it.")
    start = folded(typed)
    ids = {
        await profiles.profile_of(store, item.key)
        async for item in store.stored_keys(lambda _: None)
        if item.namespace == records.NAMESPACE and item.key.startswith(start)
    }
    if len(ids) > 1:
        raise Mistake(f"More than one profile begins with {start}. Give the whole id, from `rooms --json`.")
    if not ids:
        raise Mistake(f"There is no profile {start}.")
    return await profiles.find(store, ids.pop())


def network_in(typed: str) -> str:
    """A bare IPv6 address stands for its /64, since one home has a whole one."""
    text = folded(typed)
    try:
        if "/" not in text and isinstance(address := ipaddress.ip_address(text), ipaddress.IPv6Address):
            text = str(address.ipv4_mapped or f"{address}/64")
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise Mistake(f"{typed[:80]!r} is neither a profile's id, an address nor a network.") from None


def milliseconds_in(typed: str) -> int:
    length = re.fullmatch("([0-9]{1,9}) ?([smhdw])", folded(typed))
    if length and 0 < (total := int(length[1]) * _UNITS[length[2]]) <= _LONGEST:
        return total
    raise Mistake("A length of time looks like 90s, 30m, 12h, 7d or 4w, and is at most 3650d.")


def line_in(typed: str) -> str:
    line = plain_text(typed)
    if len(line) > MAX_LINE:
        raise Mistake(f"That text has {len(line)} characters, and the most is {MAX_LINE}.")
    if any(unicodedata.category(letter) == "Cs" for letter in line):
        raise Mistake("That text is not in this terminal's encoding.")
    return line


def folded(typed: str) -> str:
    return plain_text(unicodedata.normalize("NFKC", typed)).lower()
