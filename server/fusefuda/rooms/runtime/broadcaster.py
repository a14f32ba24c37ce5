"""The sockets of one room on this node, and what each was last shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NewType, Protocol

from fusefuda.engine import SPECTATOR, Event, Refusal, Seat, Viewer, heard_by
from fusefuda.rooms.rules import views
from fusefuda.rooms.rules.history import History
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import NOBODY, Presence, Spectator
from fusefuda.rooms.rules.views import Shown
from fusefuda.shares import Share
from fusefuda_protocol.codec import encode
from fusefuda_protocol.merge_patch import Known, diff
from fusefuda_protocol.messages import Audience, Error, Patch, ServerMessage, Snapshot

Frame = NewType("Frame", bytes)


def frame_of(message: ServerMessage) -> Frame:
    return Frame(encode(message))


class Outlet(Protocol):
    """A socket's sending end. Neither method waits."""

    def send(self, frame: Frame) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(eq=False, slots=True)
class Client:
    """One socket in a room. `token` is the fingerprint by which it holds its seat."""

    outlet: Outlet
    viewer: Viewer
    name: str
    token: str | None = None
    share: Share | None = None
    given_name: str = ""
    """The name in its hello. A spectator's `name` may have been changed since, or numbered."""
    identity: str = ""
    aliases: frozenset[str] = frozenset()
    """The identities of all the keys that a spectator's profile has or had."""
    follows_audience: bool = False

    @property
    def spectator(self) -> Spectator:
        return Spectator(self.name, self.identity)


@dataclass(slots=True)
class _Group:
    shown: Shown
    clients: dict[Client, None] = field(default_factory=dict)


class Broadcaster:
    """Clients that are shown the same share one view, one diff and one encoded frame."""

    __slots__ = ("_groups", "_live", "_presence", "_room_part", "_turn_part")

    def __init__(self, live: LiveRoom) -> None:
        self._groups: dict[Viewer, _Group] = {}
        self._live = live
        self._presence = NOBODY
        self._room_part = views.room_part(live, NOBODY)
        self._turn_part = views.turn_part(live)

    def __bool__(self) -> bool:
        return bool(self._groups)

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(self._groups) - {SPECTATOR}

    @property
    def spectators(self) -> int:
        return self.sockets_of(SPECTATOR)

    def sockets_of(self, viewer: Viewer) -> int:
        return len(self._groups[viewer].clients) if viewer in self._groups else 0

    def longest_here(self) -> Client | None:
        """A seated client if there is one, or else a spectator."""
        viewer = min(self._groups, key=lambda viewer: viewer == SPECTATOR, default=None)
        return None if viewer is None else next(iter(self._groups[viewer].clients))

    def clients(self) -> list[Client]:
        return [client for group in self._groups.values() for client in group.clients]

    def watching(self) -> list[Client]:
        return list(self._groups[SPECTATOR].clients) if SPECTATOR in self._groups else []

    def add(self, client: Client) -> None:
        if client.viewer not in self._groups:
            self._groups[client.viewer] = _Group(views.own_part(self._live, client.viewer, self._presence))
        self._groups[client.viewer].clients[client] = None

    def remove(self, client: Client) -> None:
        if group := self._groups.get(client.viewer):
            group.clients.pop(client, None)
            if not group.clients:
                del self._groups[client.viewer]

    def dismiss(self, client: Client, refusal: Refusal) -> None:
        self.remove(client)
        client.outlet.send(frame_of(Error(refusal.code, refusal.message, facts=refusal.facts)))
        client.outlet.close(1008)

    def send_snapshot(self, client: Client, history: History, clocks: dict[Seat, int]) -> None:
        view = {"room": self._room_part | self._turn_part, **self._groups[client.viewer].shown}
        heard, chat = history.heard_by(client.viewer), history.earlier_chat(client.viewer)
        snapshot = Snapshot(view, heard, clocks or None, history.count_heard_by(client.viewer), chat or None)
        client.outlet.send(frame_of(snapshot))

    def send_audience(self, clients: Sequence[Client]) -> None:
        if not clients:
            return
        audience = self._presence.audience
        frame = frame_of(Audience(audience.count, [each.name for each in audience.listed]))
        for client in clients:
            client.outlet.send(frame)

    def show(
        self,
        live: LiveRoom,
        presence: Presence,
        events: Sequence[Event] | None = (),
        sender: Client | None = None,
        ack: int | None = None,
        built: Mapping[Viewer, Shown] | None = None,
    ) -> None:
        """Tell everyone what changed for them. With `events` None, only take note: snapshots will follow.

        `built` is what `views.Builder` made of `live`.
        """
        turn_part = views.turn_part(live)
        room_patch = diff(self._turn_part, turn_part)
        if (presence is not self._presence and presence != self._presence) or not views.only_turn_differs(
            self._live, live
        ):
            room_part = views.room_part(live, presence)
            room_patch = diff(self._room_part, room_part) | room_patch
            self._room_part = room_part
        audience_changed = presence.audience != self._presence.audience
        self._live, self._presence, self._turn_part = live, presence, turn_part
        if audience_changed:
            self.send_audience([client for client in self.clients() if client.follows_audience])
        known: Known = {}
        for viewer, group in self._groups.items():
            shown = (
                built[viewer] if built and not presence.overdue else views.own_part(live, viewer, presence)
            )
            patch = diff(group.shown, shown, known)
            group.shown = shown
            if events is None:
                continue
            if room_patch:
                patch["room"] = room_patch
            heard = heard_by(viewer, events) if events else []
            frame = None
            for client in group.clients:
                if client is sender:
                    client.outlet.send(frame_of(Patch(patch, heard, ack)))
                elif patch or heard:
                    frame = frame or frame_of(Patch(patch, heard))
                    client.outlet.send(frame)
