"""Clocks. Each record charges the time since the one before, up to a cap, so downtime costs little."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from fusefuda.engine import Prompt, Seat, public
from fusefuda.engine.referee import ActMove, TakebackMove
from fusefuda.rooms.rules import play
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Clock, Room

CHARGE_CAP_MS: Final = 5000
TICK_MS: Final = 3000
GRACE_MS: Final = 10_000
TIMEOUTS_TO_FORFEIT: Final = 3


def time_left(room: Room, now: int) -> dict[Seat, int]:
    spent = min(max(now - room.charged_at, 0), CHARGE_CAP_MS)
    return {
        seat: max(0, each.left - spent) if each.running else each.left for seat, each in room.clocks.items()
    }


def charged(before: LiveRoom, change: Change, room: Room, now: int, attended: bool) -> Room:
    """`room` with its clocks brought up to `now`, and started or stopped as `change` requires."""
    assert room.settings.clock is not None
    bank, increment = room.settings.clock.bank * 1000, room.settings.clock.increment * 1000
    old = room.clocks or {seat: Clock(bank, bank) for seat in room.seats}
    left = time_left(room, now)
    after_outage = now - room.charged_at > CHARGE_CAP_MS
    running = _should_run(change.after, attended)
    clocks = {}
    for seat, clock in old.items():
        remaining, timeouts = left.get(seat, bank), clock.timeouts
        restart = (seat in running) != clock.running or (clock.running and after_outage)
        if any(event.data == {"kind": "timeout", "seat": seat} for event in change.room_events):
            remaining, timeouts, restart = min(bank, max(increment, GRACE_MS)), timeouts + 1, True
        elif increment and seat == change.actor and begins_another_turn(before, change, seat):
            # A takeback returns the increment, so that undoing and redoing earns nothing.
            gain = -increment if isinstance(change.move, TakebackMove) else increment
            remaining, restart = max(0, remaining + gain), True
        clocks[seat] = Clock(remaining, remaining if restart else clock.shown, seat in running, timeouts)
    return replace(room, clocks=clocks, charged_at=now)


def due_in(live: LiveRoom, now: int, attended: bool) -> int | None:
    """Milliseconds until `tick` has something to do; None if it never will as things stand."""
    room = live.room
    running = {seat for seat, clock in room.clocks.items() if clock.running}
    if running != _should_run(live, attended):
        return 0
    if not running:
        return None
    left = time_left(room, now)
    return max(0, min(room.charged_at + TICK_MS - now, *(left[seat] for seat in running)))


def tick(live: LiveRoom, now: int, attended: bool) -> Change | None:
    """A timeout if one is due, or else an empty change, which charges the clocks.

    It is decided on the room as stored, so it can only ever answer the prompt that ran out.
    """
    if due_in(live, now, attended) != 0:
        return None
    for seat, left in time_left(live.room, now).items():
        clock = live.room.clocks[seat]
        if left == 0 and clock.running and seat in live.prompts:
            if clock.timeouts + 1 >= TIMEOUTS_TO_FORFEIT:
                return play.resign(live, seat, "timeouts")
            action = live.game.passing_action(live.match.state, seat, live.prompts[seat])
            return play.make_move(live, ActMove(seat, action), [public("timeout", seat=seat)], final=True)
    return Change(live)


def _should_run(live: LiveRoom, attended: bool) -> set[Seat]:
    return {seat for seat in live.prompts if live.room.members[seat].bot is None} if attended else set()


def begins_another_turn(before: LiveRoom, change: Change, seat: Seat) -> bool:
    """Whether the seat's question changed where all could see it: a secret action earns no time."""
    if change.move is None:
        return False
    if seat not in change.after.prompts:
        return True
    seen = any(event.to is None or set(before.room.members) <= set(event.to) for event in change.events)
    return seen and _question(before.prompts, seat) != _question(change.after.prompts, seat)


def _question(prompts: Mapping[Seat, Prompt], seat: Seat) -> tuple[str, str] | None:
    prompt = prompts.get(seat)
    return None if prompt is None else (prompt.key, prompt.topic)
