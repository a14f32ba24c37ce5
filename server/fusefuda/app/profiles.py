"""The routes of a profile: its unlocks and games, pairing a device, joining two, and replacing the key."""

from starlette.requests import Request
from starlette.responses import Response

from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body
from fusefuda.app.guard import RequestGuard
from fusefuda.app.limits import address_of, too_many
from fusefuda.engine import Refusal, replace
from fusefuda.profiles import find, keys, pairing
from fusefuda.profiles.records import Found
from fusefuda.results import leaderboards
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime import own_seats
from fusefuda_protocol.bodies import JoinAnswer, JoinRequest, Pairing, Profile, ProfileRequest, ReplaceRequest


class ProfileRoutes:
    def __init__(self, guard: RequestGuard) -> None:
        self._limits = guard.limits
        self._hub = guard.hub
        self._store = guard.hub.node.store

    async def show(self, request: Request) -> Response:
        key = fingerprint((await read_body(request, ProfileRequest)).key)
        return json_response(await self._profile(await find(self._store, key)))

    async def keep(self, request: Request) -> Response:
        key = fingerprint((await read_body(request, ProfileRequest)).key)
        if not (await find(self._store, key)).known:
            self._spend_change(request)
            await keys.keep(self._store, key)
        return json_response(await self._profile(await find(self._store, key)))

    async def pair(self, request: Request) -> Response:
        key = fingerprint((await read_body(request, ProfileRequest)).key)
        self._spend_change(request)
        return json_response(Pairing(await pairing.offer(self._store, key), pairing.PAIRING_SECONDS))

    async def join(self, request: Request) -> Response:
        asked, store = await read_body(request, JoinRequest), self._store
        if (asked.code is None) == (asked.other is None):
            raise Refusal("bad_request", "Name the other profile by either `code` or `other`.")
        key = fingerprint(asked.key)
        own = await keys.opened(store, key)
        other, offer = await self._look_up(asked, address_of(request))
        same = own.id == other.id
        if not asked.confirm:
            # A room's code opens the room, and a preview does not use the pairing code up.
            theirs = await self._profile(other)
            theirs = replace(theirs, matches=[replace(each, code=None) for each in theirs.matches])
            return json_response(JoinAnswer(await self._profile(own), theirs, same, joined=False))
        self._spend_change(request)
        await (pairing.accept(store, offer, key) if offer else keys.join(store, key, other.path[0]))
        for game in self._hub.node.library.offered:
            await leaderboards.refresh(store, key, game)
        both = await self._profile(await find(store, key))
        return json_response(JoinAnswer(both, both, same, joined=True))

    async def replace_key(self, request: Request) -> Response:
        asked = await read_body(request, ReplaceRequest)
        self._spend_change(request)
        await keys.replace_keys(self._store, fingerprint(asked.key), fingerprint(asked.new))
        found = await find(self._store, fingerprint(asked.new))
        await own_seats.shut_out_replaced_keys(self._hub, found)
        return json_response(await self._profile(found))

    async def _look_up(self, asked: JoinRequest, address: str) -> tuple[Found, pairing.Offer | None]:
        """A guess is paid for first, so that guesses sent together cannot all pass the limit."""
        if not self._limits.take(address, limits.WRONG_PAIRINGS):
            raise too_many("wrong pairing codes or keys from your address", "pairing")
        offer = None
        if asked.code is not None:
            offer = await pairing.look_up(self._store, asked.code, fingerprint(asked.key))
        other = await keys.opened(self._store, offer.key if offer else fingerprint(asked.other or ""))
        if not other.known:
            raise Refusal("unknown_key", "This server has no profile with that key.")
        self._limits.give_back(address, limits.WRONG_PAIRINGS)
        return other, offer

    async def _profile(self, found: Found) -> Profile:
        if found.replaced:
            return Profile({}, replaced=True)
        return Profile(found.record.unlocks, await own_seats.matches_of(self._hub, found), found.known)

    def _spend_change(self, request: Request) -> None:
        self._limits.spend(address_of(request), limits.PROFILE_CHANGES, "changes to profiles")
