"""One server process: open the store, serve, drain, close."""

import asyncio
import socket
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from types import FrameType
from typing import cast

import uvicorn
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from fusefuda import logs
from fusefuda.app.club.gate import Gate
from fusefuda.app.club.key import ClubKey
from fusefuda.app.garbage_collector import GarbageCollector
from fusefuda.app.network.accepting import accept_in_batches
from fusefuda.app.network.compression import CompressingProtocol
from fusefuda.app.network.connections import Connections, RequestCeiling
from fusefuda.app.network.plain_http import BoundedHttp
from fusefuda.app.network.transport import FastWebSocketProtocol
from fusefuda.app.routes import create_app
from fusefuda.bots import BotPool
from fusefuda.library import Library
from fusefuda.notices.settings import NoticeSettings
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.rules.ledger import LOAD_TEST_EXTRAS_BUDGET
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import StoreError, StoreUnavailable, store_at
from fusefuda.tasks import supervise
from fusefuda.tournaments.rounds import Rounds
from fusefuda_protocol.club import PROFILE_HEADER
from fusefuda_protocol.limits import MAX_FRAME_BYTES

_SHUTDOWN_SECONDS = 5


@dataclass(frozen=True)
class Config:
    store: str
    packs: Path | None = None
    rate_limits: bool = True
    origins: tuple[str, ...] = ()
    proxies: tuple[str, ...] = ()
    bot_workers: int = 1
    drain_seconds: float = 0
    compress: bool = False
    policy: Policy = field(default_factory=Policy)
    notices: NoticeSettings = field(default_factory=NoticeSettings)
    club_key: ClubKey | None = None
    library: Library | None = None
    """Served in place of the installed games."""
    wrap: Callable[[Hub, ASGIApp], ASGIApp] | None = None
    """Puts further routes and checks around the application."""


class NodeServer(uvicorn.Server):
    def __init__(self, hub: Hub, config: Config, on_ready: Callable[[], None] = lambda: None) -> None:
        super().__init__(
            uvicorn.Config(
                _application(hub, config),
                http=BoundedHttp,
                ws=CompressingProtocol if config.compress else FastWebSocketProtocol,
                ws_max_size=MAX_FRAME_BYTES,
                ws_per_message_deflate=False,
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=bool(config.proxies),
                forwarded_allow_ips=list(config.proxies),
                timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
            )
        )
        self._hub = hub
        self._counts = Connections(config.rate_limits, config.proxies)
        self._drain_seconds = config.drain_seconds
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        new_protocol = partial(
            BoundedHttp, self.config, self.server_state, self.lifespan.state, counts=self._counts
        )
        for listener in sockets or ():
            server = await accept_in_batches(
                listener, new_protocol, self.config.backlog, self._counts.close_idle
            )
            self.servers.append(cast(asyncio.Server, server))
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Unlike uvicorn's own, this does not raise the signal again afterwards: a drain is a clean exit.
        self.force_exit = self.should_exit and sig == 2
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.draining = True
        logs.log.info("draining")
        await asyncio.sleep(self._drain_seconds)
        await super().shutdown(sockets)


def _application(hub: Hub, config: Config) -> ASGIApp:
    routed = create_app(hub, config.rate_limits, config.origins)
    app: ASGIApp = routed
    if config.wrap:
        app = config.wrap(hub, app)
    if config.club_key:
        app = Gate(app, routed.state.guard, config.club_key)
    if config.rate_limits:
        app = RequestCeiling(app)
    # Starlette reads `*` as every site, but RequestGuard reads it as none, so leave it out.
    if origins := [origin.lower().rstrip("/") for origin in config.origins if origin.rstrip("/") != "*"]:
        app = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["GET", "HEAD", "POST"],
            allow_headers=["if-none-match", PROFILE_HEADER],
            expose_headers=["content-disposition", "etag"],
        )
    return app


def run(config: Config, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or SIGINT. Raises StoreError or LibraryError if it cannot start."""
    logs.configure()
    with asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(config, listener, on_ready))


async def _serve(config: Config, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    policy = config.policy
    if not config.rate_limits:
        policy = replace(policy, extras_budget=LOAD_TEST_EXTRAS_BUDGET)
    store, library = store_at(config.store), config.library or Library.installed(config.packs)
    for game_id, cause in library.left_out:
        logs.log.error("game_left_out", game=game_id, cause=cause)
    node = Node(store, library, BotPool(config.bot_workers), policy, notices=config.notices)
    hub = Hub(node)
    try:
        try:
            for warning in await node.store.open():
                logs.log.warning("store_at_risk", cause=warning)
            await hub.start()
        except StoreUnavailable as error:
            raise StoreError(f"The store cannot be written: {error}") from None
        server = NodeServer(hub, config, on_ready)
        collecting = supervise("collector", GarbageCollector(hub).run)
        directing = supervise("tournaments", Rounds(hub).run)
        await server.serve([listener])
        directing.cancel()
        collecting.cancel()
    finally:
        await hub.stop()
        node.bot_pool.close()
        await node.store.close()


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop
