"""Slow rooms, on both stores, under a clock that the tests move by days."""

import asyncio
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fusefuda.engine import Choice, Prompt, Refusal, Step, public, replace
from fusefuda.library import builtin_game, game_type
from fusefuda.matchmaking.public_rooms import listed_rooms
from fusefuda.rooms.node import Policy
from fusefuda.rooms.rules import deadlines, notices, views
from fusefuda.rooms.rules.deadlines import DAY_MS
from fusefuda.rooms.rules.presence import NOBODY, Presence
from fusefuda.rooms.runtime import alarms, notifying
from fusefuda.rooms.runtime.alarms import Alarms
from fusefuda.rooms.storage import creation
from fusefuda.rooms.storage.journal import Journal
from fusefuda.store.schedule import Schedule
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import Claim, ClockSetting, Configure, Rematch, Resign, Takeback
from tests.rooms.in_process import Visitor, answer, playing, running_hub
from tests.support.example_game import SHELL
from tests.support.player import PATIENCE, http, new_room
from tests.support.redis_server import RedisServer
from tests.support.waiting import eventually

SLOW = NewRoom("shell-game", pace=2)
HOUR_MS = DAY_MS // 24
IMPATIENT = Policy(0, claim_after=0, away_after=0, keep_rooms=0.01)


class Time:
    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def time():
    return Time()


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "db"
    else:
        with RedisServer() as redis:
            yield redis.url


@pytest.fixture
def start(store, time):
    return lambda game=SHELL, policy=None: running_hub(store, [game], policy, now=time)


@pytest.fixture(autouse=True)
def alarms_ring_only_when_told(monkeypatch):
    """Otherwise a node's own round could take an alarm, and still be at it when the test looks."""
    monkeypatch.setattr(Alarms, "run", lambda _: asyncio.Event().wait())
    monkeypatch.setattr(alarms, "_PATIENCE_SECONDS", PATIENCE)


def leave(*visitors):
    for each in visitors:
        each.runner.release(each.client)


async def stored(hub, code):
    return (await Journal.load(hub.node, code)).live


async def wait(time, milliseconds, *hubs):
    time.now += milliseconds
    await asyncio.gather(*(hub.alarms.ring() for hub in hubs))


def misses(live):
    return views.turn_part(live).get("missed", {})


async def test_everyone_sees_the_deadline_and_no_secret_action_moves_it(start, time):
    async with start() as hub:
        code, hider, seeker = await playing(hub, SLOW)
        watcher = Visitor("Cho", "spectator")
        await watcher.enter(hub, code)
        due, heard = time.now + 2 * DAY_MS, len(seeker.messages)
        time.now += HOUR_MS
        assert await answer(hider, kind="slide", cup=1) is None
        assert await hider.say(Takeback(hider.view["prompt"]["id"])) is None
        assert [each.view["room"]["deadline"] for each in (hider, seeker, watcher)] == [due] * 3
        assert len(seeker.messages) == heard
        await answer(hider, kind="ready")
        assert watcher.view["room"]["deadlines"] == {"p2": due + HOUR_MS}


async def test_a_miss_passes_the_turn_once_on_two_nodes_and_the_third_forfeits(start, store, time):
    async with start() as hub:
        code, *players = await playing(hub, replace(SLOW, options={"rounds": 5}))
        leave(*players)
    async with contextlib.AsyncExitStack() as stack:
        hubs = [await stack.enter_async_context(start()) for _ in range(2)]
        await wait(time, 2 * DAY_MS - 1, *hubs)
        assert misses(await stored(hubs[0], code)) == {}
        seen = []
        for step in (1, 9 * DAY_MS, 2 * DAY_MS, 2 * DAY_MS, 2 * DAY_MS):
            await wait(time, step, *hubs)
            # A node that holds the room may see the deadline before any alarm does.
            async with asyncio.timeout(PATIENCE):
                while deadlines.overdue_seat(live := await stored(hubs[0], code), time.now):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            seen.append(misses(live))
            assert live.room.outcome or list(deadlines.running(live).values()) == [time.now + 2 * DAY_MS]
        assert seen == [
            {"p1": 1},
            {"p1": 1, "p2": 1},
            {"p1": 2, "p2": 1},
            {"p1": 2, "p2": 2},
            {"p1": 3, "p2": 2},
        ]
        assert (live.room.outcome.winners, live.room.forfeits) == (("p2",), {"p1": "deadlines"})
        assert "deadline" not in views.turn_part(live)
    # A node whose copy is behind may yet set an alarm for a write that loses, so those two have stopped.
    async with start() as hub:
        await wait(time, DAY_MS, hub)
        assert await hub.node.store.items("alarms", 10) == {}


