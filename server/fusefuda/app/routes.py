"""Every route, and the application that serves them."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Final

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from fusefuda import metrics, tasks
from fusefuda.app.api import Api, json_response, refusal_response
from fusefuda.app.assets import WebClient
from fusefuda.app.boards import Boards
from fusefuda.app.club.gate import open_door
from fusefuda.app.guard import RequestGuard, as_refusal
from fusefuda.app.limits import Limits
from fusefuda.app.profiles import ProfileRoutes
from fusefuda.app.push import PushRoutes
from fusefuda.app.results import ResultRoutes
from fusefuda.app.reviews.routes import ReviewRoutes
from fusefuda.app.socket import SocketEndpoint
from fusefuda.app.tournaments import TournamentRoutes
from fusefuda.engine import Refusal
from fusefuda.rooms.runtime.hub import Hub

Endpoint = Callable[[Request], Awaitable[Response]]

_STATUS: Final = {
    "bad_origin": 403,
    "banned": 403,
    "bad_pairing_code": 404,
    "unknown_key": 404,
    "no_such_room": 404,
    "not_found": 404,
    "not_over": 409,
    "key_replaced": 410,
    "damaged": 410,
    "game_missing": 410,
    "too_large": 413,
    "not_reviewable": 422,
    "rate_limited": 429,
    "server_error": 503,
    "unavailable": 503,
}


def create_app(hub: Hub, rate_limits: bool = True, origins: Collection[str] = ()) -> Starlette:
    guard = RequestGuard(hub, Limits(rate_limits), origins)
    library = hub.node.library
    boards = Boards(type(library.default(game_id)) for game_id in library.offered)
    api, web, profiles = Api(guard, boards), WebClient(), ProfileRoutes(guard)
    push = PushRoutes(guard)
    reviews = ReviewRoutes(guard)
    results = ResultRoutes(guard)
    tournaments = TournamentRoutes(guard)

    def route(method: str, path: str, endpoint: Endpoint, limited: bool = True) -> Route:
        async def guarded(request: Request) -> Response:
            try:
                if limited:
                    guard.check(request)
                # The page itself is served, since it is what words the refusal.
                if path.startswith("/api/"):
                    request.state.orders = guard.orders
                    await guard.orders.check_address(request)
                return await endpoint(request)
            except Exception as error:
                return _refused(as_refusal(error))

        async def in_turn(request: Request) -> Response:
            return await guard.serve(request, partial(guarded, request))

        return Route(path, in_turn if limited else guarded, methods=[method])

    async def alive(_: Request) -> Response:
        if failing := tasks.failing():
            raise Refusal("unavailable", f"A background task keeps failing: {', '.join(failing)}.")
        return json_response({"status": "ok"})

    async def ready(request: Request) -> Response:
        if hub.draining:
            raise Refusal("unavailable", "This node is shutting down.")
        await hub.node.store.ping()
        return await alive(request)

    async def measured(_: Request) -> Response:
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    routes = [
        WebSocketRoute("/ws/{code}", SocketEndpoint(guard)),
        route("GET", "/", web.page),
        route("GET", "/r/{code}", web.page),
        route("GET", "/r/{code}/", web.page),
        route("GET", "/e/{code}", web.page),
        route("GET", "/e/{code}/", web.page),
        route("GET", "/static/{name}", web.file),
        route("GET", "/service-worker.js", web.service_worker),
        route("GET", "/boards/{path:path}", boards.file),
        route("GET", "/healthz", alive, limited=False),
        route("GET", "/readyz", ready, limited=False),
        route("GET", "/metrics", measured),
        route("POST", "/club", open_door),
        route("GET", "/api/banner", api.banner),
        route("GET", "/api/games", api.games),
        route("GET", "/api/packs/{hash}", api.pack),
        route("POST", "/api/packs", api.posted_pack),
        route("GET", "/api/rooms", api.listed_rooms),
        route("POST", "/api/rooms", api.create_room),
        route("GET", "/api/rooms/{code}", api.room),
        route("GET", "/api/rooms/{code}/replay", api.replay),
        route("POST", "/api/rooms/{code}/review", reviews.review),
        route("POST", "/api/rooms/{code}/practice", reviews.play_on),
        route("POST", "/api/quick", api.quick),
        route("POST", "/api/profile", profiles.show),
        route("POST", "/api/profile/keep", profiles.keep),
        route("POST", "/api/profile/pair", profiles.pair),
        route("POST", "/api/profile/join", profiles.join),
        route("POST", "/api/profile/replace", profiles.replace_key),
        route("POST", "/api/profile/results", results.show),
        route("POST", "/api/profile/leaderboard", results.choose),
        route("GET", "/api/leaderboards/{game}", results.leaderboard),
        route("POST", "/api/profile/events", tournaments.of_profile),
        route("POST", "/api/events", tournaments.create),
        route("GET", "/api/events/{code}", tournaments.show),
        route("POST", "/api/events/{code}", tournaments.follow),
        route("GET", "/api/events/{code}/standings.csv", tournaments.spreadsheet),
        route("POST", "/api/events/{code}/join", tournaments.join),
        route("POST", "/api/events/{code}/withdraw", tournaments.withdraw),
        route("POST", "/api/events/{code}/remove", tournaments.remove),
        route("POST", "/api/events/{code}/start", tournaments.start),
        route("POST", "/api/events/{code}/correct", tournaments.correct),
        route("POST", "/api/events/{code}/finish", tournaments.finish),
        route("GET", "/api/push", push.key),
        route("POST", "/api/push/subscribe", push.subscribe),
        route("POST", "/api/push/unsubscribe", push.unsubscribe),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_such_route})
    # A redirect would lose the sub-path that a proxy has stripped.
    app.router.redirect_slashes = False
    app.state.guard = guard
    return app


def _refused(refusal: Refusal, status: int | None = None) -> Response:
    return refusal_response(refusal, status or _STATUS.get(refusal.code, 400))


async def _no_such_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 405:
        return _refused(Refusal("bad_request", "That route does not take that method."), 405)
    return _refused(Refusal("not_found", "There is no such route."))
