"""Drives one room on this node: decide, store, and only then tell."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from fusefuda import shares
from fusefuda.engine import SPECTATOR, Event, Refusal, Seat, Viewer
from fusefuda.rooms import clocks, ledger, lobby
from fusefuda.rooms.gallery import Gallery, Guest, Outlet, frame_of
from fusefuda.rooms.journal import Journal, damaged_room
from fusefuda.rooms.live import Change, LiveRoom
from fusefuda.rooms.node import Node
from fusefuda.rooms.records import NewerFormat
from fusefuda.rooms.room import Member
from fusefuda.rooms.settle import settle
from fusefuda.rooms.timeline import Timeline
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda_protocol.messages import Patch, Welcome

Decide = Callable[[LiveRoom], Change | None]
"""A pure request: the change that it makes, None for no change, or a Refusal. It may be asked again."""

_MAX_RACES = 50
_MOMENT_SECONDS = 3
_NO_SPECTATORS = ("no_spectators", "This room is closed to spectators.")


class Host:
    """`on_change` is called whenever the room, or who is in it, may have changed."""

    def __init__(self, node: Node, journal: Journal) -> None:
        self.node = node
        self.journal = journal
        self.code = journal.live.room.code
        self.gallery = Gallery(journal.live)
        self.on_change: Callable[[], None] = lambda: None
        self.here: frozenset[Seat] = frozenset()
        self.present: frozenset[Seat] = frozenset()
        self.gone: frozenset[Seat] = frozenset()
        """The seats that have been away for long enough to be claimed."""
        self.closed = False
        self.used_at = self._left_at = monotonic()
        self.elsewhere: frozenset[Seat] = frozenset()
        self._away_since: dict[Seat, float] = {}
        self._lock = asyncio.Lock()
        self._viewers_turns: defaultdict[Viewer | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_refresh: asyncio.Task[None] | None = None
        self._refreshing = asyncio.Lock()
        self._time = Timeline(node.now)
        self._opened_by = shares.current.get()

    @property
    def live(self) -> LiveRoom:
        return self.journal.live

    @property
    def deserted(self) -> bool:
        """Nobody is here, and whoever made the room or just dropped out has had a moment to come."""
        return not (self.gallery or self.elsewhere) and monotonic() > self._left_at + _MOMENT_SECONDS

    @property
    def patron(self) -> shares.Share | None:
        """Who pays for the bots' work: a player, or else a spectator, or else whoever opened the room."""
        guest = self.gallery.longest_here()
        return guest.share if guest else self._opened_by

    @property
    def working(self) -> bool:
        return self._lock.locked() or self._refreshing.locked()

    def now(self) -> int:
        """The time by which this room's clocks run."""
        return self._time.now(self.live.room.charged_at)

    def is_spent(self, account: str) -> bool:
        return self.journal.ledger.get(account, 0) >= self.node.policy.extras_budget

    def turn_of(self, viewer: Viewer | None) -> asyncio.Lock:
        """Hold it around a guest's `commit`. None stands for those who say hello.

        However many sockets the spectators or a seat have, only one of their requests is then ahead of
        another seat's move.
        """
        return self._viewers_turns[viewer]

    async def commit(self, decide: Decide, sender: Guest | None = None, ack: int | None = None) -> None:
        """Make a change. `sender` is sent `ack` once it is stored, or if it already was."""
        async with self._lock:
            change = await self._store(decide)
            if change is not None:
                self._show(change.events, sender, ack)
            elif sender is not None:
                sender.outlet.send(frame_of(Patch({}, [], ack)))

    async def refresh(self) -> None:
        """Return once all that was stored or under way at the call has been shown, and who is in the room.

        Callers that wait together share one read of the store.
        """
        if self._next_refresh is None:
            self._next_refresh = asyncio.create_task(self._refresh())
        await asyncio.shield(self._next_refresh)

    async def _refresh(self) -> None:
        async with self._refreshing:
            # Whoever calls from here on may know of a record that this read will miss.
            self._next_refresh = None
            # Taking the lock waits for the changes under way. It is not held over the read, so that
            # moves need not wait for pings.
            async with self._lock:
                head = self.journal.head
            with self._closing_if_lost():
                pulse = await self.node.store.pulse(self.code)
            if pulse.head not in (head, self.journal.head) or (
                self.journal.unsure and not self._lock.locked()
            ):
                async with self._lock:
                    if pulse.head != self.journal.head or self.journal.unsure:
                        await self._read_on()
            self.notice(pulse.elsewhere)

    async def admit(self, outlet: Outlet, person: Member) -> Guest:
        """Let a socket in: a player's if `person` has a token, or else a spectator's."""
        await self.refresh()
        if person.token is None:
            return self._add_guest(outlet, person, None)
        async with self.turn_of(None), self._lock:
            change = await self._store(lambda live: lobby.join(live, person, self.is_spent), current=True)
            return self._add_guest(outlet, person, change)

    def _add_guest(self, outlet: Outlet, person: Member, change: Change | None) -> Guest:
        room = self.live.room
        seat = room.seat_of(person.token) if person.token else None
        if self.closed:
            raise StoreUnavailable("This node has given the room up.")
        if seat is None and not room.settings.spectators:
            raise Refusal(*_NO_SPECTATORS)
        if seat is None and self.gallery.spectators >= self.node.policy.max_spectators:
            raise Refusal("room_full", "This room has all the spectators that it can take.")
        guest = Guest(outlet, seat or SPECTATOR, person.name, person.token, shares.current.get())
        self._count_heads(seat)
        try:
            if seat is not None:
                self._show(change.events if change else ())
            self.gallery.add(guest)
        finally:
            self._count_heads()
        outlet.send(frame_of(Welcome(seat)))
        self._send_snapshot(guest)
        self.on_change()
        return guest

    def release(self, guest: Guest) -> None:
        self.gallery.remove(guest)
        self.used_at = self._left_at = monotonic()
        self.notice()

    def notice(self, elsewhere: frozenset[Seat] | None = None) -> None:
        """Take in who is on other nodes, and the passing of time for those who are away."""
        before = (self.here, self.present, self.gone)
        self.elsewhere = self.elsewhere if elsewhere is None else elsewhere
        self._count_heads()
        if before != (self.here, self.present, self.gone) and not self.closed:
            self._show(())

    @property
    def misses_someone(self) -> bool:
        return len(self._away_since) > len(self.gone)

    def close(self, refusal: Refusal | None = None) -> None:
        """Give the room up. Without a refusal its sockets are told to come back, perhaps to another node."""
        self.closed = True
        for guest in self.gallery.guests():
            if refusal:
                self.gallery.dismiss(guest, refusal)
            else:
                guest.outlet.close(1012)
        self.on_change()

    async def _store(self, decide: Decide, current: bool = False) -> Change | None:
        """`current` says that the store has just confirmed this copy."""
        journal = self.journal
        if journal.unsure:
            await self._read_on()
        for _ in range(_MAX_RACES):
            if self.closed:
                raise StoreUnavailable("This node has given the room up.")
            before, head = journal.live, journal.head
            try:
                change = decide(before)
                if change is not None and change.account is not None and self.is_spent(change.account):
                    raise ledger.over_budget(change.account)
            except Refusal:
                # A no that rests on a copy that is behind would be a lie.
                if current:
                    raise
                await self._read_on()
                if journal.head == head:
                    raise
                current = True
                continue
            if change is None and current:
                return None
            if change is not None:
                after = settle(before, change, self.now(), bool(self.present))
                if await self._append(after, change):
                    self._dismiss_unseated(before)
                    return change
            await self._read_on()
            current = True
        raise StoreUnavailable("Too many writers are racing for this room.")

    async def _append(self, after: LiveRoom, change: Change) -> bool:
        with self._closing_if_lost():
            return await self.journal.append(after, change)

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

    async def _read_on(self) -> None:
        before = self.live
        with self._closing_if_lost():
            events = await self.journal.read_on()
        if self.live is not before:
            self._dismiss_unseated(before)
            self._show(events)
            if events is None:
                for guest in self.gallery.guests():
                    self._send_snapshot(guest)

    def _show(
        self, events: Sequence[Event] | None, sender: Guest | None = None, ack: int | None = None
    ) -> None:
        self.gallery.show(self.live, self.present, self.gone, events, sender, ack)
        self.on_change()

    def _send_snapshot(self, guest: Guest) -> None:
        self.gallery.send_snapshot(guest, self.journal.history, clocks.time_left(self.live.room, self.now()))

    def _dismiss_unseated(self, before: LiveRoom) -> None:
        room = self.live.room
        if room.members is before.room.members and room.settings is before.room.settings:
            return
        for guest in self.gallery.guests():
            if guest.token is None:
                if not room.settings.spectators:
                    self.gallery.dismiss(guest, Refusal(*_NO_SPECTATORS))
            elif room.seat_of(guest.token) != guest.viewer:
                self.gallery.dismiss(guest, Refusal("removed", "You no longer have a seat in this room."))
        self._count_heads()

    def _count_heads(self, arriving: Seat | None = None) -> None:
        self.here = self.gallery.seats | {arriving} if arriving else self.gallery.seats
        self.present = self.here | self.elsewhere
        now = monotonic()
        # The wait before a claim counts only time in which someone was here to wait.
        away = [seat for seat in self.live.room.people if seat not in self.present] if self.here else []
        self._away_since = {seat: self._away_since.get(seat, now) for seat in away}
        limit = now - self.node.policy.claim_after
        self.gone = frozenset(seat for seat, since in self._away_since.items() if since <= limit)
