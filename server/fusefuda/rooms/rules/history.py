"""The recent events of a room, as a snapshot repeats them."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, Final

from fusefuda.engine import Event, Viewer

RECENT_EVENTS: Final = 60
RECENT_CHAT: Final = 50

Recipients = tuple[Viewer, ...] | None
Counts = Sequence[tuple[Recipients, int]]
"""How many events have gone to each set of recipients."""


class _Window:
    """Events with their places in the room's order. Chat is also kept apart, where play cannot oust it."""

    __slots__ = ("chat", "count", "recent")

    def __init__(self) -> None:
        self.recent: deque[tuple[int, Event]] = deque(maxlen=RECENT_EVENTS)
        self.chat: list[tuple[int, Event]] = []
        self.count = 0


class History:
    """Each set of recipients has its own window, so that secret events never push out those of others."""

    __slots__ = ("_place", "_windows")

    def __init__(self, events: Iterable[Event] = (), counts: Counts = ()) -> None:
        self._place = 0
        self._windows: dict[Recipients, _Window] = {}
        self.add(events)
        for recipients, count in counts:
            self._windows.setdefault(recipients, _Window()).count = count

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            window = self._windows.get(event.to)
            if window is None:
                window = self._windows[event.to] = _Window()
            self._place += 1
            window.count += 1
            window.recent.append((self._place, event))
            if event.data["kind"] == "chat":
                window.chat = [*window.chat[1 - RECENT_CHAT :], (self._place, event)]

    @property
    def latest_public(self) -> Event | None:
        window = self._windows.get(None)
        return window.recent[-1][1] if window and window.recent else None

    def events(self) -> list[Event]:
        kept = dict(each for window in self._windows.values() for each in (*window.chat, *window.recent))
        return [kept[place] for place in sorted(kept)]

    def counts(self) -> Counts:
        return [(recipients, window.count) for recipients, window in self._windows.items()]

    def count_heard_by(self, viewer: Viewer) -> int:
        return sum(count for recipients, count in self.counts() if recipients is None or viewer in recipients)

    def heard_by(self, viewer: Viewer) -> list[dict[str, Any]]:
        return self._all_heard_by(viewer)[-RECENT_EVENTS:]

    def earlier_chat(self, viewer: Viewer) -> list[dict[str, Any]]:
        """Those of the viewer's latest chat lines that are no longer among her recent events."""
        heard = self._all_heard_by(viewer)
        chat = [place for place, event in enumerate(heard) if event["kind"] == "chat"][-RECENT_CHAT:]
        return [heard[place] for place in chat if place < len(heard) - RECENT_EVENTS]

    def _all_heard_by(self, viewer: Viewer) -> list[dict[str, Any]]:
        return [event.data for event in self.events() if event.reaches(viewer)]