async def test_absence_costs_no_seat_hosting_match_or_room(start, time, monkeypatch):
    monkeypatch.setattr(notifying, "_ARRIVAL_SECONDS", 0)
    async with start() as hub:
        code = (await hub.create(replace(SLOW, listed=True))).code
    async with start(policy=IMPATIENT) as hub:
        ann, ben = Visitor("Ann"), Visitor("Ben")
        await ann.enter(hub, code)
        await answer(ann, kind="ready")
        leave(ann)
        await (await hub._tasks_of(code)).finished()
    async with start(policy=IMPATIENT) as hub:
        assert [(room.code, room.pace) for room in await listed_rooms(hub.node.store)] == [(code, 2)]
        await ben.enter(hub, code)
        time.now += HOUR_MS
        ben.runner.update_presence()
        await answer(ben, kind="ready")
        assert (ben.view["room"]["host"], ben.view["room"]["phase"]) == ("p1", "playing")
        assert await ben.say(Claim("p1", "win")) == "not_allowed"
        await (await hub._tasks_of(code)).finished()
        assert not any(room.free for room in await listed_rooms(hub.node.store))


async def test_a_rematch_opens_though_the_first_to_ask_has_left(start):
    async with start(policy=Policy(0, claim_after=0, away_after=0)) as hub:
        _, ann, ben = await playing(hub, SLOW)
        await ann.say(Resign())
        await ann.say(Rematch())
        leave(ann)
        await ben.say(Rematch())
        again = await stored(hub, await eventually(lambda: ben.view["room"].get("next")))
        assert (again.room.settings.pace, again.room.people) == (2, ["p1", "p2"])


async def test_a_rematch_that_two_nodes_make_has_one_alarm(start, monkeypatch):
    both, create = asyncio.Barrier(2), creation.create_room

    async def create_together(*given):
        made = await create(*given)
        await both.wait()
        return made

    async with start() as one, start() as other:
        code, ann, ben = await playing(one, SLOW)
        monkeypatch.setattr(creation, "create_room", create_together)
        await ann.say(Resign())
        for each in (ann, ben):
            await each.say(Rematch())
        runner = await other.open(code)
        await runner.refresh()
        runner.schedule_tasks()
        following = await eventually(lambda: ben.view["room"].get("next"))
        for hub in (one, other):
            await (await hub._tasks_of(code)).finished()
        assert set(await one.node.store.items("alarms", 9)) == {code, following}


async def test_a_bot_whose_node_died_moves_with_nobody_there(start, time):
    async with start(policy=Policy(bot_pause=60)) as hub:
        code = (await hub.create(replace(SLOW, bots=1))).code
        ann = Visitor("Ann")
        await ann.enter(hub, code)
        await answer(ann, kind="ready")
        await answer(ann, kind="ready")
    async with start() as hub:
        assert list((await stored(hub, code)).prompts) == ["p2"]
        await wait(time, 15_000, hub)
        runner = await hub.open(code) if len(hub) else None
        await eventually(lambda: list(runner.live.prompts) == ["p1"])


class Dithering(type(SHELL)):
    """The hider's question changes with each slide, in everyone's sight, and a slide can be taken back."""

    def prompts(self, state):
        choices = {"slide": Choice({"kind": "slide"})}
        return {"p1": Prompt("hide", choices, topic=str(state.pea))}

    def view(self, state, viewer):
        return {"slides": state.pea}

    def apply(self, state, seat, action, dice):
        return Step(replace(state, pea=state.pea + 1), [public("hidden", seat=seat)], undoable=True)


async def test_undoing_turns_and_playing_them_again_earns_no_time(tmp_path, time):
    async with running_hub(tmp_path / "db", [Dithering(SHELL.pack)], now=time) as hub:
        _, ann, _ = await playing(hub, SLOW)
        for _ in range(2):
            time.now += HOUR_MS
            await answer(ann, kind="slide")
            assert ann.view["room"]["deadline"] == time.now + 2 * DAY_MS
        due = ann.view["room"]["deadline"]
        time.now += HOUR_MS
        for _ in range(2):
            assert await ann.say(Takeback(ann.view["prompt"]["id"])) is None
        for _ in range(2):
            await answer(ann, kind="slide")
        assert ann.view["room"]["deadline"] == due


