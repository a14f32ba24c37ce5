"""Tells which of a snapshot's events the player has not seen yet."""

from collections import deque
from typing import Any, NamedTuple

from fusefuda_cli.boards import board_of
from fusefuda_cli.scene import Line, Scene

Event = dict[str, Any]

_REMEMBERED = 200


class News(NamedTuple):
    """What a snapshot adds to the log."""

    events: list[Event]
    chat: list[Event]
    """Talk from before `events`."""
    skipped: bool = False
    """More has happened than the snapshot repeats."""
    left_off: int | None = None
    """How many of `events` had been seen before the client last stopped, if others had not."""

    def lines(self, scene: Scene) -> list[Line]:
        words, log_lines = scene.words, board_of(scene).log_lines
        mark = [] if self.left_off is None else [Line(words("log.left_off"), "notice")]
        gap = [Line(words("log.skipped"), "notice")] if self.skipped else []
        seen, new = self.events[: self.left_off or 0], self.events[self.left_off or 0 :]
        return [*log_lines([*self.chat, *seen]), *mark, *gap, *log_lines(new)]


class History:
    def __init__(self, left_off: int = 0) -> None:
        self.heard = left_off
        """The number of the last event."""
        self._started = False
        self._recent: deque[Event] = deque(maxlen=_REMEMBERED)
        self._last_chat: Event | None = None

    def hear(self, events: list[Event]) -> list[Event]:
        self.heard += len(events)
        self._recent.extend(_lasting(events))
        self._last_chat = next((each for each in reversed(events) if each["kind"] == "chat"), self._last_chat)
        return events

    def catch_up(self, recent: list[Event], heard: int, chat: list[Event], moved: bool = False) -> News:
        """Takes a snapshot's fields. `moved` says that it is another seat's, whose numbers are its own."""
        missed = heard - self.heard
        skipped = missed > len(recent)
        seen = max(0, len(recent) - missed)
        if not self._started:
            returning = self.heard > 0 and missed > 0
            left_off = len(_lasting(recent[:seen])) if returning else None
            news = News(_lasting(recent), chat, returning and skipped, left_off)
        elif moved or missed < 0 or heard < len(recent):
            # The last case is an older server, which numbers nothing.
            news = News(self._after_overlap(_lasting(recent)), [])
        else:
            news = News(_lasting(recent[seen:]), self._unheard(chat) if skipped else [], skipped)
        self.hear([*news.chat, *news.events])
        self.heard, self._started = heard, True
        return news

    def _unheard(self, chat: list[Event]) -> list[Event]:
        return chat[max((at for at, line in enumerate(chat, 1) if line == self._last_chat), default=0) :]

    def _after_overlap(self, recent: list[Event]) -> list[Event]:
        known = list(self._recent)
        sizes = range(min(len(known), len(recent)), 0, -1)
        return recent[next((size for size in sizes if known[-size:] == recent[:size]), 0) :]


def _lasting(events: list[Event]) -> list[Event]:
    return [event for event in events if event["kind"] != "point"]
