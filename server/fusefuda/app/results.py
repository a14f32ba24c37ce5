"""The routes of a profile's results, and of the leaderboards."""

from starlette.requests import Request
from starlette.responses import Response

from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body
from fusefuda.app.guard import RequestGuard
from fusefuda.profiles import keys
from fusefuda.profiles.records import Found
from fusefuda.results import careers, leaderboards
from fusefuda.rooms.rules.names import required_name
from fusefuda.rooms.rules.options import default_game
from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.bodies import ProfileRequest
from fusefuda_protocol.results import LeaderboardChoice


class ResultRoutes:
    def __init__(self, guard: RequestGuard) -> None:
        self._limits = guard.limits
        self._store = guard.hub.node.store
        self._library = guard.hub.node.library

    async def show(self, request: Request) -> Response:
        key = fingerprint((await read_body(request, ProfileRequest)).key)
        return await self._results(await keys.opened(self._store, key))

    async def choose(self, request: Request) -> Response:
        asked = await read_body(request, LeaderboardChoice)
        game = default_game(self._library, asked.game)
        name = None if asked.name is None else required_name(asked.name)
        self._limits.spend(limits.address_of(request), limits.PROFILE_CHANGES, "changes to profiles")
        await keys.keep(self._store, fingerprint(asked.key))
        found = await keys.opened(self._store, fingerprint(asked.key))
        await leaderboards.choose(self._store, found, game.id, name)
        return await self._results(found)

    async def leaderboard(self, request: Request) -> Response:
        game = default_game(self._library, request.path_params["game"][:64])
        return json_response(await leaderboards.leaderboard(self._store, game.id))

    async def _results(self, found: Found) -> Response:
        names = await leaderboards.names_of(self._store, found, self._library.offered)
        return json_response(careers.summary(await careers.careers_of(self._store, found), names))
