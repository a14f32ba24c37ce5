"""The author's server: the usual one with `/dev` added, or `/dev` alone while the plug-in is broken."""

import mimetypes
import secrets
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, Final

import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fusefuda import logs
from fusefuda.app import serving
from fusefuda.app.api import json_response
from fusefuda.app.assets import SAFE_HEADERS
from fusefuda.app.boards import read_board
from fusefuda.app.guard import RequestGuard, as_refusal
from fusefuda.app.limits import Limits
from fusefuda.app.network.listening import announce
from fusefuda.authoring import project
from fusefuda.authoring.tables import Tables
from fusefuda.library import Library, LibraryError
from fusefuda.packs.files import game_folder
from fusefuda.plug_ins import authors_lines
from fusefuda.rooms.node import Policy
from fusefuda.rooms.runtime.hub import Hub

_PAGE: Final = Path(__file__).with_name("page")
_FILES: Final = {"/dev": "index.html", "/dev/page.js": "page.js", "/dev/page.css": "page.css"}


class Status:
    """What the page polls. `run` changes with each reload, and `games` is empty if the load failed."""

    def __init__(self) -> None:
        self.run = secrets.token_hex(8)
        self.games: list[str] = []
        self.error = ""

    def report(self, error: BaseException) -> None:
        cause = str(error) if isinstance(error, LibraryError) else authors_lines(error)
        if cause != self.error:
            self.error = cause
            announce(cause)

    async def show(self, _: Request) -> Response:
        return json_response(vars(self))


def run(folder: Path, scratch: Path, listener: socket.socket) -> None:
    status = Status()
    logs.fault_watchers.append(status.report)
    try:
        library = project.load(folder, scratch)
        _check_boards(library)
        status.games = list(library.offered)
        config = serving.Config(
            f"sqlite:///{scratch / 'rooms.db'}",
            rate_limits=False,
            policy=Policy(max_lag=0),
            library=library,
            wrap=partial(_with_tables, status),
        )
        serving.run(config, listener, partial(announce, f"Serving {', '.join(status.games)}."))
    except Exception as error:
        status.games = []
        status.report(error)
        announce("Mend that and save, and it will be loaded again.")
        app = _local(Router([*_page_routes(status), Route("/", lambda _: RedirectResponse("/dev"))]))
        uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="error")).run([listener])


def _check_boards(library: Library) -> None:
    """`serve` would only log a refused board, and the author would wonder where it is."""
    for game_id in library.offered:
        read_board(game_id, game_folder(type(library.default(game_id))))


def _page_routes(status: Status) -> list[Route]:
    def file(name: str, _: Request) -> Response:
        media_type = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        return Response((_PAGE / name).read_bytes(), headers=SAFE_HEADERS, media_type=media_type)

    files = [Route(path, partial(file, name)) for path, name in _FILES.items()]
    return [*files, Route("/dev/status", status.show)]


def _with_tables(status: Status, hub: Hub, usual: ASGIApp) -> ASGIApp:
    tables, guard = Tables(hub), RequestGuard(hub, Limits(False), ())

    def route(method: str, path: str, work: Callable[[Request], Awaitable[dict[str, Any]]]) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                guard.check(request)
                return json_response(await work(request))
            except Exception as error:
                refusal = as_refusal(error)
                return json_response({"error": {"code": refusal.code, "message": refusal.message}}, 400)

        return Route(path, endpoint, methods=[method])

    routes = [route("POST", "/dev/rooms", tables.create), route("GET", "/dev/rooms/{code}", tables.show)]
    return _local(Router([*_page_routes(status), *routes], redirect_slashes=False, default=_framed(usual)))


def _local(app: ASGIApp) -> ASGIApp:
    """Another site can point a name of its own at 127.0.0.1, so listening there is not enough."""
    return TrustedHostMiddleware(app, allowed_hosts=["127.0.0.1", "localhost"], www_redirect=False)


def _framed(app: ASGIApp) -> ASGIApp:
    """Lets this server's own pages, and no others, put the web client in a frame."""

    async def framed(scope: Scope, receive: Receive, send: Send) -> None:
        async def relaxed(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if policy := headers.get("content-security-policy"):
                    headers["content-security-policy"] = policy.replace(
                        "ancestors 'none'", "ancestors 'self'"
                    )
            await send(message)

        await app(scope, receive, relaxed if scope["type"] == "http" else send)

    return framed
