"""The gate stands in front of the whole application, so a route is closed without anybody asking for it."""

import asyncio
import contextlib
import random
from collections import OrderedDict
from functools import partial
from time import monotonic
from typing import Final

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body, refusal_response
from fusefuda.app.club.key import ClubKey
from fusefuda.app.club.page import door_page
from fusefuda.app.club.passes import Passes
from fusefuda.app.guard import RequestGuard, as_refusal
from fusefuda.app.limits import address_of, too_many
from fusefuda.engine import Refusal
from fusefuda.profiles import keys, membership
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime.broadcaster import frame_of
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda_protocol.club import DOOR, ClubRequest
from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.messages import Error

_HEALTH_CHECKS: Final = frozenset({"/healthz", "/readyz"})
_TRUSTED_SECONDS: Final = 2
"""How long a node believes that somebody is a member, so that a page's files cost one look at the store."""
_RECHECK_SECONDS: Final = (5, 10)
_REMEMBERED: Final = 50_000
_STATUS: Final = {"bad_request": 400, "too_large": 413, "rate_limited": 429, "unavailable": 503}


async def open_door(_: Request) -> Response:
    """The door of a server that has no club key."""
    return json_response({"club": False})


class Gate:
    def __init__(self, app: ASGIApp, guard: RequestGuard, key: ClubKey) -> None:
        self._app = app
        self._guard = guard
        self._key = key
        self._store = guard.hub.node.store
        self._passes = Passes(self._store)
        self._seen_at: OrderedDict[str, float] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection, is_http = HTTPConnection(scope), scope["type"] == "http"
        if is_http and scope["path"] in _HEALTH_CHECKS:
            return await self._app(scope, receive, send)
        try:
            if is_http and (scope["method"], scope["path"]) == ("POST", DOOR):
                answer = await self._guard.serve(connection, partial(self._door, Request(scope, receive)))
                return await answer(scope, receive, send)
            holder = None if is_http and self._is_scraper(connection) else await self._member(connection)
        except Exception as error:
            refusal = as_refusal(error)
            if is_http:
                return await _turned_away(connection, refusal)(scope, receive, send)
            return await _refuse_socket(scope, receive, send, refusal)
        if is_http or holder is None:
            return await self._app(scope, receive, send)
        watching = asyncio.create_task(self._watch(holder, send))
        try:
            await self._app(scope, receive, send)
        finally:
            watching.cancel()

    async def _member(self, connection: HTTPConnection) -> str:
        """A member's request is counted by its route, and a stranger's here."""
        address, rates = address_of(connection), self._guard.limits
        rates.spend(address, limits.REQUESTS, "requests")
        holder = await self._passes.holder(connection)
        if holder is None or not await self._is_admitted(holder):
            raise _members_only()
        rates.give_back(address, limits.REQUESTS)
        return holder

    async def _is_admitted(self, holder: str) -> bool:
        now, seen_at = monotonic(), self._seen_at.get(holder)
        if seen_at is not None and now - seen_at < _TRUSTED_SECONDS:
            return True
        self._seen_at.pop(holder, None)
        if not await membership.is_admitted(self._store, holder):
            return False
        self._seen_at[holder] = now
        if len(self._seen_at) > _REMEMBERED:
            self._seen_at.popitem(last=False)
        return True

    def _is_scraper(self, connection: HTTPConnection) -> bool:
        scheme, _, offered = connection.headers.get("authorization", "").partition(" ")
        if connection.scope["path"] != "/metrics" or scheme.lower() != "bearer":
            return False
        self._check_key(connection, offered.encode("latin-1").decode(errors="replace"))
        return True

    def _check_key(self, connection: HTTPConnection, offered: str) -> None:
        """Past the limit the right key is refused too, or the refusal would tell a guesser which it is."""
        address, rates = address_of(connection), self._guard.limits
        if not rates.take(address, limits.WRONG_CLUB_KEYS):
            raise too_many("wrong club keys from your address")
        if not self._key.matches(offered):
            raise Refusal("bad_club_key", "That is not this club's join link. Ask for the present one.")
        rates.give_back(address, limits.WRONG_CLUB_KEYS)

    async def _door(self, request: Request) -> Response:
        self._guard.check(request)
        await self._guard.orders.check_address(request)
        asked = await read_body(request, ClubRequest)
        await self._guard.orders.check_keys(request, [asked.key])
        holder, address, rates = fingerprint(asked.key), address_of(request), self._guard.limits
        await keys.opened(self._store, holder)
        if asked.club_key is not None:
            self._check_key(request, asked.club_key)
            rates.spend(address, limits.PROFILE_CHANGES, "changes to profiles")
            await membership.admit(self._store, holder)
        elif asked.code is not None:
            if not rates.take(address, limits.WRONG_PAIRINGS):
                raise too_many("wrong pairing codes or keys from your address", "pairing")
            await membership.admit_for_pairing(self._store, holder, asked.code)
            rates.give_back(address, limits.WRONG_PAIRINGS)
        if not await membership.is_admitted(self._store, holder):
            raise _members_only()
        return json_response(
            {"club": True}, 200, **{"set-cookie": await self._passes.cookie(holder, request)}
        )

    async def _watch(self, holder: str, send: Send) -> None:
        """Close the socket of somebody whose membership has ended. A store that is away ends nobody's."""
        admitted = True
        while admitted:
            await asyncio.sleep(random.uniform(*_RECHECK_SECONDS))
            with contextlib.suppress(StoreUnavailable, StoreDamaged, NewerFormat):
                admitted = await self._is_admitted(holder)
        await _close(send, _members_only())


def _members_only() -> Refusal:
    return Refusal("members_only", "This server is for the members of a club. Open its join link first.")


def _turned_away(connection: HTTPConnection, refusal: Refusal) -> Response:
    scope = connection.scope
    wants_page = scope["path"] == "/" or "text/html" in connection.headers.get("accept", "")
    if refusal.code == "members_only" and scope["method"] == "GET" and wants_page:
        return door_page(depth=scope["raw_path"].count(b"/") - 1)
    # 401 would make a browser forget the password of a proxy in front.
    return refusal_response(
        refusal, _STATUS.get(refusal.code, 503 if refusal.code == "server_error" else 403)
    )


async def _refuse_socket(scope: Scope, receive: Receive, send: Send, refusal: Refusal) -> None:
    """A refusal before the handshake's end would reach the client with no code."""
    if (await receive())["type"] == "websocket.connect":
        offered = scope.get("subprotocols", ())
        chosen = SUBPROTOCOL if SUBPROTOCOL in offered else next(iter(offered), None)
        with contextlib.suppress(OSError, RuntimeError):
            await send({"type": "websocket.accept", "subprotocol": chosen})
        await _close(send, refusal)


async def _close(send: Send, refusal: Refusal) -> None:
    frame = frame_of(Error(refusal.code, refusal.message, facts=refusal.facts))
    # The socket may have closed meanwhile.
    with contextlib.suppress(OSError, RuntimeError):
        await send({"type": "websocket.send", "bytes": frame})
        await send({"type": "websocket.close", "code": 1012 if refusal.code == "unavailable" else 1008})
