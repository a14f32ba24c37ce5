"""The deadlines of a slow room. Unlike a clock, a deadline is a moment, and comes whoever is there."""

from typing import Final

from fusefuda.engine import Seat, public, replace
from fusefuda.engine.referee import ActMove, TakebackMove
from fusefuda.rooms.rules import clocks, play
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Deadline, Room

DAY_MS: Final = 24 * 3600 * 1000
MISSES_TO_FORFEIT: Final = 3
_MOST_PASSES: Final = 100
"""A game whose passing move never ends the turn must not be played out in the player's absence."""
_AFTER_TAKEBACK_MS: Final = 10 * 60 * 1000
"""The least time that is left to someone who takes back the end of her turn."""


def running(live: LiveRoom) -> dict[Seat, int]:
    """The deadline of each person who is asked."""
    return {seat: each.at for seat, each in live.room.deadlines.items() if seat in live.prompts}


def followed(before: LiveRoom, change: Change, room: Room, now: int) -> Room:
    """`room`, with a full new deadline for each person whose turn `change` begins."""
    deadlines = {
        seat: _next_deadline(before, change, seat, now)
        for seat in room.people
        if seat in change.after.prompts
    }
    return replace(room, deadlines={**room.deadlines, **deadlines})


def overdue_seat(live: LiveRoom, now: int) -> Seat | None:
    return min(((at, seat) for seat, at in running(live).items() if at <= now), default=(0, None))[1]


def enforce(live: LiveRoom, now: int) -> Change | None:
    """The next passing move of a turn whose deadline has been missed, or the forfeit."""
    seat = overdue_seat(live, now)
    if seat is None:
        return None
    was = live.room.deadlines[seat]
    deadline = replace(was, missed=was.missed + (not was.passes), passes=was.passes + 1)
    live = live.with_room(replace(live.room, deadlines={**live.room.deadlines, seat: deadline}))
    if deadline.missed >= MISSES_TO_FORFEIT:
        return play.resign(live, seat, "deadlines")
    told = [] if was.passes else [public("timeout", seat=seat, variant="deadline")]
    action = live.game.passing_action(live.match.state, seat, live.prompts[seat])
    return play.make_move(live, ActMove(seat, action), told, final=True)


def _next_deadline(before: LiveRoom, change: Change, seat: Seat, now: int) -> Deadline:
    after = change.after
    assert after.room.settings.pace is not None
    was = after.room.deadlines.get(seat)
    turn = after.game.name_turn(after.match.state, seat)
    fresh = Deadline(now + after.room.settings.pace * DAY_MS, turn, was.missed if was else 0)
    taking_back = seat == change.actor and isinstance(change.move, TakebackMove)
    if was is None or was.passes >= _MOST_PASSES:
        return fresh
    if seat not in before.prompts:
        return replace(was, at=max(was.at, now + _AFTER_TAKEBACK_MS)) if taking_back else fresh
    if turn is None:
        another = seat == change.actor and clocks.begins_another_turn(before, change, seat)
    else:
        another = turn != was.turn
    if not another:
        return was
    # Undoing a turn and playing it again earns no time.
    if taking_back or (was.undone and not was.passes):
        return replace(was, turn=turn, undone=was.undone + (1 if taking_back else -1))
    return fresh
