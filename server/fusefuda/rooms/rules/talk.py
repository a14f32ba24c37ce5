"""Chat and pointing, and who hears them."""

from typing import Any, Final

from msgspec.structs import replace

from fusefuda.engine import SPECTATOR, Event, Refusal, Seat, Viewer, private
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Room, Speaker, fingerprint
from fusefuda_protocol.messages import Chat
from fusefuda_protocol.plain_text import plain_text

MAX_LINES: Final = 5000
"""For each seat, and for the spectators together."""


def chat(live: LiveRoom, viewer: Viewer, guest_name: str, given_name: str, message: Chat) -> Change | None:
    """None if this line was said already."""
    room = live.room
    text = plain_text(message.text)
    if not text:
        raise Refusal("bad_message", "There is nothing to say in that chat.", {"variant": "empty_chat"})
    name = guest_name if viewer == SPECTATOR else room.members[viewer].name
    said: dict[str, Any] = {"kind": "chat", "name": name, "text": text}
    mark = None
    if message.id is not None:
        said["id"] = message.id
        sender = given_name if viewer == SPECTATOR else room.members[viewer].token
        mark = fingerprint(f"{sender}\n{message.id!r}")[:12]
        if mark in room.speakers.get(viewer, Speaker()).said:
            return None
    if viewer == SPECTATOR:
        private_now = room.phase == "playing" or message.to == "team"
        event = Event({**said, "variant": "spectator"}, (SPECTATOR,) if private_now else None)
    elif message.to == "team":
        event = Event({**said, "seat": viewer, "variant": "team"}, tuple(live.team(viewer)))
    else:
        event = Event({**said, "seat": viewer})
    return Change(live.with_room(_counted(room, viewer, mark)), [event])


def point(live: LiveRoom, seat: Seat, at: str) -> Change:
    event = private(live.team(seat), "point", seat=seat, name=live.room.members[seat].name, at=plain_text(at))
    return Change(live.with_room(_counted(live.room, seat, None)), [event])


def _counted(room: Room, viewer: Viewer, mark: str | None) -> Room:
    speaker = room.speakers.get(viewer, Speaker())
    if speaker.lines >= MAX_LINES:
        raise Refusal(
            "not_allowed",
            f"You have said all of the {MAX_LINES} lines that one room allows.",
            {"variant": "too_much_talk", "limit": MAX_LINES},
        )
    said = {**speaker.said, mark: True} if mark else speaker.said
    return replace(room, speakers={**room.speakers, viewer: Speaker(speaker.lines + 1, said)})
