"""The routes under /api/events."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response

from fusefuda import shares
from fusefuda.app import limits
from fusefuda.app.api import json_response, read_body
from fusefuda.app.assets import SAFE_HEADERS
from fusefuda.app.guard import RequestGuard
from fusefuda.app.limits import address_of, too_many
from fusefuda.engine import Refusal
from fusefuda.profiles import find, keys
from fusefuda.profiles.records import Found
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda.tournaments import storage
from fusefuda.tournaments.following import Followed, Following
from fusefuda.tournaments.rounds import Rounds
from fusefuda.tournaments.rules import changes, views
from fusefuda.tournaments.rules.record import Tournament
from fusefuda_protocol.bodies import ProfileRequest
from fusefuda_protocol.codes import normalise_code
from fusefuda_protocol.tournaments import (
    CorrectResult,
    FollowTournament,
    JoinTournament,
    NewTournament,
    ProfileTournaments,
    RemoveEntrant,
    StartRound,
)

Edit = Callable[[Tournament, changes.Own], Tournament]


class TournamentRoutes:
    def __init__(self, guard: RequestGuard) -> None:
        self._limits = guard.limits
        self._node = guard.hub.node
        self._store = guard.hub.node.store
        self._rounds = Rounds(guard.hub)
        self._following = Following(self._store)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, request: Request) -> Response:
        asked, node = await read_body(request, NewTournament), self._node
        found = await self._profile(asked.key)
        for attempt in range(10):
            made = changes.new(asked, node.library, node.new_code(), found.id, node.now())
            if not attempt:
                self._limits.spend(address_of(request), limits.NEW_TOURNAMENTS, "new events")
            await node.keep_pack(made.terms.pack)
            await self._note(found, made.code)
            if await storage.create(self._store, made):
                return json_response({"code": made.code}, 201)
        raise StoreUnavailable("No unused code was found.")

    async def show(self, request: Request) -> Response:
        return await self._answer(await self._find(request), None, FollowTournament())

    async def follow(self, request: Request) -> Response:
        asked = await read_body(request, FollowTournament)
        found = await find(self._store, fingerprint(asked.key)) if asked.key else None
        found = None if found and found.replaced else found
        return await self._answer(await self._find(request, asked.version, found), found, asked)

    async def spreadsheet(self, request: Request) -> Response:
        tournament = (await self._find(request)).tournament
        download = f'attachment; filename="standings-{tournament.code}.csv"'
        headers = {**SAFE_HEADERS, "cache-control": "no-store", "content-disposition": download}
        return Response(views.spreadsheet(tournament), 200, headers, "text/csv")

    async def join(self, request: Request) -> Response:
        asked = await read_body(request, JoinTournament)
        found, tournament, own = await self._open(request, asked.key)
        if changes.join(tournament, own, found.id, asked.name) != tournament:
            self._limits.spend(address_of(request), limits.TOURNAMENT_ENTRIES, "entries to events")
            await self._note(found, tournament.code)
            await self._store_change(tournament, lambda each: changes.join(each, own, found.id, asked.name))
        return await self._changed(tournament, found)

    async def withdraw(self, request: Request) -> Response:
        return await self._edit(request, (await read_body(request, ProfileRequest)).key, changes.withdraw)

    async def remove(self, request: Request) -> Response:
        asked = await read_body(request, RemoveEntrant)
        return await self._edit(request, asked.key, lambda each, own: changes.remove(each, own, asked.player))

    async def correct(self, request: Request) -> Response:
        asked = await read_body(request, CorrectResult)
        ruling = asked.round, asked.table, asked.result
        return await self._edit(request, asked.key, lambda each, own: changes.correct(each, own, *ruling))

    async def finish(self, request: Request) -> Response:
        return await self._edit(request, (await read_body(request, ProfileRequest)).key, changes.finish)

    async def start(self, request: Request) -> Response:
        asked, address = await read_body(request, StartRound), address_of(request)
        found, tournament, own = await self._open(request, asked.key)

        def pay(rooms: int) -> None:
            if not self._limits.take(address, limits.TOURNAMENT_TABLES, rooms):
                raise too_many("tables of events from your address")

        async with self._turn(tournament):
            tournament = await storage.load(self._store, tournament.code)
            await self._rounds.start(tournament, own, asked.round, address, pay)
        return await self._changed(tournament, found)

    async def of_profile(self, request: Request) -> Response:
        found = await find(self._store, fingerprint((await read_body(request, ProfileRequest)).key))
        listed = []
        for code in [] if found.replaced else await storage.noted(self._store, found):
            if share := shares.current.get():
                await share.turn()
            with suppress(Refusal, StoreDamaged, NewerFormat):
                tournament = await storage.load(self._store, code)
                summary = views.summary(
                    tournament, await storage.own_profiles(self._store, tournament, found)
                )
                if summary.you.organiser or summary.you.player:
                    listed.append((tournament.made_at, summary))
        listed.sort(key=lambda each: (each[1].phase == "over", -each[0]))
        return json_response(ProfileTournaments([summary for _, summary in listed]))

    async def _profile(self, key: str) -> Found:
        return await keys.opened(self._store, fingerprint(key))

    async def _note(self, found: Found, code: str) -> None:
        if not found.known:
            await keys.keep(self._store, found.path[0])
        await storage.note(self._store, found.id, code)

    async def _find(
        self, request: Request, version: int | None = None, found: Found | None = None
    ) -> Followed:
        """An address that has guessed too many codes finds only the events of the profile that it names."""
        address, code = address_of(request), normalise_code(request.path_params["code"])
        trusted = self._limits.has_any(address, limits.WRONG_CODES)
        if not trusted and not (found and code in await storage.noted(self._store, found)):
            raise too_many("wrong codes from your address", "codes")
        try:
            if code is None:
                raise storage.no_such_tournament()
            return await self._following.read(code, version)
        except Refusal:
            self._limits.take(address, limits.WRONG_CODES)
            raise

    async def _open(self, request: Request, key: str) -> tuple[Found, Tournament, changes.Own]:
        found = await self._profile(key)
        tournament = (await self._find(request, None, found)).tournament
        return found, tournament, await storage.own_profiles(self._store, tournament, found)

    async def _edit(self, request: Request, key: str, edit: Edit) -> Response:
        found, before, own = await self._open(request, key)
        after = await self._store_change(before, lambda each: edit(each, own))
        if after.open_tables and after.active != before.active:
            await self._rounds.look_soon(after.code)
        return await self._changed(after, found)

    def _turn(self, tournament: Tournament) -> asyncio.Lock:
        """One change at a time on this node leaves only the other nodes to race with."""
        return self._turns.setdefault(tournament.code, asyncio.Lock())

    async def _store_change(
        self, tournament: Tournament, edit: Callable[[Tournament], Tournament]
    ) -> Tournament:
        async with self._turn(tournament):
            return await storage.change(self._store, tournament.code, edit)

    async def _changed(self, tournament: Tournament, found: Found) -> Response:
        return await self._answer(await self._following.read(tournament.code), found, FollowTournament())

    async def _answer(self, followed: Followed, found: Found | None, asked: FollowTournament) -> Response:
        """A `TournamentAnswer`, around a view that is encoded already."""
        tournament = followed.tournament
        own = await storage.own_profiles(self._store, tournament, found) if found else ()
        news = {} if asked.version == tournament.version else {"event": followed.view(asked.round)}
        return json_response({"version": tournament.version, "you": views.place(tournament, own), **news})
