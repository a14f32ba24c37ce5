"""The routes. Neither does anything before the match is over."""

from starlette.requests import Request
from starlette.responses import Response

from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body
from fusefuda.app.guard import RequestGuard
from fusefuda.app.limits import address_of
from fusefuda.app.reviews.keeping import Reviews
from fusefuda.app.reviews.play_on import redrawn
from fusefuda.bots import Priority
from fusefuda.bots.scheduler import BacklogFull
from fusefuda.engine import Refusal
from fusefuda.rooms.rules import practice
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.storage.creation import create_practice_room
from fusefuda_protocol.bodies import PlayOn


class ReviewRoutes:
    def __init__(self, guard: RequestGuard) -> None:
        self._guard = guard
        self._reviews = Reviews(guard.hub)

    async def review(self, request: Request) -> Response:
        live, address = await self._finished(request), address_of(request)
        answer = await self._reviews.ask(
            live, address, lambda: self._guard.limits.spend(address, limits.REVIEWS, "reviews")
        )
        return json_response(answer)

    async def play_on(self, request: Request) -> Response:
        live, address = await self._finished(request), address_of(request)
        asked, room, node = await read_body(request, PlayOn), live.room, self._guard.hub.node
        if asked.seat not in room.seats:
            raise Refusal("bad_request", f"The match's seats are {', '.join(room.seats)}.")
        self._guard.hub.check_capacity()
        self._guard.limits.spend(address, limits.NEW_ROOMS, "new rooms")
        wanted = await node.store.read_all(room.code), asked.step, asked.seat, node.new_seed()
        try:
            match = await node.bot_pool.run(
                redrawn, live.game, *wanted, priority=Priority.WATCHED, address=address
            )
        except BacklogFull:
            raise Refusal("unavailable", "The server is busy. Try again in a moment.") from None
        if match is None:
            message = "That seat has nothing left to play at that step. Choose an earlier one."
            raise Refusal("not_allowed", message, {"variant": "nothing_to_play"})
        journal = await create_practice_room(node, room.settings, match, asked.seat, asked.bot_level)
        return json_response({"code": journal.live.room.code}, 201)

    async def _finished(self, request: Request) -> LiveRoom:
        runner = await self._guard.find_room(request)
        await runner.refresh()
        if runner.live.room.practice:
            raise practice.refusal()
        if runner.live.room.phase != "over":
            raise Refusal("not_over", "A match can be reviewed once it is over.", {"variant": "review"})
        return runner.live
