"""The sockets of one room on this node, and what each was last shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NewType, Protocol

from fusefuda.engine import SPECTATOR, Event, Refusal, Seat, Viewer, heard_by
from fusefuda.rooms import views
from fusefuda.rooms.history import History
from fusefuda.rooms.live import LiveRoom
from fusefuda.rooms.views import Shown
from fusefuda.shares import Share
from fusefuda_protocol.codec import encode
from fusefuda_protocol.merge_patch import Known, diff
from fusefuda_protocol.messages import Error, Patch, ServerMessage, Snapshot

Frame = NewType("Frame", bytes)


def frame_of(message: ServerMessage) -> Frame:
    return Frame(encode(message))


class Outlet(Protocol):
    """A socket's sending end. Neither method waits."""

    def send(self, frame: Frame) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(eq=False, slots=True)
class Guest:
    """One socket in a room. `token` is the fingerprint by which it holds its seat."""

    outlet: Outlet
    viewer: Viewer
    name: str
    token: str | None = None
    share: Share | None = None


@dataclass(slots=True)
class _Audience:
    shown: Shown
    guests: dict[Guest, None] = field(default_factory=dict)


class Gallery:
    """Guests who are shown the same share one view, one diff and one encoded frame."""

    __slots__ = ("_audiences", "_gone", "_live", "_present", "_room_part", "_turn_part")

    def __init__(self, live: LiveRoom) -> None:
        self._audiences: dict[Viewer, _Audience] = {}
        self._live = live
        self._present: frozenset[Seat] = frozenset()
        self._gone: frozenset[Seat] = frozenset()
        self._room_part = views.room_part(live, self._present)
        self._turn_part = views.turn_part(live)

    def __bool__(self) -> bool:
        return bool(self._audiences)

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(self._audiences) - {SPECTATOR}

    @property
    def spectators(self) -> int:
        return self.sockets_of(SPECTATOR)

    def sockets_of(self, viewer: Viewer) -> int:
        return len(self._audiences[viewer].guests) if viewer in self._audiences else 0

    def longest_here(self) -> Guest | None:
        """A seated guest if there is one, or else a spectator."""
        viewer = min(self._audiences, key=lambda viewer: viewer == SPECTATOR, default=None)
        return None if viewer is None else next(iter(self._audiences[viewer].guests))

    def guests(self) -> list[Guest]:
        return [guest for audience in self._audiences.values() for guest in audience.guests]

    def add(self, guest: Guest) -> None:
        if guest.viewer not in self._audiences:
            self._audiences[guest.viewer] = _Audience(views.own_part(self._live, guest.viewer, self._gone))
        self._audiences[guest.viewer].guests[guest] = None

    def remove(self, guest: Guest) -> None:
        if audience := self._audiences.get(guest.viewer):
            audience.guests.pop(guest, None)
            if not audience.guests:
                del self._audiences[guest.viewer]

    def dismiss(self, guest: Guest, refusal: Refusal) -> None:
        self.remove(guest)
        guest.outlet.send(frame_of(Error(refusal.code, refusal.message)))
        guest.outlet.close(1008)

    def send_snapshot(self, guest: Guest, history: History, clocks: dict[Seat, int]) -> None:
        view = {"room": self._room_part | self._turn_part, **self._audiences[guest.viewer].shown}
        guest.outlet.send(frame_of(Snapshot(view, history.heard_by(guest.viewer), clocks or None)))

    def show(
        self,
        live: LiveRoom,
        present: frozenset[Seat],
        gone: frozenset[Seat],
        events: Sequence[Event] | None = (),
        sender: Guest | None = None,
        ack: int | None = None,
    ) -> None:
        """Tell everyone what changed for them. With `events` None, only take note: snapshots will follow."""
        turn_part = views.turn_part(live)
        room_patch = diff(self._turn_part, turn_part)
        if present != self._present or not views.only_turn_differs(self._live, live):
            room_part = views.room_part(live, present)
            room_patch = diff(self._room_part, room_part) | room_patch
            self._room_part = room_part
        self._live, self._present, self._gone, self._turn_part = live, present, gone, turn_part
        known: Known = {}
        for viewer, audience in self._audiences.items():
            shown = views.own_part(live, viewer, gone)
            patch = diff(audience.shown, shown, known)
            audience.shown = shown
            if events is None:
                continue
            if room_patch:
                patch["room"] = room_patch
            heard = heard_by(viewer, events) if events else []
            frame = None
            for guest in audience.guests:
                if guest is sender:
                    guest.outlet.send(frame_of(Patch(patch, heard, ack)))
                elif patch or heard:
                    frame = frame or frame_of(Patch(patch, heard))
                    guest.outlet.send(frame)
