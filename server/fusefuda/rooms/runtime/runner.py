"""Runs one room on this node. `RoomRunner.commit` is the path that every action takes."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from fusefuda import shares
from fusefuda.engine import SPECTATOR, Event, Refusal, Viewer
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import clocks, seats, views
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.live import Context, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.requests import Join, Request
from fusefuda.rooms.rules.settle import settle
from fusefuda.rooms.runtime.attendance import Attendance
from fusefuda.rooms.runtime.broadcaster import Broadcaster, Client, Outlet, frame_of
from fusefuda.rooms.runtime.seating import Seating
from fusefuda.rooms.runtime.turns import Turns
from fusefuda.rooms.storage.journal import Journal, damaged_room
from fusefuda.rooms.timeline import Timeline
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda_protocol.messages import Patch, Welcome

_MAX_RACES = 50
_RETURN_SECONDS = 3


class RoomRunner:
    def __init__(self, node: Node, journal: Journal) -> None:
        self.node = node
        self.journal = journal
        self.code = journal.live.room.code
        self.broadcaster = Broadcaster(journal.live)
        self.attendance = Attendance()
        self._seating = Seating(self.broadcaster, self.attendance)
        self.schedule_tasks: Callable[[], None] = lambda: None
        """Called whenever the room, or who is in it, may have changed."""
        self.closed = False
        self.used_at = self._left_at = monotonic()
        self._turns = Turns()
        self._views = views.Builder()
        self._admitting = asyncio.Lock()
        self._arriving: str | None = None
        """The token of the player who is being let in."""
        self._next_refresh: asyncio.Task[None] | None = None
        self._refreshing = asyncio.Lock()
        self._time = Timeline(node.now)
        self._opened_by = shares.current.get()

    async def commit(
        self,
        request: Request,
        sender: Client | None = None,
        ack: int | None = None,
        queue: Viewer | None = None,
        *,
        fresh: bool = False,
    ) -> None:
        """Carry out a request, or raise Refusal.

        `sender` is sent `ack` once the change is stored, or if it already was.
        `queue` is the viewer behind whose earlier requests this one waits.
        `fresh` says that the store has just confirmed our copy of the room.
        """
        node, journal = self.node, self.journal
        if not self._turns.take(queue):
            await self._turns.wait(queue)
        try:
            if journal.unsure:
                await self._catch_up()
            for _ in range(_MAX_RACES):
                self._require_open()
                before, presence = journal.live, self.attendance.presence
                now = self._time.now(before.room.charged_at)
                context = Context(now, presence, journal.ledger, node.policy.extras_budget, node.library)

                # 1. Decide.
                try:
                    change = request.decide(before, context)
                except Refusal:
                    # Our copy may be stale: read to the journal's end before refusing.
                    if fresh or not await self._catch_up():
                        raise
                    fresh = True
                    continue
                if change is None and fresh:
                    if sender:
                        sender.outlet.send(frame_of(Patch({}, [], ack)))
                    return
                if change is not None:
                    # 2. Settle the prompt ids and the clocks.
                    after = settle(before, change, now, bool(presence.present))

                    # 3. Build and encode the views, so that a state which cannot be shown is never stored.
                    built = self._views.build(after) if after.room.match is not before.room.match else None

                    # 4. Store, unless another node's record came first.
                    try:
                        stored = await journal.append(after, change)
                    except Exception:
                        # Entered only now, since a context manager would cost every move.
                        with self._closing_if_lost():
                            raise
                    if stored:
                        # 5. Send each audience its patch.
                        self._follow_seating(before)
                        self.broadcaster.show(after, self.presence, change.events, sender, ack, built)

                        # 6. Schedule what is now due: bots, clocks, the rematch.
                        self.schedule_tasks()
                        return
                await self._catch_up()
                fresh = True
        finally:
            self._turns.release()
        raise StoreUnavailable("Too many writers are racing for this room.")

    @property
    def live(self) -> LiveRoom:
        return self.journal.live

    @property
    def presence(self) -> Presence:
        return self.attendance.presence

    @property
    def deserted(self) -> bool:
        """Nobody is here, and whoever made the room or just dropped out has had a moment to come."""
        empty = not (self.broadcaster or self.attendance.elsewhere)
        return empty and monotonic() > self._left_at + _RETURN_SECONDS

    @property
    def payer(self) -> shares.Share | None:
        """Who pays for the bots' work: a player, or else a spectator, or else whoever opened the room."""
        client = self.broadcaster.longest_here()
        return client.share if client else self._opened_by

    @property
    def working(self) -> bool:
        return self._turns.taken or self._refreshing.locked()

    def now(self) -> int:
        """The time by which this room's clocks run."""
        return self._time.now(self.live.room.charged_at)

    async def refresh(self) -> None:
        """Return once all that was stored or under way at the call has been shown, and who is in the room.

        Callers that wait together share one read of the store.
        """
        if self._next_refresh is None:
            self._next_refresh = asyncio.create_task(self._refresh())
        await asyncio.shield(self._next_refresh)

    async def admit(self, outlet: Outlet, arrival: Arrival) -> Client:
        """Let a socket in, after a `refresh`: a player's if she has a token, or else a spectator's."""
        person = arrival.person
        if person.token is None:
            return self._add_spectator(outlet, arrival)
        async with self._admitting:
            # Counting her as present already lets the others hear of her seat and her socket in one patch.
            self._arriving = person.token
            try:
                await self.commit(Join(arrival), fresh=True)
                self.update_presence()
                self._require_open()
                seat = self.live.room.seat_of(person.token)
                assert seat is not None
                return self._welcome(Client(outlet, seat, person.name, person.token, shares.current.get()))
            finally:
                self._arriving = None
                self.update_presence()

    def release(self, client: Client) -> None:
        self.broadcaster.remove(client)
        self.used_at = self._left_at = monotonic()
        if client.token is None:
            self._seating.count_spectators()
        self.update_presence()

    def rename_spectator(self, client: Client, wish: str) -> None:
        self._seating.rename_spectator(self.live.room, client, wish)
        self.update_presence()

    def pass_time(self) -> None:
        """Called once a second."""
        if self.attendance.stale:
            self._seating.count_spectators(at_once=True)
        elif not self.attendance.is_timing:
            return
        self.update_presence()

    def update_presence(self, elsewhere: frozenset[str] | None = None) -> None:
        """Take in who has come or gone, who is on other nodes, and the time that has passed."""
        before = self.presence, self.attendance.here
        if elsewhere is not None:
            self.attendance.hear_from_other_nodes(elsewhere)
        self._look()
        if (self.presence, self.attendance.here) != before and not self.closed:
            self._show(())

    def close(self, refusal: Refusal | None = None) -> None:
        """Give the room up. Without a refusal its sockets are told to come back, perhaps to another node."""
        self.closed = True
        for client in self.broadcaster.clients():
            if refusal:
                self.broadcaster.dismiss(client, refusal)
            else:
                client.outlet.close(1012)
        self.schedule_tasks()

    def _require_open(self) -> None:
        if self.closed:
            raise StoreUnavailable("This node has given the room up.")

    async def _refresh(self) -> None:
        async with self._refreshing:
            # Whoever calls from here on may know of a record that this read will miss.
            self._next_refresh = None
            # Taking the lock waits for the changes under way. It is not held over the read, so that
            # moves need not wait for pings.
            async with self._turns:
                head = self.journal.head
            with self._closing_if_lost():
                status = await self.node.store.status(self.code)
            unsure = self.journal.unsure and not self._turns.taken
            if status.head not in (head, self.journal.head) or unsure:
                async with self._turns:
                    if status.head != self.journal.head or self.journal.unsure:
                        await self._catch_up()
            self.update_presence(status.elsewhere)

    async def _catch_up(self) -> bool:
        """Read what other nodes have stored, and show it. False if there was nothing."""
        before = self.live
        with self._closing_if_lost():
            events = await self.journal.catch_up()
        if self.live is before:
            return False
        self._follow_seating(before)
        self._show(events)
        if events is None:
            for client in self.broadcaster.clients():
                self._send_snapshot(client)
        return True

    @contextmanager
    def _closing_if_lost(self) -> Iterator[None]:
        """Give the room up if it turns out to be gone, damaged or of a newer format."""
        try:
            yield
        except StoreDamaged as error:
            refusal = damaged_room(self.code, error)
            self.close(refusal)
            raise refusal from None
        except Refusal as gone:
            self.close(gone)
            raise
        except NewerFormat:
            self.close()
            raise

    def _add_spectator(self, outlet: Outlet, arrival: Arrival) -> Client:
        self._require_open()
        person = arrival.person
        identity = seats.identity_of(person.profile)
        client = Client(outlet, SPECTATOR, person.name, None, shares.current.get(), person.name, identity)
        client.aliases = arrival.aliases
        self._seating.admit_spectator(self.live.room, client, self.node.policy.max_spectators)
        self.update_presence()
        return self._welcome(client)

    def _welcome(self, client: Client) -> Client:
        self.broadcaster.add(client)
        name = client.name if client.token is None and client.name != client.given_name else None
        client.outlet.send(frame_of(Welcome(client.viewer if client.token else None, name)))
        self._send_snapshot(client)
        self.schedule_tasks()
        return client

    def _show(self, events: Sequence[Event] | None) -> None:
        self.broadcaster.show(self.live, self.presence, events)
        self.schedule_tasks()

    def _send_snapshot(self, client: Client) -> None:
        time_left = clocks.time_left(self.live.room, self.now())
        self.broadcaster.send_snapshot(client, self.journal.history, time_left)

    def _follow_seating(self, before: LiveRoom) -> None:
        """Bring the sockets and the presence in line with a change to the room."""
        room, was = self.journal.live.room, before.room
        if (
            room.members is not was.members
            or room.settings is not was.settings
            or room.removed != was.removed
        ):
            self._seating.follow(room)
        elif not self.attendance.is_timing:
            return
        self._look()

    def _look(self) -> None:
        room, here = self.live.room, self.broadcaster.seats
        if self._arriving and (seat := room.seat_of(self._arriving)):
            here |= {seat}
        self.attendance.look(self.live, here, room.settings.waits or self.node.policy.waits, self.node.now())
