"""Whose chat and pointing this device hides."""

from collections.abc import Mapping

from fusefuda_cli.room.history import Event
from fusefuda_protocol.views import RoomView


class Mutes:
    """A mute goes by name, since seats change hands in the lobby, and follows a player who is renamed."""

    def __init__(self, seats: Mapping[str, str]) -> None:
        self.seats = dict(seats)
        """Each muted name, with its seat if it has one."""

    def hides(self, speaker: tuple[str, str | None] | None) -> bool:
        return speaker is not None and (speaker[0] in self.seats or speaker[1] in self.seats.values())

    def follow(self, room: RoomView, events: list[Event]) -> None:
        if not self.seats:
            return
        for event in events:
            if event["kind"] == "renamed" and event["was"] in self.seats:
                self.seats[event["name"]] = self.seats.pop(event["was"])
        names = {seat: member["name"] for seat, member in room["members"].items()}
        if room["phase"] != "lobby":
            # The renaming may lie further back than a snapshot's events.
            self.seats = {names.get(seat, name): seat for name, seat in self.seats.items()}
        seat_of = {name: seat for seat, name in names.items()}
        self.seats = {name: seat_of.get(name, "") for name in self.seats}
