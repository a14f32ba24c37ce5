"""What a client was told, kept small enough to hold for every frame of a long run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

_canonical = msgspec.msgpack.Encoder(order="sorted").encode


def view_hash(view: Mapping[str, Any]) -> int:
    """A hash of all in a view that follows from the journal alone. Who is connected does not."""
    room = view["room"]
    own = [view.get(part) for part in ("game", "prompt", "outcome")]
    return hash(
        _canonical([*own, room["phase"], room.get("asked"), room.get("clocks"), sorted(room["members"])])
    )


def event_hashes(events: Iterable[Mapping[str, Any]]) -> tuple[int, ...]:
    return tuple(hash(_canonical(event)) for event in events)


class SeenFrame(NamedTuple):
    """The view after one frame, and the frame's events."""

    is_snapshot: bool
    view: int
    events: tuple[int, ...]


@dataclass
class Transcript:
    """`sent` has every action sent for each prompt id: more than one only after a refusal."""

    seat: str | None = None
    frames: list[SeenFrame] = field(default_factory=list)
    sent: dict[int, list[dict[str, Any]]] = field(default_factory=dict)
    acknowledged: set[int] = field(default_factory=set)
    asked_again: set[int] = field(default_factory=set)
    saw_the_end: bool = False
    equals_fresh_snapshot: bool = False


class Finding(NamedTuple):
    """A broken promise. `kind` is one of KINDS."""

    kind: str
    room: str
    detail: str


KINDS = {
    "lost": "acknowledged actions lost",
    "doubled": "actions or chat lines applied twice",
    "forked": "clients told a history that the journal lacks",
    "drifted": "patched views unlike a fresh snapshot",
    "unfinished": "matches unfinished",
    "stuck": "players or clocks held up for good by a fault",
    "limited": "honest players refused by a limit",
    "missed": "faults that had no effect, and so proved nothing",
    "faulted": "server errors",
}
