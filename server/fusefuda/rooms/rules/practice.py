"""Rooms that begin at a prepared position, and count for nothing."""

import msgspec

from fusefuda.engine import AnyGame, Refusal, replace
from fusefuda.engine.referee import Match, Position
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import Practice


def prepared(game: AnyGame, match: Match, key: bytes) -> Practice:
    opening = msgspec.msgpack.encode(replace(match, undo_seat=None, undo={}))
    return Practice(opening, game.revision, key.hex())


def opening(live: LiveRoom) -> Position:
    practice, game = live.room.practice, live.game
    assert practice is not None
    match = msgspec.msgpack.decode(practice.opening, type=Match)
    state = match.state
    if practice.revision < game.revision:
        state = game.migrate_state(state, practice.revision)
    return live.referee.position(replace(match, state=msgspec.convert(state, game.state_type)))


def refusal() -> Refusal:
    return Refusal(
        "not_allowed",
        "A practice match begins at a prepared position, so it has no replay, rematch or settings.",
        {"variant": "practice"},
    )
