"""The rooms that this node holds in memory."""

import asyncio
from time import monotonic

from fusefuda import logs, metrics, shares, tasks
from fusefuda.engine import Refusal
from fusefuda.rooms import founding, listings
from fusefuda.rooms.duties import Duties
from fusefuda.rooms.host import Host
from fusefuda.rooms.journal import Journal, damaged_room
from fusefuda.rooms.node import Node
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
        self._rooms: dict[str, Duties] = {}
        self._loads: dict[str, asyncio.Task[Host]] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._store_away = False

    def __len__(self) -> int:
        return len(self._rooms)

    async def start(self) -> None:
        """The store must be open."""
        self.node.store.on_hint = self._on_hint
        await self.node.store.heartbeat()
        self._tasks = [
            tasks.supervise("upkeep", self._make_rounds),
            tasks.supervise("lag", self._measure_lag),
        ]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for duties in list(self._rooms.values()):
            self._evict(duties.host)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def check_capacity(self) -> None:
        """Past its capacity a node turns new rooms away, to keep the running ones quick."""
        policy = self.node.policy
        if self.draining or len(self._rooms) >= policy.max_rooms or 0 < policy.max_lag < self.lag:
            raise Refusal("unavailable", "The server is full just now. Try again in a moment.")

    async def create(self, request: NewRoom) -> Host:
        self.check_capacity()
        host = self._hold(await founding.found_as_asked(self.node, request))
        logs.log.info("room_created", room=host.code, game=request.game)
        return host

    async def open(self, code: str) -> Host:
        """The room's host, whose copy may be behind. Raises Refusal if there is no such room."""
        duties = self._rooms.get(code)
        if duties is None or duties.host.closed:
            # When a node dies, all of a room's players arrive at once. One reading serves them all.
            if code not in self._loads:
                self._loads[code] = asyncio.create_task(shares.metered(self._load(code)))
            return await asyncio.shield(self._loads[code])
        duties.host.used_at = monotonic()
        return duties.host

    async def _load(self, code: str) -> Host:
        try:
            return self._hold(await Journal.load(self.node, code))
        except StoreDamaged as error:
            raise damaged_room(code, error) from None
        finally:
            del self._loads[code]

    def _hold(self, journal: Journal) -> Host:
        code = journal.live.room.code
        duties = self._rooms.get(code)
        # Another request may have loaded the room meanwhile.
        if duties is None or duties.host.closed:
            duties = self._rooms[code] = Duties(Host(self.node, journal))
            self.node.store.watch(code)
            metrics.rooms.set(len(self._rooms))
            duties.review()
        return duties.host

    def _evict(self, host: Host) -> None:
        host.close()
        # Without this cycle, the room's memory is freed at once.
        host.on_change = lambda: None
        del self._rooms[host.code]
        self.node.store.unwatch(host.code)
        metrics.rooms.set(len(self._rooms))

    def _on_hint(self, code: str) -> None:
        if duties := self._rooms.get(code):
            duties.refresh()

    async def _make_rounds(self) -> None:
        rounds = 0
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            rounds += 1
            try:
                self._tidy(renew=rounds % listings.RENEW_EVERY == 0)
                await self._check_store()
                if self._store_away:
                    logs.log.info("store_back")
                self._store_away = False
            except StoreUnavailable:
                if not self._store_away:
                    logs.log.warning("store_away")
                self._store_away = True

    def _tidy(self, renew: bool) -> None:
        idle_since = monotonic() - self.node.policy.idle_after
        for duties in list(self._rooms.values()):
            host = duties.host
            if host.closed or not (host.gallery or host.working or host.used_at > idle_since or duties.busy):
                self._evict(host)
                continue
            try:
                if host.journal.unsure and not host.working:
                    duties.refresh()
                if host.misses_someone:
                    host.notice()
                if renew:
                    duties.renew_listing()
            except Exception as error:
                # One room's fault must not keep the others from their upkeep.
                logs.fault("upkeep_failed", error, room=host.code)
                self._evict(host)

    async def _check_store(self) -> None:
        """Hints can be lost, so every room is also checked here, in one batch."""
        await self.node.store.heartbeat()
        for code, pulse in (await self.node.store.pulses(list(self._rooms))).items():
            duties = self._rooms.get(code)
            if duties and (
                pulse.head != duties.host.journal.head or pulse.elsewhere != duties.host.elsewhere
            ):
                duties.refresh()

    async def _measure_lag(self) -> None:
        while True:
            started = monotonic()
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            late = max(0.0, monotonic() - started - _LAG_SAMPLE_SECONDS)
            metrics.loop_lag_seconds.observe(late)
            metrics.flush()
            # One long stall, such as a suspended laptop, is not overload.
            self.lag += (min(late, 1.0) - self.lag) * _LAG_WEIGHT
