"""The recent events of a room, as a snapshot repeats them."""

from collections import deque
from collections.abc import Iterable
from heapq import merge
from typing import Any, Final

from fusefuda.engine import Event, Viewer

RECENT_EVENTS: Final = 60


class History:
    """Each audience has a window of its own, so that secret events never push out those of others."""

    __slots__ = ("_count", "_windows")

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._count = 0
        self._windows: dict[tuple[Viewer, ...] | None, deque[tuple[int, Event]]] = {}
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            window = self._windows.get(event.to)
            if window is None:
                window = self._windows[event.to] = deque(maxlen=RECENT_EVENTS)
            self._count += 1
            window.append((self._count, event))

    @property
    def latest_public(self) -> Event | None:
        window = self._windows.get(None)
        return window[-1][1] if window else None

    def events(self) -> list[Event]:
        return [event for _, event in merge(*self._windows.values())]

    def heard_by(self, viewer: Viewer) -> list[dict[str, Any]]:
        return [event.data for event in self.events() if event.reaches(viewer)][-RECENT_EVENTS:]
