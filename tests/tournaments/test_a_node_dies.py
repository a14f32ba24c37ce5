"""Whatever write a node dies after, the next one finishes the round."""

import asyncio
import itertools
from functools import partial

import pytest

from fusefuda.library import builtin_game, game_type
from fusefuda.rooms.rules.notices import due_notices
from fusefuda.rooms.rules.presence import NOBODY
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime.notifying import message_for
from fusefuda.tournaments import storage
from fusefuda.tournaments.rounds import Rounds
from fusefuda.tournaments.rules import changes, views
from fusefuda.tournaments.rules.pairing import pair
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import Resign
from fusefuda_protocol.tournaments import NewTournament
from tests.rooms.in_process import Visitor, answer, running_hub

GAME = "dungeon-desu"
DAY_MS = 24 * 3600_000
KEYS = [f"the key of player {number}...." for number in range(1, 5)]
ORGANISER = fingerprint("organiser")


class Died(Exception):
    pass


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    """Its clock moves only when the test moves `time`."""

    async def pair_here(_, tournament, address):
        return pair(tournament)

    monkeypatch.setattr(Rounds, "_pair", pair_here)
    time = [1_800_000_000_000]
    async with running_hub(tmp_path / "db", [builtin_game(game_type(GAME))], now=lambda: time[0]) as hub:
        hub.time = time
        yield hub


async def entered(hub, **terms):
    node = hub.node
    asked = NewTournament("organiser", "Night", GAME, **terms)
    made = changes.new(asked, node.library, node.new_code(), ORGANISER, node.now())
    for key in KEYS:
        made = changes.join(made, (), fingerprint(key), key[11:19])
    assert await storage.create(node.store, made)
    return made


async def start(hub, tournament):
    await Rounds(hub).start(tournament, {ORGANISER}, 1, "", lambda _: None)
    return await storage.load(hub.node.store, tournament.code)


async def a_minute_later(hub, tournament):
    hub.time[0] += 60_000
    await Rounds(hub).ring()
    return await storage.load(hub.node.store, tournament.code)


def die_after(patch, store, writes):
    count = itertools.count()

    async def write(real, *arguments):
        if next(count) >= writes:
            raise Died
        return await real(*arguments)

    for name in ("put", "swap", "create"):
        patch.setattr(store, name, partial(write, getattr(store, name)))


async def test_each_table_gets_one_room_wherever_the_making_is_cut_short(hub):
    store, half_made = hub.node.store, 0
    for writes in itertools.count():
        tournament, survived = await entered(hub), False
        with pytest.MonkeyPatch.context() as patch:
            die_after(patch, store, writes)
            try:
                survived = bool(await start(hub, tournament))
            except Died:
                await store.ping()
        left = await storage.load(store, tournament.code)
        if left.rounds and not left.rounds[0].opened_at:
            half_made += 1
            assert not any(each.code for each in views.view(left, 1).shown.tables)
        after = await a_minute_later(hub, tournament) if left.rounds else await start(hub, left)
        rooms = [(await hub.peek(each.code)).room async for each in store.journals()]
        made = {room.code for room in rooms if room.settings.fixture.tournament == tournament.code}
        assert len(made) == 2 and made == {each.code for each in views.view(after, 1).shown.tables}
        if survived:
            break
    assert half_made >= 6


async def test_a_result_whose_report_was_lost_is_found(hub):
    tournament = await start(hub, await entered(hub))
    table = tournament.rounds[0].tables[0]
    players = [Visitor(profile=KEYS[each - 1]) for each in table.seats.values()]
    for each in players:
        assert await each.enter(hub, table.code) is None
        await answer(each, kind="ready")
    # As if the node had died as soon as the outcome was stored.
    players[0].runner.schedule_tasks = lambda: None
    assert await players[0].say(Resign()) is None
    assert (await a_minute_later(hub, tournament)).rounds[0].tables[0].result == "second"


async def test_a_table_whose_code_is_taken_gets_another(hub):
    tournament, taken = await entered(hub), (await hub.create(NewRoom(GAME))).code
    hub.node.new_code = iter([taken, "BBBBBB", "CCCCCC"]).__next__
    assert {each.code for each in (await start(hub, tournament)).tables()} == {"BBBBBB", "CCCCCC"}


async def test_a_slow_event_calls_its_players_to_their_tables_and_waits_for_its_pace(hub):
    tournament = await start(hub, await entered(hub, pace=2))
    code = tournament.rounds[0].tables[0].code
    live = await hub.peek(code)
    told = [message_for(live, each) for each in due_notices(live, NOBODY, hub.node.now())]
    assert [(each.kind, each.seat, each.code) for each in told] == [
        ("ready", "p1", code),
        ("ready", "p2", code),
    ]
    assert await hub.node.store.get("alarms", code)
    hub.time[0] += 2 * 24 * 3600_000 - 61_000
    assert (await a_minute_later(hub, tournament)).phase == "playing"
    assert {each.result for each in (await a_minute_later(hub, tournament)).tables()} == {"neither"}


async def test_forgetting_someone_keeps_the_results_of_the_others(hub):
    store, tournament = hub.node.store, await start(hub, await entered(hub))
    for profile in (fingerprint(KEYS[0]), ORGANISER):
        await storage.note(store, profile, tournament.code)
        await storage.forget_tournaments(store, profile)
        assert await store.get("tournament-lists", profile) is None
    stored = await store.get("tournaments", tournament.code)
    assert not any(each.encode() in stored for each in ("player 1", fingerprint(KEYS[0]), ORGANISER, "Night"))
    after = await storage.load(store, tournament.code)
    assert after.rounds == tournament.rounds and after.entrants[1:] == tournament.entrants[1:]


async def test_a_slow_event_whose_players_fall_silent_is_brought_to_its_end_by_deadlines(hub):
    tournament = await entered(hub, pace=2, rounds=1)
    played, _ = (await start(hub, tournament)).tables()
    for player in played.seats.values():
        visitor = Visitor("", profile=KEYS[player - 1], resume=True)
        assert await visitor.enter(hub, played.code) is None
        assert await answer(visitor, kind="ready") is None
        visitor.runner.release(visitor.client)
        hub.time[0] += DAY_MS // 2
    async with asyncio.timeout(120):
        while (tournament := await a_minute_later(hub, tournament)).phase != "over":
            hub.time[0] += 2 * DAY_MS
            await hub.alarms.ring()
    assert [each.result for each in tournament.tables()] in (["first", "neither"], ["second", "neither"])
