"""The bookkeeping that follows every change: prompt ids, clocks and deadlines."""

from msgspec.structs import replace

from fusefuda.rooms.rules import clocks, deadlines
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Ask

_NEVER_ASKED = Ask()


def settle(before: LiveRoom, change: Change, now: int, attended: bool) -> LiveRoom:
    """The room to store. `attended` says whether any of its players is connected."""
    after = change.after
    room = replace(after.room, asks=_renumbered(change))
    if room.settings.clock and room.match:
        room = clocks.charged(before, change, room, now, attended)
    elif room.settings.pace and room.match:
        room = deadlines.followed(before, change, room, now)
    return after.with_room(room)


def _renumbered(change: Change) -> dict[str, Ask]:
    asks = dict(change.after.room.asks)
    if change.actor is not None:
        ask = asks.get(change.actor, _NEVER_ASKED)
        last = (ask.answered, ask.answer) if change.answer is None else (ask.id, change.answer)
        asks[change.actor] = Ask(ask.id + 1, "", *last)
    for seat, prompt in change.after.prompts.items():
        ask = asks.get(seat, _NEVER_ASKED)
        question = f"{prompt.key}/{prompt.topic}"
        if question != ask.question:
            asks[seat] = Ask(ask.id + 1 if ask.question else ask.id, question, ask.answered, ask.answer)
    return asks