@pytest.mark.parametrize("room", [NewRoom("dungeon-desu"), NewRoom("maidens-quest", {"mode": "coop"})])
async def test_a_match_that_everyone_has_abandoned_ends_by_its_deadlines(tmp_path, time, room):
    async with running_hub(tmp_path / "db", [builtin_game(game_type(room.game))], now=time) as hub:
        code, *players = await playing(hub, replace(room, pace=1))
        leave(*players)
        for _ in range(6):
            await wait(time, DAY_MS, hub)
        live = await stored(hub, code)
        assert live.room.outcome and set(live.room.forfeits.values()) == {"deadlines"}


async def test_the_pace_changes_in_the_lobby_and_never_goes_with_a_clock(tmp_path):
    class Patient(type(SHELL)):
        slow_room_options = {"rounds": 1}  # noqa: RUF012

    async with running_hub(tmp_path / "db", [Patient(SHELL.pack)]) as hub:
        with pytest.raises(Refusal, match="in place of a clock"):
            await hub.create(replace(SLOW, clock=ClockSetting(60)))
        for given_options, rounds in (({}, 1), ({"rounds": 3}, 3)):
            made = await hub.create(replace(SLOW, options=given_options))
            assert made.live.room.settings.options["rounds"] == rounds
        ann = Visitor("Ann")
        await ann.enter(hub, (await hub.create(NewRoom("shell-game", clock=ClockSetting(60)))).code)
        usual = dict(ann.view["room"]["options"])
        await answer(ann, kind="ready")
        assert await ann.say(Configure(pace=3)) is None
        room = ann.view["room"]
        assert (room["pace"], room["options"]["rounds"], "clock" in room) == (3, 1, False)
        assert not room["members"]["p1"]["ready"]
        assert await ann.say(Configure(clock=ClockSetting(60))) == "bad_options"
        assert await ann.say(Configure(pace=None)) is None
        assert (ann.view["room"]["options"], "pace" in ann.view["room"]) == (usual, False)
        _, host, _ = await playing(hub, SLOW)
        assert await host.say(Configure(pace=7)) == "not_allowed"


def test_the_routes_take_a_pace_of_one_to_seven_days(nodes):
    for pace in (0, 8, 1.5, "2"):
        assert http(f"{nodes.urls[0]}/api/rooms", {"game": "shell-game", "pace": pace})[0] == 400
    facts = http(f"{nodes.urls[1]}/api/rooms/{new_room(nodes.urls[0], pace=7)}")[1]
    assert (facts["pace"], facts["asked"]) == (7, [])


async def test_the_next_look_is_exactly_when_more_falls_due(tmp_path, time):
    async with running_hub(tmp_path / "db", [SHELL], now=time) as hub:
        live = await stored(hub, (await playing(hub, SLOW))[0])

    def due(now):
        return notices.due_notices(live, NOBODY, now), deadlines.overdue_seat(live, now)

    @given(st.integers(time.now, time.now + 2 * DAY_MS - 1))
    def check(now):
        look = notices.next_look(live, now)
        assert due(now) == due(look - 1) != due(look)

    check()
    late = notices.due_notices(live, Presence(frozenset({"p1"})), time.now + 36 * HOUR_MS)
    assert [(each.kind, each.silent) for each in late] == [("turn", True), ("reminder", False)]


async def test_a_schedule_gives_each_job_to_one_node_until_its_lease_runs_out(start):
    async with start() as one, start() as other:
        first, second = (Schedule(hub.node.store, "jobs") for hub in (one, other))
        for key, at in (("late", 9000), ("soon", 1000), ("next", 2000)):
            await first.set(key, at, 0, key.encode())
        (job,) = await second.claim_due(2000, 500, 1)
        assert (job.key, job.payload) == ("soon", b"soon")
        await second.finish(job, None, 2000)
        claims = await asyncio.gather(*(each.claim_due(2000, 500, 9) for each in (first, second)))
        assert [job.key for jobs in claims for job in jobs] == ["next"]
        assert await first.claim_due(2499, 500, 9) == []
        (job,) = await first.claim_due(2500, 500, 9)
        await second.set("next", 3000, 2500)
        await first.finish(job, None, 2500)
        assert [job.key for job in await first.claim_due(3000, 500, 9)] == ["next"], "a later set stands"
