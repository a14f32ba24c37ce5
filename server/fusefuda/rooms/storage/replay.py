"""A finished room's journal, as a replay file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fusefuda.engine import AnyGame
from fusefuda.replays import MatchRecord, RecordedStep, build_replay
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.storage import records
from fusefuda.store.interface import Entry


def replay_of(live: LiveRoom, entries: Sequence[Entry]) -> bytes:
    room = live.room
    assert room.outcome is not None
    names = {seat: room.members[seat].name for seat in room.seats}
    seed, steps = bytes.fromhex(room.seed), _Steps(live.game, entries)
    return build_replay(
        live.game,
        MatchRecord(
            room.code, seed, room.entropy, live.table, names, room.outcome, steps, live.why_it_ended()
        ),
    )


@dataclass
class _Steps:
    """Read afresh from the journal each time, so that only a state or two are in memory at once."""

    game: AnyGame
    entries: Sequence[Entry]

    def __iter__(self) -> Iterator[RecordedStep]:
        begun = False
        for record, plain in records.walk(self.entries):
            if plain["match"] is not None and (record.move is not None or not begun):
                begun = True
                state = records.typed_state(plain["match"]["state"], plain["revision"], self.game)
                yield RecordedStep(record.move, state, record.game_events, plain["revision"])
