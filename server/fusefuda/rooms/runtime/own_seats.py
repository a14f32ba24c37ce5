"""The seats that a profile holds, found by reading each room that it has noted."""

from collections.abc import AsyncIterator
from contextlib import suppress
from math import inf
from typing import Final, NamedTuple

import msgspec

from fusefuda import profiles, shares
from fusefuda.engine import Refusal, Seat
from fusefuda.profiles.records import Found, Visit
from fusefuda.profiles.visits import forget_visits
from fusefuda.rooms.rules import deadlines
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.requests import ShutOut
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store.interface import NewerFormat, StoreDamaged
from fusefuda_protocol.bodies import ProfileMatch

_GRACE_MS: Final = 10 * 60 * 1000
"""A note that is younger may be of a seat which is just being taken."""
_PHASES: Final = ("playing", "lobby", "over")


class _Held(NamedTuple):
    live: LiveRoom
    seat: Seat
    profile: str


async def matches_of(hub: Hub, found: Found) -> list[ProfileMatch]:
    """Those that wait for her first, then by phase, by deadline, and the newest first."""
    matches = [_match(live, seat) async for live, seat, _ in _seats(hub, found)]
    return sorted(
        matches,
        key=lambda each: (
            not each.your_move,
            _PHASES.index(each.phase),
            not each.rematch_offered,
            each.deadline or inf,
        ),
    )


async def shut_out_replaced_keys(hub: Hub, found: Found) -> None:
    """Close the sockets that the replaced keys have open. A hello looks its key up for itself."""
    replaced = await profiles.replaced_keys(hub.node.store, found)
    async for live, seat, profile in _seats(hub, found):
        # The room may have expired since it was read.
        with suppress(Refusal):
            await (await hub.open(live.room.code)).commit(ShutOut(seat, profile, replaced))


async def _seats(hub: Hub, found: Found) -> AsyncIterator[_Held]:
    """One room at a time, the newest first. Notes that prove false are dropped."""
    store, settled = hub.node.store, hub.node.now() - _GRACE_MS
    aliases = found.aliases
    is_own: dict[str, bool] = {}
    stale: dict[str, Visit] = {}
    for code, visit in sorted(found.record.rooms.items(), key=lambda each: -each[1].at):
        if share := shares.current.get():
            await share.turn()
        try:
            live = await hub.peek(code)
        except (NewerFormat, StoreDamaged):
            continue
        except Refusal as refusal:
            # A missing game may be installed again, and a damaged room restored.
            if refusal.code == "no_such_room" and visit.at < settled:
                stale[code] = visit
            continue
        if live.room.settings.fixture and live.room.free_seats:  # It was called off.
            stale[code] = visit
            continue
        seated = {seat: each.profile for seat, each in sorted(live.room.members.items()) if each.profile}
        for seat, profile in seated.items():
            if profile not in is_own:
                is_own[profile] = await profiles.leads_to(store, profile, found)
            if is_own[profile]:
                yield _Held(live, seat, profile)
        # A join that is under way has brought rooms whose profile does not lead here yet.
        if visit.at < settled and not any(is_own[each] or each in aliases for each in seated.values()):
            stale[code] = visit
    if stale:
        await forget_visits(store, found.id, stale)


def _match(live: LiveRoom, seat: Seat) -> ProfileMatch:
    """Only public facts, but for which seat is hers."""
    room, running = live.room, deadlines.running(live)
    return ProfileMatch(
        code=room.code,
        game=room.game,
        phase=room.phase,
        seat=seat,
        your_move=seat in live.prompts and room.members[seat].bot is None,
        names={each: room.members[each].name for each in room.seats if each in room.members},
        pace=room.settings.pace,
        deadline=running.get(seat) or min(running.values(), default=None),
        outcome=msgspec.to_builtins(room.outcome),
        rematch_offered=bool(room.rematch) and seat not in room.rematch and not room.next,
    )
