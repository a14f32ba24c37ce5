"""Tells which of a snapshot's events the player has not seen yet."""

from collections import deque
from typing import Any

Event = dict[str, Any]

_REMEMBERED = 200


class History:
    def __init__(self) -> None:
        self._heard: deque[Event] = deque(maxlen=_REMEMBERED)

    def hear(self, events: list[Event]) -> list[Event]:
        self._heard.extend(_lasting(events))
        return events

    def catch_up(self, recent: list[Event]) -> list[Event]:
        """A snapshot repeats the latest events. Skip those at its start that we have already had."""
        heard, recent = list(self._heard), _lasting(recent)
        sizes = range(min(len(heard), len(recent)), 0, -1)
        overlap = next((size for size in sizes if heard[-size:] == recent[:size]), 0)
        return self.hear(recent[overlap:])


def _lasting(events: list[Event]) -> list[Event]:
    return [event for event in events if event["kind"] != "point"]
