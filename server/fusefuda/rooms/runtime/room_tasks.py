"""What a room does unasked: bots, clocks, deadlines, notices, presence, listing, result, unlocks, rematch.

Each task is due by the room as stored, so it survives a restart, and every node that holds the room may
try it: the journal lets one through.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from fusefuda import logs
from fusefuda.profiles import add_unlocks
from fusefuda.profiles.records import Standing
from fusefuda.rooms.rules import absence, clocks, deadlines, lessons, rated, rematch, views
from fusefuda.rooms.rules.requests import ClockTick, EnforceDeadline, MindAbsence, NameRematch
from fusefuda.rooms.runtime import bot_seats, indexing, listings, notifying, results
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.rooms.storage import creation
from fusefuda.store.interface import NewerFormat, StoreUnavailable
from fusefuda_protocol.bodies import RoomFacts

_RETRY_SECONDS = 0.5
_AFTER_FAULT_SECONDS = 30
_SHORTEST_TICK_SECONDS = 0.05


class RoomTasks:
    def __init__(self, runner: RoomRunner) -> None:
        self.runner = runner
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._clock_timer: asyncio.TimerHandle | None = None
        self._announced: frozenset[str] = frozenset()
        self._farewell: asyncio.Task[None] | None = None
        self._indexed: Standing | None = None
        self._listed: RoomFacts | None = None
        self._unlocks_recorded = False
        self._result_counted = False
        self._end_reported = False
        self._posted: set[str] = set()
        self._refresh_wanted = False
        runner.schedule_tasks = self.schedule

    @property
    def busy(self) -> bool:
        """Whether the room must stay in memory. A task that is merely waiting out a fault does not count."""
        return any(task.get_name() != "resting" for task in self._tasks.values())

    async def finished(self) -> None:
        """Return once the room is no longer busy."""
        while tasks := [task for task in self._tasks.values() if task.get_name() != "resting"]:
            await asyncio.wait(tasks)

    def schedule(self) -> None:
        """Start whatever is due and not yet under way."""
        runner = self.runner
        live, room = runner.live, runner.live.room
        if self._clock_timer:
            self._clock_timer.cancel()
            self._clock_timer = None
        if runner.closed:
            for task in self._tasks.values():
                task.cancel()
            if self._farewell is None and (self._announced or "announce" in self._tasks):
                self._farewell = asyncio.create_task(self._withdraw())
            return
        if self._refresh_wanted:
            self._start("refresh", self._refresh)
        if runner.attendance.entries != self._announced:
            self._start("announce", self._announce)
        if (room.settings.listed or self._listed) and self._listing() != self._listed:
            self._start("list", self._list)
        if indexing.standing_of(room) != self._indexed:
            self._start("index", self._index)
        if absence.next_step(live, runner.presence):
            self._start("absence", self._mind_absence)
        for seat in live.prompts:
            if room.members[seat].bot and not lessons.holds_back(live, seat):
                self._start(seat, partial(bot_seats.play_seat, runner, seat))
        if (
            room.clocks
            and (wait := clocks.due_in(live, runner.now(), bool(runner.presence.present))) is not None
        ):
            delay = max(wait / 1000, _SHORTEST_TICK_SECONDS)
            self._clock_timer = asyncio.get_running_loop().call_later(delay, self._start, "tick", self._tick)
        if room.deadlines and deadlines.overdue_seat(live, runner.now()):
            self._start("deadline", partial(runner.commit, EnforceDeadline()))
        if room.settings.pace and not notifying.due_ids(runner) <= self._posted:
            self._start("notices", self._post_notices)
        if not self._result_counted and rated.has_result(room):
            self._start("result", self._count_result)
        if room.outcome and room.settings.fixture and not self._end_reported:
            self._start("report", partial(self._report_end, room.settings.fixture.tournament))
        if room.outcome and not room.practice and not self._unlocks_recorded:
            self._start("unlocks", self._record_unlocks)
        elif room.rematch and rematch.is_agreed(room, runner.presence):
            self._start("rematch", self._make_rematch)

    def refresh(self) -> None:
        """Look at the store again soon, even if a look is under way."""
        self._refresh_wanted = True
        self.schedule()

    def renew_listing(self) -> None:
        if self._listed:
            self._start("list", self._list)

    def _start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._run(name, work))

    async def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except (StoreUnavailable, NewerFormat):
            await asyncio.sleep(_RETRY_SECONDS)
        except Exception as error:
            # A room that turned out to be gone has closed, and has told its clients why.
            if self.runner.closed:
                return
            logs.fault("duty_failed", error, room=self.runner.code, duty=name)
            self._tasks[name].set_name("resting")
            await asyncio.sleep(_AFTER_FAULT_SECONDS)
        finally:
            del self._tasks[name]
        self.schedule()

    async def _refresh(self) -> None:
        self._refresh_wanted = False
        try:
            await self.runner.refresh()
        except StoreUnavailable:
            self._refresh_wanted = bool(self.runner.broadcaster)
            raise

    async def _announce(self) -> None:
        entries = self.runner.attendance.entries
        await self.runner.node.store.announce(self.runner.code, entries)
        self._announced = entries

    async def _withdraw(self) -> None:
        """Otherwise the players of a room given up would seem connected for as long as this node lives."""
        # If this write fails, the store repeats it with a later heartbeat.
        with contextlib.suppress(StoreUnavailable):
            await self.runner.node.store.announce(self.runner.code, ())

    def _listing(self) -> RoomFacts | None:
        room = self.runner.live.room
        open_to_someone = room.settings.spectators or room.free_seats
        # A slow lobby is there to be found while its players are away.
        attended = self.runner.presence.present or (room.settings.pace and room.free_seats and room.people)
        wanted = room.settings.listed and room.outcome is None and attended and open_to_someone
        return views.facts(room) if wanted else None

    async def _list(self) -> None:
        listing = self._listing()
        await listings.post(self.runner.node.store, self.runner.code, listing, self._listed)
        self._listed = listing

    async def _index(self) -> None:
        room = self.runner.live.room
        await indexing.note_seated(self.runner.node, room)
        self._indexed = indexing.standing_of(room)

    async def _tick(self) -> None:
        await self.runner.commit(ClockTick())

    async def _post_notices(self) -> None:
        self._posted = await notifying.post_due(self.runner)

    async def _mind_absence(self) -> None:
        # The absent player may have just come back, on another node.
        await self.runner.refresh()
        await self.runner.commit(MindAbsence(), fresh=True)

    async def _count_result(self) -> None:
        await results.count_result(self.runner)
        self._result_counted = True

    async def _record_unlocks(self) -> None:
        live = self.runner.live
        for seat, member in live.room.members.items():
            if member.profile:
                earned = live.game.unlocked(live.match.state, seat)
                await add_unlocks(self.runner.node.store, member.profile, live.room.game, list(earned))
        self._unlocks_recorded = True

    async def _report_end(self, tournament: str) -> None:
        node = self.runner.node
        await node.tournament_alarms.set(f"{tournament} {self.runner.code}", node.now(), node.now())
        self._end_reported = True

    async def _make_rematch(self) -> None:
        # If another node is quicker, the room made here is never named, and expires.
        node, live = self.runner.node, self.runner.live
        made, now = (await creation.create_room(node, *rematch.next_table(live))).live.room, node.now()
        await indexing.note_rematch(node, made, now)
        await self.runner.commit(NameRematch(made.code, live.room.rematch))
        if self.runner.live.room.next != made.code:
            await indexing.forget_rematch(node, made, now)
            await node.alarms.drop(made.code)
