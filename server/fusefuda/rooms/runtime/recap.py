"""What a seat was shown, or would have been, since its last own move. It is read from the journal."""

import asyncio
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import msgspec

from fusefuda.engine import Seat, heard_by
from fusefuda.engine.referee import ActMove
from fusefuda.rooms.rules.room import Ask
from fusefuda.rooms.runtime.broadcaster import Client
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.records import PlainRoom, Record
from fusefuda.store.interface import Entry
from fusefuda_protocol import merge_patch
from fusefuda_protocol.messages import Recap, RecapStep

MAX_STEPS: Final = 300
MAX_BYTES: Final = 256 * 1024
"""For the steps together. It keeps the frame well within what a socket may have queued."""
_RECORDS_PER_TURN: Final = 100


class _Moment(NamedTuple):
    """The game's state after a move, in plain maps and lists, and what the seat heard of that move."""

    state: Any
    revision: int
    events: list[dict[str, Any]]


async def recap_for(runner: RoomRunner, client: Client) -> Recap:
    """Only steps that the seat could see are kept or counted, so the caps tell of no secret one."""
    await runner.refresh()
    if not runner.live.room.match:
        return Recap({}, [])
    game = runner.live.game

    def view_at(moment: _Moment) -> dict[str, Any]:
        return game.view(records.typed_state(moment.state, moment.revision, game), client.viewer)

    moments = await _since_own_move(runner, client)
    view, size = view_at(moments[-1]), 0
    steps: list[RecapStep] = []
    # Newest first, so that no view is worked out for the steps beyond the caps.
    while len(moments) > 1:
        await _give_way(client)
        events = moments.pop().events
        before = view_at(moments[-1])
        step = RecapStep(merge_patch.diff(before, view), events)
        if _shows_anything(step):
            size += len(records.encode(step))
            if len(steps) == MAX_STEPS or size > MAX_BYTES:
                return Recap(view, steps[::-1], skipped=True)
            steps.append(step)
        view = before
    return Recap(view, steps[::-1])


def _shows_anything(step: RecapStep) -> bool:
    return bool(step.patch or step.events)


async def _since_own_move(runner: RoomRunner, client: Client) -> list[_Moment]:
    """The seat's last own move, or else the start of the match, and then every later move."""
    store = runner.node.store
    # The records since the latest checkpoint are often enough, and spare us reading the whole journal.
    latest = await store.load(runner.code)
    moments, complete = await _walk(latest, client)
    if not complete and latest[0].number > 0:
        moments, _ = await _walk(await store.read_all(runner.code), client)
    return moments


async def _walk(entries: Sequence[Entry], client: Client) -> tuple[list[_Moment], bool]:
    """The moves from the seat's last own one on, and whether these entries hold such a move."""
    moments: list[_Moment] = []
    found = False
    before: PlainRoom | None = None
    for count, (record, room) in enumerate(records.walk(entries), 1):
        if before is not None and _is_own_move(client.viewer, record, before, room):
            moments, found = [], True
        if room["match"] is not None and (record.move is not None or not moments):
            heard = heard_by(client.viewer, record.events)
            moments.append(_Moment(room["match"]["state"], room["revision"], heard))
        before = room
        if count % _RECORDS_PER_TURN == 0:
            await _give_way(client)
    return moments, found


def _is_own_move(seat: Seat, record: Record, before: PlainRoom, after: PlainRoom) -> bool:
    """A timeout, a stand-in bot and a forfeit all move for a seat whose player may have seen nothing."""
    if record.move is None or record.move.seat != seat:
        return False
    if isinstance(record.move, ActMove):
        # Only a person's act is noted as an answer.
        old, new = (msgspec.convert(room["asks"][seat], Ask) for room in (before, after))
        return new.answered != old.answered
    return seat not in after.get("forfeits", ())


async def _give_way(client: Client) -> None:
    """A long journal must not hold up other rooms' moves."""
    if client.share:
        await client.share.turn()
    await asyncio.sleep(0)
