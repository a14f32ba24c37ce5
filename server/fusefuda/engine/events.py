"""What happened, and who may hear of it."""

from collections.abc import Iterable
from typing import Any, Final

from msgspec import Struct

Seat = str
"""`p1`, `p2` and so on."""

Viewer = str
"""A seat, `SPECTATOR` or `REVEALED`."""

SPECTATOR: Final = "spectator"
REVEALED: Final = "revealed"
"""The viewer of a finished match's replay who is shown every secret."""


class Event(Struct, frozen=True, array_like=True):
    """`data` is `{kind, ...}`: facts, never a sentence. `to` is its audience; None is everyone."""

    data: dict[str, Any]
    to: tuple[Viewer, ...] | None = None

    def reaches(self, viewer: Viewer) -> bool:
        return self.to is None or viewer in self.to or viewer == REVEALED


def public(kind: str, /, **facts: Any) -> Event:
    return Event({"kind": kind, **facts})


def private(to: Iterable[Viewer], kind: str, /, **facts: Any) -> Event:
    return Event({"kind": kind, **facts}, tuple(to))


def heard_by(viewer: Viewer, events: Iterable[Event]) -> list[dict[str, Any]]:
    """The event filter: with a game's `view`, the only way out for a fact."""
    return [event.data for event in events if event.reaches(viewer)]
