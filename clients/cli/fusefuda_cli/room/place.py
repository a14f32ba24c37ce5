"""Who we are in a room, and what this device remembers of that."""

import time

from msgspec.structs import replace

from fusefuda_cli.credentials import SEATLESS, STUCK, Bookmark, Credentials, Seat
from fusefuda_cli.room.mutes import Mutes
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import RoomFacts
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.session import Session

_BOOKMARK_SECONDS = 2.0


class Place:
    """A spectator has a `seat` too, with no token, and it is never stored."""

    def __init__(self, seat: Seat, watching: bool, credentials: Credentials) -> None:
        self.seat = seat
        self.watching = watching
        self.credentials = credentials
        self.name = seat.name
        """What the others see."""
        self.bookmark, self._bookmarked_at = credentials.bookmark(seat), 0.0
        self.mutes = Mutes(self.bookmark.muted)

    def session_for(self, seat: Seat, watching: bool, seated: bool) -> Session:
        profile = self.credentials.profile_key(seat.server)
        if watching:
            return Session(seat.name, "spectator", profile=profile, audience=True)
        return Session(
            seat.name,
            "player",
            seat.token,
            seat.entropy,
            profile,
            audience=True,
            seated=seated,
            resume=seat.by_key is not None,
            seat=seat.by_key or None,
        )

    def new_seat(self) -> Seat:
        """For a spectator who sits down."""
        return replace(self.seat, name=self.name, token=new_token(), entropy=new_token())

    def stored_seat(self, code: str) -> Seat | None:
        """Our seat in another room, if this device has been there."""
        return None if self.watching else self.credentials.find(code, self.seat.server, self.seat.name)

    def rematch_seat(self, code: str, facts: RoomFacts, asked: bool) -> Seat:
        paired = self.seat.server in self.credentials.servers_with_shared_profiles()
        shared = self.seat.shared or self.seat.entropy is None or paired
        return replace(
            self.seat,
            code=code,
            name=self.name if self.watching else self.seat.name,
            entropy=None if self.watching else new_token(),
            commitment=facts.commitment,
            commitment_phase=facts.phase,
            shared=shared,
            entropy_raced=shared,
            over=False,
            auto_ready=asked,
        )

    def move_to(self, seat: Seat, watching: bool) -> None:
        self.seat, self.watching, self.bookmark = seat, watching, Bookmark()

    def keep(self, seat: Seat) -> None:
        """Store a change to the present seat."""
        self.seat = seat
        if not self.watching:
            self.credentials.keep(seat)

    def give_up(self, refusal: Refused) -> None:
        """Stop offering the seat, if the refusal means that it cannot be resumed."""
        if refusal.code in SEATLESS:
            self.credentials.forget(self.seat)
        if refusal.code in STUCK:
            self.credentials.set_aside(self.seat)

    def note_name(self, name: str) -> None:
        """The server calls the seat so."""
        if self.seat.by_key is not None:
            self.keep(replace(self.seat, by_key=None))
        self.name, seat = name, self.seat
        if not seat.answers_to(name):
            self.keep(
                replace(seat, other_names=(*seat.other_names, name))
                if seat.name
                else replace(seat, name=name)
            )

    def adopt_name(self) -> None:
        """The player chose the present name, so later rooms get it too."""
        if self.name != (seat := self.seat).name:
            self.keep(replace(seat, name=self.name, other_names=(*seat.other_names, seat.name)))

    @property
    def bookmark_is_due(self) -> bool:
        return time.monotonic() > self._bookmarked_at + _BOOKMARK_SECONDS

    def keep_bookmark(self, heard: int) -> None:
        if (bookmark := Bookmark(heard, dict(self.mutes.seats))) != self.bookmark:
            self.bookmark, self._bookmarked_at = bookmark, time.monotonic()
            self.credentials.keep_bookmark(self.seat, bookmark)
