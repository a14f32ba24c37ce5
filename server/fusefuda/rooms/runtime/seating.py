"""Keeps a room's sockets in line with its seats, and its spectators in line with its names and bars."""

from itertools import chain

from fusefuda.engine import Refusal
from fusefuda.rooms.rules import devices, seats
from fusefuda.rooms.rules.names import distinct_name, name_key
from fusefuda.rooms.rules.room import Room
from fusefuda.rooms.runtime.attendance import Attendance
from fusefuda.rooms.runtime.broadcaster import Broadcaster, Client, frame_of
from fusefuda_protocol.messages import Named


class Seating:
    __slots__ = ("_attendance", "_broadcaster")

    def __init__(self, broadcaster: Broadcaster, attendance: Attendance) -> None:
        self._broadcaster = broadcaster
        self._attendance = attendance

    def admit_spectator(self, room: Room, client: Client, most: int) -> None:
        """Name her and count her, or raise Refusal."""
        refusal = _refusal_of(room, client)
        client.name = self._free_name(room, client.name, client)
        # Someone without a profile may have been removed under her numbered name.
        if refusal := refusal or _refusal_of(room, client):
            raise refusal
        if self._broadcaster.spectators >= most:
            message = "This room has all the spectators that it can take."
            raise Refusal("room_full", message, {"variant": "spectators"})
        self.count_spectators(client)

    def rename_spectator(self, room: Room, client: Client, wish: str) -> None:
        client.name = self._free_name(room, wish, client)
        client.outlet.send(frame_of(Named(client.name)))
        self.count_spectators()

    def count_spectators(self, *arriving: Client, at_once: bool = False) -> None:
        spectators = (each.spectator for each in chain(self._broadcaster.watching(), arriving))
        self._attendance.count_spectators(spectators, at_once=at_once)

    def follow(self, room: Room) -> None:
        """After a change of members, settings or bars."""
        seated_names = {name_key(member.name) for member in room.members.values()}
        for client in self._broadcaster.clients():
            if client.token is None:
                self._check_spectator(room, client, seated_names)
            elif lost := devices.why_lost(room, client.token):
                self._broadcaster.dismiss(client, lost)
            elif room.seat_of(client.token) != client.viewer:
                # Only a welcome tells a client its seat, so it must connect again.
                self._broadcaster.remove(client)
                client.outlet.close(1012)
        self.count_spectators()

    def _check_spectator(self, room: Room, client: Client, seated_names: set[str]) -> None:
        if refusal := _refusal_of(room, client):
            self._broadcaster.dismiss(client, refusal)
        elif name_key(client.name) in seated_names:
            client.name = self._free_name(room, client.name, client)
            if client.follows_audience:
                client.outlet.send(frame_of(Named(client.name)))

    def _free_name(self, room: Room, wish: str, client: Client) -> str:
        """Her own other tabs may have the same name."""
        local = (each.spectator for each in self._broadcaster.watching() if each is not client)
        others = [*local, *self._attendance.remote_spectators]
        names = [each.name for each in others if not client.identity or each.identity != client.identity]
        return distinct_name(wish, [*names, *(member.name for member in room.members.values())])


def _refusal_of(room: Room, spectator: Client) -> Refusal | None:
    if not room.settings.spectators:
        return Refusal("no_spectators", "This room is closed to spectators.")
    if room.removed and seats.is_barred_spectator(room, spectator.name, spectator.aliases):
        return Refusal("removed", "The host removed you from this room.", {"variant": "by_host"})
    return None
