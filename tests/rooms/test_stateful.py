"""Any run of requests, on two nodes that may restart, keeps a room true to its journal.

Anyone may vanish or return at any step, and whoever is present must still have a way on.
"""

import asyncio
import contextlib
import tempfile
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from fusefuda.engine.referee import ActMove
from fusefuda.library import builtin_game, game_type
from fusefuda.matchmaking.quick import QuickMatch
from fusefuda.rooms.rules import absence
from fusefuda.rooms.rules.requests import ClockTick, MindAbsence
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.journal import Journal
from fusefuda_protocol import messages as m
from fusefuda_protocol.bodies import NewRoom, QuickRequest
from fusefuda_protocol.choices import random_action
from tests.rooms.in_process import Visitor, running_hub
from tests.rooms.ways_on import Stranded, check_ways_on
from tests.support.example_game import SHELL

GAMES = [SHELL, builtin_game(game_type("dungeon-desu")), builtin_game(game_type("maidens-quest"))]
ROOMS = [
    NewRoom("shell-game", {"rounds": 2}, clock=m.ClockSetting(8, 1)),
    NewRoom("dungeon-desu", {"sheets": 4, "turn_limit": 2}, side="master"),
    NewRoom("maidens-quest", {"mode": "coop", "players": 2}),
    NewRoom("maidens-quest", {"mode": "race", "players": 3}),
    "quick match",
]
some = st.integers(0, 7)
seats = st.sampled_from(["p1", "p2", "p3"])
requests = st.one_of(
    st.builds(m.Chat, st.just("hello"), st.sampled_from([None, 1, 2]), st.sampled_from(["all", "team"])),
    st.builds(
        m.Configure, st.sampled_from([None, {"players": 2}, {"players": 3}]), st.booleans(), st.booleans()
    ),
    st.builds(m.Remove, seats),
    st.builds(m.FreeSeat, seats),
    st.builds(m.Rename, st.sampled_from(["V0", "v1", "V3"])),
    st.builds(m.Claim, seats, st.just("win")),
    st.builds(m.Act, some, st.just({"kind": "nonsense"})),
    st.sampled_from(
        [m.Point("a1"), m.Leave(), m.Resign(), m.SaveDraft(), m.LoadDraft("{}"), m.Rematch(False)]
    ),
    st.sampled_from([m.WithdrawRematch(), m.RemoveSpectator("V3")]),
)


