"""The position from which a practice match goes on."""

from collections.abc import Sequence

import msgspec

from fusefuda.engine import AnyGame, Dice, Seat
from fusefuda.engine.referee import Match
from fusefuda.rooms.storage import records
from fusefuda.store.interface import Entry


def redrawn(game: AnyGame, entries: Sequence[Entry], step: int, seat: Seat, key: bytes) -> Match | None:
    """The match after that step of its replay, with all that `seat` could not know drawn afresh.

    None if there is no such step, or the seat had nothing left to play. It reads the whole journal, so
    keep it off the event loop.
    """
    number = -1
    for record, room in records.walk(entries):
        if room["match"] is not None and (record.move is not None or number < 0):
            number += 1
            if number == step:
                match = msgspec.convert(room["match"], Match)
                state = records.typed_state(match.state, room["revision"], game)
                if room["outcome"] or seat in match.resigned or game.has_finished(state, seat):
                    return None
                return Match(match.seats, game.scramble(state, seat, Dice(key)), resigned=match.resigned)
    return None
