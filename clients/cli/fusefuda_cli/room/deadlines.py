"""A slow room's pace, deadlines and misses, in words."""

import time
from datetime import datetime

from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from fusefuda_protocol.views import RoomView

MISSES_TO_FORFEIT = 3

_SITTING_MS = 3_600_000


def pace_value(words: Words, pace: int | None) -> str:
    return words("pace.days", days=pace, variant=pace) if pace else words("pace.live")


def time_left(words: Words, deadline: int) -> str:
    """Rounded down, so that it never promises time that is not there."""
    hours, minutes = divmod(max(0, int(deadline / 1000 - time.time()) // 60), 60)
    days, hours = divmod(hours, 24)
    unit = "days" if days else "hours" if hours else "minutes"
    return words(f"left.{unit}", days=days, hours=hours, minutes=minutes)


def ticking(words: Words, deadline: int) -> str:
    """The time left, to the second in its last hour."""
    minutes, seconds = divmod(max(0, int(deadline / 1000 - time.time())), 60)
    if minutes >= 60:
        return time_left(words, deadline)
    return words("left.seconds", minutes=minutes, seconds=f"{seconds:02}")


def local_time(deadline: int) -> str:
    """With its zone, since the players may each have another."""
    return datetime.fromtimestamp(deadline / 1000).astimezone().strftime("%Y-%m-%d %H:%M %Z")


def misses(words: Words, room: RoomView, seat: str) -> str:
    """Empty if the seat has missed no deadline."""
    count = room.get("missed", {}).get(seat)
    return words("deadline.missed", count=count, limit=MISSES_TO_FORFEIT) if count else ""


def deadline_lines(scene: Scene, known: RoomView | None = None) -> list[str]:
    """Each running deadline that `known`, an earlier view of the room, did not have.

    One that only slips forward as its seat plays on is no news, and would crowd out the log.
    """
    words, room, lines = scene.words, scene.room, []
    for seat, at in room.get("deadlines", {}).items():
        before = known.get("deadlines", {}).get(seat) if known else None
        if before is None or not 0 <= at - before < _SITTING_MS:
            last = room.get("missed", {}).get(seat, 0) == MISSES_TO_FORFEIT - 1
            lines.append(
                words(
                    "deadline.own" if seat == scene.seat else "deadline.other",
                    seat=seat,
                    time=local_time(at),
                    left=time_left(words, at),
                    cost=words("deadline.forfeits" if last else "deadline.passes"),
                )
            )
    return lines
