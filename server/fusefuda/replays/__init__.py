"""A finished match as one file, and the proof that it follows from its seed."""

from fusefuda.replays.building import MatchRecord, RecordedStep, build_replay
from fusefuda.replays.file import MAX_REPLAY_BYTES, Replay, ReplayError, read_replay
from fusefuda.replays.verifying import verify_replay

__all__ = [
    "MAX_REPLAY_BYTES",
    "MatchRecord",
    "RecordedStep",
    "Replay",
    "ReplayError",
    "build_replay",
    "read_replay",
    "verify_replay",
]
