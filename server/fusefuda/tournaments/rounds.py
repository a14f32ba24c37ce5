"""Starts a round, makes its rooms and collects their results.

All of it is due by what is stored, and can be done twice. An alarm is set before a round is stored and
stays until every table has a result, so any node finishes what a dead one began.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

from fusefuda import logs
from fusefuda.bots.pool import WorkerLost
from fusefuda.bots.scheduler import BacklogFull, Priority
from fusefuda.engine import Refusal, replace
from fusefuda.profiles.records import Visit
from fusefuda.profiles.visits import note_visit
from fusefuda.rooms.rules.fixtures import CallOff, absentees
from fusefuda.rooms.rules.room import Member, Room, fingerprint
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.rooms.storage import creation
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda.store.schedule import Job
from fusefuda.tournaments import storage
from fusefuda.tournaments.rules import changes, tables
from fusefuda.tournaments.rules.pairing import Pairing, pair_in_worker
from fusefuda.tournaments.rules.record import Table, Tournament
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.tournaments import TableResult

T = TypeVar("T")

_POLL_SECONDS: Final = 0.5
_JOBS_AT_ONCE: Final = 64
_ROOMS_AT_ONCE: Final = 8
_LEASE_MS: Final = 10_000
_BACKSTOP_MS: Final = 15_000
"""Longer than a write can take, so that the alarm cannot ring and be dropped before its round is stored."""
_RETRY_MS: Final = 60_000
_PAIRINGS_TRIED: Final = 5


class Rounds:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._node = hub.node
        self._store = hub.node.store
        self._alarms = hub.node.tournament_alarms

    async def start(
        self, tournament: Tournament, own: changes.Own, number: int, address: str, pay: Callable[[int], None]
    ) -> None:
        """`pay` is told once how many rooms it will take, and may refuse."""
        node, code = self._node, tournament.code
        for attempt in range(_PAIRINGS_TRIED):
            if not changes.is_to_start(tournament, own, number):
                return None
            if not attempt:
                self._hub.check_capacity()
                pay(len(tournament.active) // 2)
            pairing = await self._pair(tournament, address)
            await self._alarms.set(code, node.now() + _BACKSTOP_MS, node.now())
            tournament = await storage.change(self._store, code, partial(self._started, tournament, pairing))
            if len(tournament.rounds) >= number:
                await self._make_rooms(tournament)
                return await self.look_soon(code)
        raise Refusal("unavailable", "Players keep coming and going. Start the round again in a moment.")

    async def look_soon(self, code: str) -> None:
        await self._alarms.set(code, self._node.now(), self._node.now())

    async def run(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                await self.ring()
            await asyncio.sleep(_POLL_SECONDS)

    async def ring(self) -> None:
        """An alarm's key is a tournament's code, and then a room's if only that table needs a look."""
        jobs: defaultdict[str, list[Job]] = defaultdict(list)
        for job in await self._alarms.claim_due(self._node.now(), _LEASE_MS, _JOBS_AT_ONCE):
            jobs[job.key.partition(" ")[0]].append(job)
        await _each(partial(self._answer, code, own) for code, own in jobs.items())

    def _started(self, paired: Tournament, pairing: Pairing, present: Tournament) -> Tournament:
        """Nothing changes if the tournament has since it was paired."""
        if present.version != paired.version:
            return present
        codes: set[str] = set()
        while len(codes) < len(pairing.pairs):
            codes.add(self._node.new_code())
        made = [Table(*each, code) for each, code in zip(pairing.pairs, codes, strict=True)]
        return changes.start(present, made, pairing.byes)

    async def _pair(self, tournament: Tournament, address: str) -> Pairing:
        """In another process, since the matching holds the interpreter's lock."""
        game, pool = await self._node.game_for(tournament.terms.pack), self._node.bot_pool
        try:
            return await pool.run(pair_in_worker, game, tournament, priority=Priority.HINT, address=address)
        except (BacklogFull, WorkerLost):
            raise Refusal(
                "unavailable", "The server is too busy to pair a round.", {"variant": "full"}
            ) from None

    async def _answer(self, code: str, jobs: list[Job]) -> None:
        now, rooms = self._node.now(), {job.key.partition(" ")[2] for job in jobs}
        try:
            tournament = await self._make_rooms(await storage.load(self._store, code))
            again_at = tables.next_look(
                await self._collect(tournament, None if "" in rooms else rooms, now), now
            )
        except (StoreUnavailable, NewerFormat):
            # The lease runs out, and then some node tries again.
            return
        except Refusal as refusal:
            again_at = None if refusal.code == "not_found" else now + _RETRY_MS
        except Exception as error:
            logs.fault("tournament_failed", error, tournament=code)
            again_at = now + _RETRY_MS
        for job in jobs:
            await self._alarms.finish(job, again_at if job.key == code else None, self._node.now())

    async def _make_rooms(self, tournament: Tournament) -> Tournament:
        """The codes were stored first, so whoever does this, and however often, each table gets one room."""
        while tournament.rounds and tournament.rounds[-1].opened_at is None:
            numbered = tournament.open_tables
            made = await _each(partial(self._make_room, tournament, number) for number in numbered)
            taken = [table.code for table, ours in zip(numbered.values(), made, strict=True) if not ours]
            if taken:
                edit = partial(changes.move_table, taken=taken[0], code=self._node.new_code())
            else:
                edit = partial(changes.open_round, number=len(tournament.rounds), now=self._node.now())
            tournament = await storage.change(self._store, tournament.code, edit)
        return tournament

    async def _make_room(self, tournament: Tournament, number: int) -> bool:
        """False if another room has the table's code."""
        node, table = self._node, tournament.rounds[-1].tables[number - 1]
        visit = Visit("slow lobby" if tournament.terms.pace else "live", node.now())
        members = {}
        for seat, player in table.seats.items():
            entrant = tournament.entrant(player)
            # Nobody has this token, so only her profile opens the seat. She agreed to ratings by joining.
            members[seat] = Member(
                entrant.name, fingerprint(new_token()), profile=entrant.profile, knows_rated=True
            )
            if entrant.profile:
                with suppress(StoreDamaged):
                    await note_visit(self._store, entrant.profile, table.code, visit)
        settings = tables.settings_for(tournament, number)
        try:
            made = await creation.create_room_at(node, table.code, settings, members)
        except Refusal:
            # An upgrade may have changed the built-in pack, and a match with the old one cannot be rated.
            made = await creation.create_room_at(node, table.code, replace(settings, rated=False), members)
        return made is not None or await self._room_of(tournament, number) is not None

    async def _collect(self, tournament: Tournament, rooms: Collection[str] | None, now: int) -> Tournament:
        wanted = {
            at: each for at, each in tournament.open_tables.items() if rooms is None or each.code in rooms
        }
        found = await _each(partial(self._result, tournament, number, now) for number in wanted)
        results = {table.code: each for table, each in zip(wanted.values(), found, strict=True) if each}
        if not results:
            return tournament
        edit = partial(changes.record_results, number=len(tournament.rounds), results=results)
        return await storage.change(self._store, tournament.code, edit)

    async def _result(self, tournament: Tournament, number: int, now: int) -> TableResult | None:
        latest = tournament.rounds[-1]
        table, room = latest.tables[number - 1], await self._room_of(tournament, number)
        if room is None:
            return "neither"
        left = tuple(
            seat for seat, player in table.seats.items() if tournament.entrant(player).status != "in"
        )
        late = now >= (tournament.no_show_at(latest) or now + 1)
        if absentees(room, left, late):
            # The room's journal decides between this and a player who gets ready at the last moment.
            runner = await self._hub.open(table.code)
            await runner.commit(CallOff(left, late))
            room = runner.live.room
        return tables.result_of(room)

    async def _room_of(self, tournament: Tournament, number: int) -> Room | None:
        """None if it has expired, was closed or is damaged, or if the code is another room's."""
        try:
            room = (await self._hub.peek(tournament.rounds[-1].tables[number - 1].code)).room
        except StoreDamaged:
            return None
        except Refusal as refusal:
            if refusal.code == "game_missing":
                raise
            return None
        return room if tables.is_table(room, tournament, number) else None


async def _each(work: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
    """A few at a time, so that players' moves get in between."""
    waiting, done = list(work), list[T]()
    for at in range(0, len(waiting), _ROOMS_AT_ONCE):
        done += await asyncio.gather(*(each() for each in waiting[at : at + _ROOMS_AT_ONCE]))
    return done
