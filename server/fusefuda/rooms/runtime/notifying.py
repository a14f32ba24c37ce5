"""Hands a slow room's notices to the outbox."""

import asyncio
from functools import lru_cache
from typing import Final

from fusefuda.engine import AnyGame, Text
from fusefuda.library import texts_of
from fusefuda.notices.message import Message
from fusefuda.rooms.rules import deadlines
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.notices import Notice, due_notices
from fusefuda.rooms.runtime.runner import RoomRunner

_ARRIVAL_SECONDS: Final = 1
_MARGIN_MS: Final = 3600 * 1000
"""An id is remembered for this long after its notice can last be due, since nodes' clocks differ."""


def due_ids(runner: RoomRunner) -> set[str]:
    return {notice.id for notice in due_notices(runner.live, runner.presence, runner.now())}


async def post_due(runner: RoomRunner) -> set[str]:
    """Gives the ids of the notices that it has posted."""
    seen = due_notices(runner.live, runner.presence, runner.now())
    if any(notice.kind == "ready" and not notice.silent for notice in seen):
        # Other nodes learn of a new player's seat a moment before they learn that she is there.
        await asyncio.sleep(_ARRIVAL_SECONDS)
    # The player may be on another node, or may have moved there already.
    await runner.refresh()
    live, node, now = runner.live, runner.node, runner.now()
    due = due_notices(live, runner.presence, now)
    reminded = {notice.seat for notice in due if notice.kind == "reminder"}
    for notice in due:
        message = message_for(live, notice)
        # After a long outage both can be due at once, and the reminder says it all.
        silent = notice.silent or (notice.kind == "turn" and notice.seat in reminded)
        due_until = message.deadline or now + int(1000 * node.lifetime(live.room))
        profile = live.room.members[notice.seat].profile
        await node.outbox.post(notice.id, None if silent else message, profile, due_until + _MARGIN_MS)
    return {notice.id for notice in due}


@lru_cache(maxsize=64)
def _title(game: AnyGame) -> dict[str, str]:
    """Cached, because reading a game's texts costs ten times as much as the rest of a missed deadline."""
    return texts_of(game).get("game.name", Text(game.id)).by_language()


def message_for(live: LiveRoom, notice: Notice) -> Message:
    room = live.room
    # A notice is read long after it is sent, and by then a seat in a full lobby may be free again.
    may_tell_code = (
        room.settings.listed or room.settings.fixture or (room.match is not None and not room.free_seats)
    )
    return Message(
        kind=notice.kind,
        game=room.game,
        title=_title(live.game),
        seat=notice.seat,
        name=room.members[notice.seat].name,
        others=tuple(room.members[seat].name for seat in room.people if seat != notice.seat),
        code=room.code if may_tell_code else None,
        deadline=deadlines.running(live).get(notice.seat),
    )
