"""The moves of a match that is too long for every one of them to have a step."""

from collections.abc import Iterable

import msgspec

from fusefuda.engine.referee import Move
from fusefuda.replays.file import MAX_MOVES, Abridgement


class MoveList:
    """Lists each different move once, until the list and its indexes would take more than `space` bytes.

    Very long matches mostly repeat the same moves, so the list is usually short.
    """

    def __init__(self, moves: Iterable[Move], space: int) -> None:
        self.count = 0
        self.places: list[int] = []
        """For each move from the first on, its place in the list."""
        listed: list[Move] = []
        known: dict[bytes, int] = {}
        for move in moves:
            self.count += 1
            encoded = msgspec.json.encode(move)
            place = known.get(encoded, len(listed))
            space -= len(str(place)) + 1 + (len(encoded) + 1 if place == len(listed) else 0)
            if space < 0 or self.count > MAX_MOVES:
                continue
            if place == len(listed):
                known[encoded] = place
                listed.append(move)
            self.places.append(place)
        # The last move always has a step of its own.
        self.abridgement = Abridgement(listed, missing=max(0, self.count - 1 - len(self.places)))
