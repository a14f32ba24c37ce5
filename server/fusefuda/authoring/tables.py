"""The rooms of the author's page: it holds every seat, and is shown the true state."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request

from fusefuda.app.api import read_body
from fusefuda.engine import Seat
from fusefuda.rooms.rules import lobby, options
from fusefuda.rooms.rules.room import Member, Settings, fingerprint
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.rooms.storage.creation import create_room


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any] = {}
    bots: Annotated[int, Meta(ge=0)] = 0


class Tables:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def create(self, request: Request) -> dict[str, Any]:
        """A match that has begun. Bots take the last seats, and leave the first to the author."""
        asked, node = await read_body(request, NewTable), self._hub.node
        values, pack = options.resolve(node.library, asked.game, asked.options)
        seats = [f"p{number + 1}" for number in range(values["players"])]
        people = seats[: max(1, len(seats) - asked.bots)]
        members = {
            seat: Member(seat.upper(), token=fingerprint(_token(seat)), entropy=seat, ready=True)
            if seat in people
            else lobby.new_bot(seat, "normal")
            for seat in seats
        }
        journal = await create_room(node, Settings(values, pack), members)
        return {"code": journal.live.room.code}

    async def show(self, request: Request) -> dict[str, Any]:
        live = await self._hub.peek(request.path_params["code"])
        room = live.room
        return {
            "seats": {
                seat: f"/r/{room.code}#seat={_token(seat)}"
                for seat, member in room.members.items()
                if member.token
            },
            "state": msgspec.to_builtins(live.match.state),
            "old_pack": room.settings.pack not in self._hub.node.library.offered.get(room.game, {}).values(),
        }


def _token(seat: Seat) -> str:
    """It needs no secrecy, on a server that shows its one user everything."""
    return f"the-authors-own-seat-{seat}"
