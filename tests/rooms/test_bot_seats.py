import asyncio

import pytest
from structlog.testing import capture_logs

from fusefuda import shares
from fusefuda.bots import Priority
from fusefuda.engine import Refusal
from fusefuda.rooms.runtime import runner
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import Act, AskHint, Hint
from tests.rooms.in_process import Visitor, running_hub
from tests.support.example_game import SHELL, ShellGame
from tests.support.player import Player, http, new_room, seat_all
from tests.support.server import Server
from tests.support.waiting import eventually


async def test_a_bot_acts_once_however_many_nodes_hold_the_room(nodes):
    code = new_room(nodes.urls[0], options={"rounds": 10}, bots=1)
    watcher = await Player("Wes", "spectator").join(nodes.urls[1], code)
    ann = await Player().join(nodes.urls[0], code)
    await ann.play()
    await watcher.play()
    assert watcher.events == ann.events
    lifts = len(ann.heard("found")) + len(ann.heard("empty"))
    replay = http(f"{nodes.urls[1]}/api/rooms/{code}/replay")[1]
    assert sum(step.get("move", {}).get("seat") == "p2" for step in replay["steps"]) == lifts
    assert len(ann.heard("hidden")) == 10


async def test_a_room_of_bots_that_nobody_watches_plays_itself_out_without_pauses():
    with Server("--bot-pause", "2") as server:
        code = new_room(server.url, options={"rounds": 99}, bots=2)
        await eventually(lambda: http(f"{server.url}/api/rooms/{code}")[1]["phase"] == "over")


async def test_a_hint_is_a_legal_answer_to_the_prompt_held(server):
    solo = await Player().join(server.url, new_room(server.url, "maidens-quest"))
    assert solo.view["can"]["hint"]
    assert await solo.ask(t="hint") is None
    hint = next(message for message in solo.messages if isinstance(message, Hint))
    assert hint.prompt == solo.prompt["id"]
    assert await solo.act(**hint.action) is None


async def test_there_are_no_hints_against_a_person(server):
    ann, _ = await seat_all(server.url, new_room(server.url))
    assert await ann.ask(t="hint") == "not_allowed"


def refuse(*arguments):
    raise Refusal("not_allowed", "No.")


@pytest.mark.parametrize("method", ["apply", "view"])
async def test_a_game_that_refuses_its_bot_is_logged_and_the_bot_stops(tmp_path, monkeypatch, method):
    async with running_hub(tmp_path / "rooms.db", [SHELL]) as hub:
        with capture_logs() as lines:
            await hub.create(NewRoom("shell-game", bots=2, bot_level="random"))
            monkeypatch.setattr(ShellGame, method, refuse)
            await eventually(lambda: any(line["event"] == "duty_failed" for line in lines))
            await asyncio.sleep(0.7)
    faults = [(line["event"], line["exception_type"]) for line in lines if "exception_type" in line]
    assert faults == [("bot_move_failed", "Refusal")] * 20 + [("duty_failed", "BotStuck")]


class Held(shares.Share):
    """A share whose turns come when the test says so."""

    def __init__(self, address):
        super().__init__(address)
        self.open = asyncio.Event()
        self.turns = self.jobs = 0

    async def turn(self):
        self.turns += 1
        await self.open.wait()

    def metered(self, work):
        self.jobs += 1
        return super().metered(work)


async def as_address(share, work):
    token = shares.current.set(share)
    try:
        return await work
    finally:
        shares.current.reset(token)


async def test_bots_wait_for_their_patrons_turn_and_keep_nobody_else_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_RETURN_SECONDS", -1)
    asked, greedy = NewRoom("shell-game", bots=2, bot_level="random"), Held("greedy")
    async with running_hub(tmp_path / "rooms.db", [SHELL]) as hub:
        held = await as_address(greedy, hub.create(asked))
        await eventually(lambda: greedy.turns)
        other = await as_address(shares.Share("ann"), hub.create(asked))
        await eventually(lambda: other.live.room.outcome)
        assert (held.journal.head.number, held.working) == (0, False)
        greedy.open.set()
        await eventually(lambda: held.live.room.outcome)
        assert greedy.jobs >= 2 * held.journal.head.number


async def test_a_decision_has_the_priority_and_the_address_of_whoever_waits_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_RETURN_SECONDS", -1)
    seen, ann, wes = set(), Visitor(), Visitor("Wes", "spectator")
    async with running_hub(tmp_path / "rooms.db", [SHELL]) as hub:
        decide = hub.node.bot_pool.decide

        async def noted(game, sight, level, seed, *, priority, address):
            seen.add((priority, address))
            return await decide(game, sight, "random", seed)

        async def hinted(game, sight, seed, *, address):
            return await noted(game, sight, "normal", seed, priority=Priority.HINT, address=address), None

        monkeypatch.setattr(hub.node.bot_pool, "decide", noted)
        monkeypatch.setattr(hub.node.bot_pool, "hint", hinted)
        founder = Held("founder")
        watched = await as_address(founder, hub.create(NewRoom("shell-game", bots=2)))
        await eventually(lambda: founder.turns)
        await as_address(shares.Share("wes"), wes.enter(hub, watched.code))
        founder.open.set()
        await as_address(shares.Share("dee"), hub.create(NewRoom("shell-game", bots=2)))
        played, share = await hub.create(NewRoom("shell-game", bots=1)), shares.Share("ann")
        await as_address(share, ann.enter(hub, played.code))
        await ann.say(Act(ann.view["prompt"]["id"], {"kind": "ready"}))
        while not played.live.room.outcome:
            await eventually(lambda: "prompt" in ann.view or played.live.room.outcome)
            if await as_address(share, ann.say(AskHint())) is None:
                hint = next(each for each in reversed(ann.messages) if isinstance(each, Hint))
                await ann.say(Act(hint.prompt, hint.action))
        await eventually(lambda: watched.live.room.outcome)
    assert seen - {(Priority.WATCHED, "founder")} == {
        (Priority.HINT, "ann"),
        (Priority.SEATED, "ann"),
        (Priority.WATCHED, "wes"),
        (Priority.UNWATCHED, "dee"),
    }
