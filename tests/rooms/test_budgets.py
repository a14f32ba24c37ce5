"""What one seat, or the spectators, can have stored in a room, and what they cost the others."""

import asyncio

import pytest
from msgspec.structs import replace

from fusefuda.rooms.node import Policy
from fusefuda.rooms.rules import ledger, play
from fusefuda.rooms.storage import journal
from fusefuda_protocol import messages as m
from fusefuda_protocol.bodies import NewRoom
from tests.rooms.in_process import Visitor, answer, playing, running_hub
from tests.support.example_game import SHELL

BUDGET = 20_000
SMALL = Policy(0, extras_budget=BUDGET)
LINE = m.Chat("x" * 500)


async def until_refused(request):
    for count in range(1000):
        if refusal := await request(count):
            return refusal
    pytest.fail("It was never refused.")


async def stored_bytes(hub, code):
    return sum(len(entry.record) for entry in await hub.node.store.read_all(code))


async def test_a_seat_that_spends_its_budget_loses_its_extras_and_nobody_else_loses_anything(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code, hider, seeker = await playing(hub)
        assert await until_refused(lambda _: hider.say(LINE)) == "not_allowed"
        assert BUDGET < await stored_bytes(hub, code) < 1.2 * BUDGET
        assert await seeker.say(LINE) is None
        assert await answer(hider, kind="slide", cup=1) is None
        assert await hider.say(m.Resign()) is None


async def test_the_spectators_have_one_budget_however_many_they_are(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code, hider, _ = await playing(hub)

        async def a_new_spectator_speaks(count):
            watcher = Visitor(f"Wes {count}", "spectator")
            assert await watcher.enter(hub, code) is None
            return await watcher.say(LINE)

        assert await until_refused(a_new_spectator_speaks) == "not_allowed"
        assert await hider.say(LINE) is None


@pytest.mark.parametrize("snapshot_every", [7, 1000], ids=["from a snapshot", "from the records"])
async def test_what_was_spent_is_known_on_another_node_and_after_a_restart(
    tmp_path, monkeypatch, snapshot_every
):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", snapshot_every)
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code, hider, seeker = await playing(hub)
        async with running_hub(tmp_path / "db", [SHELL], SMALL) as other:
            await seeker.enter(other, code)
            await answer(hider, kind="slide", cup=1)
            await until_refused(lambda _: hider.say(LINE))
            await seeker.say(m.Ping(1))
            assert seeker.runner.journal.ledger == (spent := hider.runner.journal.ledger)
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        await hider.enter(hub, code)
        assert hider.runner.journal.ledger == spent
        assert await hider.say(LINE) == "not_allowed"


async def test_hellos_under_ever_new_names_stop_being_stored_but_still_get_in(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code = (await hub.create(NewRoom("shell-game"))).code
        for count in range(200):
            assert await Visitor(f"Ann {count}", token="t" * 22).enter(hub, code) is None
        assert len(await hub.node.store.read_all(code)) < 100


async def test_coming_and_going_under_ever_new_tokens_is_capped(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code = (await hub.create(NewRoom("shell-game"))).code

        async def come_and_go(_):
            visitor = Visitor()
            return await visitor.enter(hub, code) or await visitor.say(m.Leave())

        assert await until_refused(come_and_go) == "not_allowed"


async def test_what_happened_in_the_lobby_does_not_count_against_the_match(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "MAX_PROMPTS", 20)
    async with running_hub(tmp_path / "db", [SHELL], SMALL) as hub:
        code = (await hub.create(NewRoom("shell-game"))).code
        host, guest = Visitor("Ann"), Visitor("Ben")
        await host.enter(hub, code)

        async def add_and_remove_a_bot(_):
            return await host.say(m.AddBot()) or await host.say(m.Remove("p2"))

        await until_refused(add_and_remove_a_bot)
        await guest.enter(hub, code)
        assert guest.view["prompt"]["id"] > play.MAX_PROMPTS
        for player in (host, guest, host):
            await answer(player, kind="ready")
        assert await answer(guest, kind="lift", cup=1) is None
        assert guest.messages[-1].events[0]["kind"] in ("found", "empty")
        assert "outcome" not in guest.view
        assert await host.say(LINE) is None


async def test_a_seat_whose_actions_fill_their_budget_forfeits_so_that_nobody_waits(tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "ACTIONS_BUDGET", 2000)
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        _, hider, seeker = await playing(hub)
        for turn in range(9):
            assert await answer(hider, kind="slide", cup=turn % 2 + 1) is None
        assert seeker.view["outcome"]["winners"] == ["p2"]
        assert {"kind": "seat_resigned", "seat": "p1", "variant": "too_long"} in seeker.messages[-1].events


async def test_pings_and_joins_that_wait_together_share_one_read_of_the_store(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, _ = await playing(hub)
        reads, status = [], hub.node.store.status
        monkeypatch.setattr(hub.node.store, "status", lambda code: reads.append(code) or status(code))
        crowd = [Visitor("Wes", "spectator") for _ in range(50)]
        await asyncio.gather(
            *(each.enter(hub, code) for each in crowd), *(hider.say(m.Ping(n)) for n in range(50))
        )
        assert all(each.view["game"] for each in crowd)
        assert len(reads) <= 2


async def test_a_move_does_not_wait_for_a_spectators_read(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, _ = await playing(hub)
        watcher, reading, slow_store = Visitor("Wes", "spectator"), asyncio.Event(), asyncio.Event()
        await watcher.enter(hub, code)
        status = hub.node.store.status

        async def slow_status(code):
            found = await status(code)
            reading.set()
            await slow_store.wait()
            return found

        monkeypatch.setattr(hub.node.store, "status", slow_status)
        ping = asyncio.create_task(watcher.say(m.Ping(1)))
        await reading.wait()
        assert await asyncio.wait_for(answer(hider, kind="ready"), 60) is None
        slow_store.set()
        assert await ping is None


async def test_a_move_waits_for_one_spectators_line_at_most(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, _ = await playing(hub)
        crowd = [Visitor("Wes", "spectator") for _ in range(30)]
        await asyncio.gather(*(each.enter(hub, code) for each in crowd))
        await asyncio.gather(
            *(each.say(replace(LINE, text="hi")) for each in crowd), answer(hider, kind="ready")
        )
        heard = [event["kind"] for message in crowd[0].messages[2:] for event in message.events]
        assert heard.index("hidden") == 1