class RoomOnTwoNodes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = contextlib.ExitStack()
        self.path = f"{self.cleanup.enter_context(tempfile.TemporaryDirectory())}/rooms.db"
        self.run = self.cleanup.enter_context(asyncio.Runner()).run
        self.now = 0
        self.lives = [contextlib.AsyncExitStack(), contextlib.AsyncExitStack()]
        self.hubs = [self.start(0), self.start(1)]
        self.visitors = []
        self.acknowledged = []
        self.last_acts = {}

    def start(self, node):
        hub = running_hub(self.path, GAMES, now=lambda: self.now, new_seed=lambda: bytes(32))
        return self.run(self.lives[node].enter_async_context(hub))

    def teardown(self):
        for life in self.lives:
            self.run(life.aclose())
        self.cleanup.close()

    def inside(self):
        return [visitor for visitor in self.visitors if visitor.close_code is None]

    def someone(self, which):
        return self.inside()[which % len(self.inside())]

    @initialize(room=st.sampled_from(ROOMS))
    def make_room(self, room):
        if room == "quick match":
            queue = QuickMatch(self.hubs[0])
            for person in "01":
                self.code = self.run(queue.ask(QuickRequest(SHELL.id, person * 22), lambda: None)).code
        else:
            self.code = self.run(self.hubs[0].create(room)).code
        self.join(0, 0)
        self.join(1, 1)

    @rule(person=st.integers(0, 3), node=st.integers(0, 1))
    def join(self, person, node):
        visitor = Visitor(
            f"V{person}", "spectator" if person == 3 else "player", token=str(person) * 22, entropy="e"
        )
        refusal = self.run(visitor.enter(self.hubs[node], self.code))
        assert refusal in (None, "room_full", "removed", "no_spectators")
        self.visitors += [] if refusal else [visitor]

    @precondition(inside)
    @rule(which=some)
    def drop_socket(self, which):
        async def drop(visitor):
            visitor.close(1000)
            visitor.runner.release(visitor.client)

        self.run(drop(self.someone(which)))

    @rule(node=st.integers(0, 1))
    def restart(self, node):
        self.run(self.lives[node].aclose())
        self.hubs[node] = self.start(node)

    @rule(seed=some, count=st.integers(1, 12))
    def play(self, seed, count):
        """A node is not told of the other's writes here, so many of these acts rest on an old view."""
        random = Random(seed)
        for _ in range(count):
            if not (asked := [each for each in self.inside() if each.session.prompt]):
                return
            visitor = random.choice(asked)
            prompt, seat = visitor.session.prompt, visitor.session.seat
            act = m.Act(prompt["id"], random_action(prompt, random))
            refusal = self.run(visitor.say(act))
            assert refusal in (None, "stale_prompt", "illegal_action", "removed")
            if refusal is None:
                assert visitor.messages[-1].ack == act.prompt
                if prompt["key"] != "lobby" and self.last_acts.get(seat) != act:
                    self.acknowledged.append(ActMove(seat, act.action))
                    self.last_acts[seat] = act

    @precondition(inside)
    @rule(which=some)
    def resend_or_take_back(self, which):
        visitor = self.someone(which)
        if which < 4 and (act := self.last_acts.get(visitor.session.seat)):
            assert self.run(visitor.say(act)) is None
        elif prompt := visitor.session.prompt:
            assert self.run(visitor.say(m.Takeback(prompt["id"]))) in (
                None,
                "not_allowed",
                "stale_prompt",
                "removed",
            )

    @precondition(inside)
    @rule(which=some, request=requests)
    def ask(self, which, request):
        assert self.run(self.someone(which).say(request)) not in ("server_error", "unavailable")

    @precondition(inside)
    @rule(which=some, steps=st.sampled_from([1, 7, 31]))
    def let_time_pass(self, which, steps):
        async def pass_time(runner):
            for _ in range(steps):
                self.now += 4000
                await runner.refresh()
            await runner.commit(ClockTick())
            await runner.commit(MindAbsence())

        self.run(pass_time(self.someone(which).runner))

    @precondition(inside)
    @rule(which=some)
    def a_patched_view_equals_a_fresh_snapshot(self, which):
        old = self.someone(which)
        fresh = Visitor(old.session.name, old.session.role, token=old.session.token, entropy="e")
        hub = next(hub for hub in self.hubs if hub.node is old.runner.node)
        if self.run(fresh.enter(hub, self.code)) is None:
            self.visitors.append(fresh)
            assert old.close_code or old.view == fresh.view

    @invariant()
    def the_journal_holds_each_acknowledged_action_once_and_in_order(self):
        steps = [record for record, _ in records.walk(self.run(self.hubs[0].node.store.read_all(self.code)))]
        by_people = [each.move for each in steps if isinstance(each.move, ActMove) and not each.room_events]
        assert by_people == self.acknowledged

    @invariant()
    def whoever_is_present_has_a_way_on_and_whoever_owes_nothing_loses_nothing(self):
        live = self.run(Journal.load(self.hubs[0].node, self.code)).live
        tokens = {visitor.client.token for visitor in self.inside()}
        check_ways_on(live, {token for token in tokens if token and live.room.seat_of(token)})

    @invariant()
    def names_are_distinct(self):
        for visitor in self.inside():
            room = visitor.view["room"]
            names = [member["name"].casefold() for member in room["members"].values()]
            assert len(set(names)) == len(names)

    @invariant()
    def a_room_loads_as_it_was_in_memory(self):
        loaded = self.run(Journal.load(self.hubs[0].node, self.code))
        for visitor in self.inside():
            if visitor.runner.journal.head == loaded.head:
                assert records.encode(visitor.runner.live.room) == records.encode(loaded.live.room)


RoomOnTwoNodes.TestCase.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=30)
TestRoomOnTwoNodes = pytest.mark.fuzz(RoomOnTwoNodes.TestCase)


def test_the_model_fails_when_hosting_never_passes(monkeypatch):
    monkeypatch.setattr(absence, "pass_hosting", lambda live, presence: None)
    first_failure = settings(stateful_step_count=30, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(Stranded, match="absent host"):
        run_state_machine_as_test(RoomOnTwoNodes, settings=first_failure)
