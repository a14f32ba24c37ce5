"""The rooms that this node holds in memory."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from fusefuda import logs, metrics, shares, tasks
from fusefuda.engine import Refusal
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.runtime import listings
from fusefuda.rooms.runtime.alarms import Alarms
from fusefuda.rooms.runtime.room_tasks import RoomTasks
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.rooms.storage import creation
from fusefuda.rooms.storage.journal import Journal, damaged_room
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda_protocol.bodies import NewRoom

_ROUND_SECONDS = 1.0
_LAG_SAMPLE_SECONDS = 0.1
_LAG_WEIGHT = 0.05


class Hub:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.draining = False
        self.lag = 0.0
        """How late the event loop has been of late, in seconds."""
        self.each_round: list[Callable[[], Awaitable[None]]] = []
        """Further upkeep, which is done once a second."""
        self._rooms: dict[str, RoomTasks] = {}
        self._loads: dict[str, asyncio.Task[RoomRunner]] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._store_away = False
        self.alarms = Alarms(node, self._tasks_of)

    def __len__(self) -> int:
        return len(self._rooms)

    async def start(self) -> None:
        """The store must be open."""
        self.node.store.on_notification = self._on_notification
        await self.node.store.heartbeat()
        await self.node.outbox.start()
        self._tasks = [
            tasks.supervise("upkeep", self._make_rounds),
            tasks.supervise("lag", self._measure_lag),
            tasks.supervise("alarms", self.alarms.run),
        ]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for room_tasks in list(self._rooms.values()):
            self._evict(room_tasks.runner)
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.node.outbox.stop()

    def check_capacity(self) -> None:
        """Past its capacity a node turns new rooms away, to keep the running ones quick."""
        policy = self.node.policy
        if self.draining or len(self._rooms) >= policy.max_rooms or 0 < policy.max_lag < self.lag:
            raise Refusal(
                "unavailable", "The server is full just now. Try again in a moment.", {"variant": "full"}
            )

    async def create(self, request: NewRoom) -> RoomRunner:
        self.check_capacity()
        runner = self._hold(await creation.create_requested_room(self.node, request))
        logs.log.info("room_created", room=runner.code, game=request.game)
        return runner

    async def open(self, code: str) -> RoomRunner:
        """The room's runner, whose copy may be behind. Raises Refusal if there is no such room."""
        room_tasks = self._rooms.get(code)
        if room_tasks is None or room_tasks.runner.closed:
            # When a node dies, all of a room's players arrive at once. One reading serves them all.
            if code not in self._loads:
                self._loads[code] = asyncio.create_task(shares.metered(self._load(code)))
            return await asyncio.shield(self._loads[code])
        room_tasks.runner.used_at = monotonic()
        return room_tasks.runner

    async def peek(self, code: str) -> LiveRoom:
        """The room as it is now, without holding it in memory any longer. Raises as `Journal.load` does."""
        room_tasks = self._rooms.get(code)
        if room_tasks is None or room_tasks.runner.closed:
            return (await Journal.load(self.node, code)).live
        await room_tasks.runner.refresh()
        return room_tasks.runner.live

    async def _tasks_of(self, code: str) -> RoomTasks:
        await self.open(code)
        if code not in self._rooms:
            raise StoreUnavailable("This node has given the room up.")
        return self._rooms[code]

    async def _load(self, code: str) -> RoomRunner:
        try:
            return self._hold(await Journal.load(self.node, code))
        except StoreDamaged as error:
            raise damaged_room(code, error) from None
        finally:
            del self._loads[code]

    def _hold(self, journal: Journal) -> RoomRunner:
        code = journal.live.room.code
        room_tasks = self._rooms.get(code)
        # Another request may have loaded the room meanwhile.
        if room_tasks is None or room_tasks.runner.closed:
            room_tasks = self._rooms[code] = RoomTasks(RoomRunner(self.node, journal))
            self.node.store.watch(code)
            metrics.rooms.set(len(self._rooms))
            room_tasks.schedule()
        return room_tasks.runner

    def _evict(self, runner: RoomRunner) -> None:
        runner.close()
        # Break the reference cycle, since the garbage collector is off.
        runner.schedule_tasks = lambda: None
        del self._rooms[runner.code]
        self.node.store.unwatch(runner.code)
        metrics.rooms.set(len(self._rooms))

    def _on_notification(self, code: str) -> None:
        if room_tasks := self._rooms.get(code):
            room_tasks.refresh()

    async def _make_rounds(self) -> None:
        rounds = 0
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            rounds += 1
            try:
                self._tidy(renew=rounds % listings.RENEW_EVERY == 0)
                await self._check_store()
                for upkeep in self.each_round:
                    await upkeep()
                if self._store_away:
                    logs.log.info("store_back")
                self._store_away = False
            except StoreUnavailable:
                if not self._store_away:
                    logs.log.warning("store_away")
                self._store_away = True

    def _tidy(self, renew: bool) -> None:
        idle_since = monotonic() - self.node.policy.idle_after
        for room_tasks in list(self._rooms.values()):
            runner = room_tasks.runner
            if runner.closed or not (
                runner.broadcaster or runner.working or runner.used_at > idle_since or room_tasks.busy
            ):
                self._evict(runner)
                continue
            try:
                if runner.journal.unsure and not runner.working:
                    room_tasks.refresh()
                runner.pass_time()
                if renew:
                    room_tasks.renew_listing()
            except Exception as error:
                # One room's fault must not keep the others from their upkeep.
                logs.fault("upkeep_failed", error, room=runner.code)
                self._evict(runner)

    async def _check_store(self) -> None:
        """Notifications can be lost, so every room is also checked here, in one batch."""
        await self.node.store.heartbeat()
        for code, status in (await self.node.store.statuses(list(self._rooms))).items():
            room_tasks = self._rooms.get(code)
            if room_tasks and (
                status.head != room_tasks.runner.journal.head
                or status.elsewhere != room_tasks.runner.attendance.elsewhere
            ):
                room_tasks.refresh()

    async def _measure_lag(self) -> None:
        while True:
            started = monotonic()
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            late = max(0.0, monotonic() - started - _LAG_SAMPLE_SECONDS)
            metrics.loop_lag_seconds.observe(late)
            metrics.flush()
            # One long stall, such as a suspended laptop, is not overload.
            self.lag += (min(late, 1.0) - self.lag) * _LAG_WEIGHT
