"""Which notices a slow room gives, on a clock that the test moves."""

import asyncio
import time

import pytest

from fusefuda.notices import posting
from fusefuda.notices.settings import NoticeSettings
from fusefuda.rooms.rules.deadlines import DAY_MS
from fusefuda.rooms.runtime import alarms
from fusefuda_protocol.bodies import NewRoom
from tests.rooms.in_process import Visitor, answer, playing, running_hub
from tests.support.example_game import SHELL
from tests.support.player import PATIENCE
from tests.support.waiting import eventually

SLOW = NewRoom("shell-game", pace=1)


class Club:
    def __init__(self, file, chat):
        self.now = int(time.time() * 1000)
        self._file, self._chat = file, chat

    def node(self):
        return running_hub(self._file, [SHELL], now=lambda: self.now, notices=NoticeSettings(self._chat.url))

    async def told(self, hub, code):
        """All that the chat has heard, once the room and the outbox have nothing more to do."""
        tasks = await hub._tasks_of(code)
        tasks.schedule()
        async with asyncio.timeout(60):
            await tasks.finished()
            while await hub.node.store.items("outbox", 1):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return [(line["kind"], line["seat"]) for line in self._chat.lines]


@pytest.fixture
def club(tmp_path, chat):
    return Club(tmp_path / "rooms.db", chat)


def leave(*visitors):
    for visitor in visitors:
        visitor.runner.release(visitor.client)


async def test_a_turn_and_its_reminder_are_told_once_each_though_the_server_restarts(club, chat, monkeypatch):
    monkeypatch.setattr(alarms, "_PATIENCE_SECONDS", PATIENCE)
    async with club.node() as hub:
        code, ann, ben = await playing(hub, SLOW)
        leave(ben)
        await answer(ann, kind="ready")
        assert await club.told(hub, code) == [("turn", "p2")]
    club.now += DAY_MS * 3 // 4 - 1
    with monkeypatch.context() as patch:
        # A node that stopped while it answered the alarm would leave it leased, and this clock stands still.
        patch.setattr(alarms.Alarms, "run", lambda _: asyncio.Event().wait())
        async with club.node() as hub:
            assert await hub.alarms.ring() == 1
            assert await club.told(hub, code) == [("turn", "p2")]
    club.now += 1
    async with club.node():
        # Nobody opens the room: its alarm does.
        await eventually(lambda: chat.lines[1:])
    async with club.node() as hub:
        await hub.open(code)
        assert [line["kind"] for line in chat.lines] == ["turn", "reminder"]
        assert "about 6 hours" in chat.lines[1]["text"]
        assert await club.told(hub, code) == [("turn", "p2"), ("reminder", "p2")]


async def test_someone_who_saw_her_turn_come_gets_only_the_reminder(club):
    async with club.node() as hub:
        code, ann, ben = await playing(hub, SLOW)
        assert await club.told(hub, code) == []
        leave(ann, ben)
        assert await club.told(hub, code) == []
        club.now += DAY_MS - 1000
        assert await club.told(hub, code) == [("reminder", "p1")]


async def test_a_turn_that_a_missed_deadline_brings_is_told(club):
    async with club.node() as hub:
        code, _, ben = await playing(hub, SLOW)
        leave(ben)
        club.now += DAY_MS
        assert await club.told(hub, code) == [("turn", "p2")]


async def test_a_live_room_tells_nobody(club):
    async with club.node() as hub:
        code, ann, ben = await playing(hub)
        leave(ben)
        await answer(ann, kind="ready")
        assert await club.told(hub, code) == []


@pytest.mark.parametrize("listed", [False, True])
async def test_a_lobby_tells_nothing_until_it_is_full_and_then_no_private_code(club, chat, listed):
    async with club.node() as hub:
        code = (await hub.create(NewRoom("shell-game", pace=1, listed=listed))).code
        await (ann := Visitor("Ann")).enter(hub, code)
        leave(ann)
        assert await club.told(hub, code) == []
        await Visitor("Ben").enter(hub, code)
        assert await club.told(hub, code) == [("ready", "p1")]
    assert (code.encode() in chat.posts[0].body) == listed


async def test_moves_go_on_while_the_chat_does_not_answer(club, chat, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", None)
    chat.answering.clear()
    async with club.node() as hub, asyncio.timeout(60):
        code, ann, ben = await playing(hub, SLOW)
        leave(ben)
        assert await answer(ann, kind="ready") is None
        await eventually(lambda: chat.posts)
        await ben.enter(hub, code)
        assert await answer(ben, kind="lift", cup=1) is None
        chat.answering.set()
