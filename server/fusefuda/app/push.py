"""The routes by which a browser subscribes to pushes."""

import asyncio
import importlib
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body
from fusefuda.app.guard import RequestGuard
from fusefuda.engine import Refusal
from fusefuda.notices import subscriptions
from fusefuda.notices.addresses import push_origin
from fusefuda.notices.server_key import server_key
from fusefuda.profiles.keys import opened
from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.bodies import PushKey, Subscribe, Unsubscribe

_LONGEST_ORIGIN: Final = 300


class PushRoutes:
    def __init__(self, guard: RequestGuard) -> None:
        self._limits = guard.limits
        self._node = guard.hub.node

    async def key(self, _: Request) -> Response:
        await _load_web_push()
        from fusefuda.notices.web_push import public_key

        return json_response(PushKey(public_key(await server_key(self._node.store))))

    async def subscribe(self, request: Request) -> Response:
        asked, node = await read_body(request, Subscribe), self._node
        self._limits.spend(limits.address_of(request), limits.SUBSCRIPTIONS, "subscriptions")
        endpoint, keys = asked.subscription.endpoint, asked.subscription.keys
        if push_origin(endpoint, node.notices.push_services) is None:
            raise Refusal(
                "bad_request",
                "This server pushes only over TLS, to the push services that it knows; see --push-services.",
                {"variant": "push_service"},
            )
        await _load_web_push()
        from fusefuda.notices.web_push import device_keys

        try:
            p256dh, auth = device_keys(keys.p256dh, keys.auth)
        except ValueError:
            raise Refusal(
                "bad_request",
                "`p256dh` must be a point of P-256 and `auth` 16 bytes, both in base64url.",
                {"variant": "push_keys"},
            ) from None
        site = request.headers.get("origin", "")[:_LONGEST_ORIGIN]
        device = subscriptions.Subscription(endpoint, p256dh, auth, asked.language, site, node.now())
        await opened(node.store, fingerprint(asked.key))
        await subscriptions.subscribe(node.store, fingerprint(asked.key), device)
        return json_response({})

    async def unsubscribe(self, request: Request) -> Response:
        asked = await read_body(request, Unsubscribe)
        await subscriptions.unsubscribe(self._node.store, fingerprint(asked.key), asked.endpoint)
        return json_response({})


async def _load_web_push() -> None:
    """The first import takes long enough to delay moves, so a thread does it."""
    await asyncio.to_thread(importlib.import_module, "fusefuda.notices.web_push")
