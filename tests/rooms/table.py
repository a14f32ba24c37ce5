"""A room with no I/O: the pure rules, driven by hand, on a clock that the test moves."""

from fusefuda.library import Library
from fusefuda.rooms.rules import clocks, lobby, options, play
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.ledger import EXTRAS_BUDGET
from fusefuda.rooms.rules.live import Context, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Member, Room, Settings
from fusefuda.rooms.rules.settle import settle
from tests.support.example_game import SHELL

LIBRARY = Library([SHELL])


class Table:
    def __init__(self, clock=None):
        values, pack = options.resolve(LIBRARY, SHELL.id, {"rounds": 99})
        self.live = LiveRoom(Room("AAAAAA", SHELL.id, 1, "00" * 32, Settings(values, pack, clock)), SHELL)
        self.now = 1_000_000
        self.attended = True
        self.events = []
        for name in ("Ann", "Ben"):
            self.make(
                lobby.join(
                    self.live,
                    Arrival(Member(name, token=name)),
                    Context(self.now, Presence(), {}, EXTRAS_BUDGET, LIBRARY),
                )
            )
        for seat in ("p1", "p2"):
            self.act(seat, kind="ready")

    def make(self, change):
        if change:
            self.live = settle(self.live, change, self.now, self.attended)
            self.events += [event.data for event in change.events]

    def act(self, seat, **action):
        self.make(play.act(self.live, seat, self.live.room.asks[seat].id, action))

    def wait(self, seconds):
        """Let time pass on a running server, which ticks whenever a tick is due."""
        end = self.now + round(seconds * 1000)
        while (
            due := clocks.due_in(self.live, self.now, self.attended)
        ) is not None and self.now + due <= end:
            self.now += due
            self.make(clocks.tick(self.live, self.now, self.attended))
        self.now = end

    def seconds_left(self, seat):
        return clocks.time_left(self.live.room, self.now)[seat] / 1000
