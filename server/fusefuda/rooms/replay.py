"""A finished room's journal, as a replay file."""

from collections.abc import Sequence

import msgspec

from fusefuda.replays import MatchRecord, RecordedStep, build_replay
from fusefuda.rooms import records
from fusefuda.rooms.live import LiveRoom
from fusefuda.store.interface import Entry


def replay_of(live: LiveRoom, entries: Sequence[Entry]) -> bytes:
    room = live.room
    assert room.outcome is not None
    steps: list[RecordedStep] = []
    for record, plain in records.walk(entries):
        if plain["match"] is not None and (record.move is not None or not steps):
            state = msgspec.convert(plain["match"]["state"], live.game.state_type)
            steps.append(RecordedStep(record.move, state, record.game_events, plain["revision"]))
    names = {seat: room.members[seat].name for seat in room.seats}
    seed = bytes.fromhex(room.seed)
    return build_replay(
        live.game, MatchRecord(room.code, seed, room.entropy, live.table, names, room.outcome, steps)
    )
