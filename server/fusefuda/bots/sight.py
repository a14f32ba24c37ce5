"""Builds what a bot may see of a state. A bot gets nothing else."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec

from fusefuda.engine import AnyGame, Event, Prompt, Seat, Sight

REMEMBERED_EVENTS: Final = 60

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder().decode


def sight_of(game: AnyGame, state: Any, seat: Seat, prompt: Prompt, events: Sequence[Event]) -> Sight:
    """What a client in this seat would hold. `events` are the match's, oldest first and unfiltered.

    The view and the events pass through the wire's encoding, so they share no object with the state.
    """
    heard = []
    for event in reversed(events):
        if event.reaches(seat):
            heard.append(event.data)
            if len(heard) == REMEMBERED_EVENTS:
                break
    view, latest = _decode(_encode((game.view(state, seat), heard[::-1])))
    return Sight(seat, view, Prompt(prompt.key, prompt.choices, prompt.about), latest)
