"""The menus that both displays share, answered from a script."""

import asyncio
import contextlib

import pytest
from msgspec.structs import replace

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import NewRoom, Profile
from tests.cli.piped import Piped


class Script:
    """A Dialog. Each answer is the start of a label, or the text to type."""

    interactive = True

    def __init__(self, *answers, patient=True):
        self.answers, self.shown, self.offers, self._patient = list(answers), [], [], patient
        self.questions = []

    async def choose(self, title, labels, start=0):
        self.offers.append(labels)
        self.questions.append(title)
        answer = self.answers.pop(0)
        return [label.startswith(answer) for label in labels].index(True)

    async def ask(self, title, default=""):
        return self.answers.pop(0)

    async def show(self, title, lines):
        self.shown += lines

    async def show_link(self, title, lines, link):
        self.shown += [*lines, link]

    async def wait(self, title, work):
        task = asyncio.ensure_future(work)
        if not self._patient:
            task.cancel()
        return await task if self._patient else None


@pytest.fixture
async def connector(server, tmp_path):
    async with contextlib.aclosing(
        Connector(server.url, "Tess", Words(), Credentials(tmp_path), None)
    ) as opened:
        yield opened


async def test_a_room_for_friends_gets_the_settings_of_the_form(connector):
    script = Script(
        *("Make a room", "Dungeon", "Players", "3", "Allow attacks", "Your side", "Master"),
        *("Clock", "never", "Clock", "１０＋５", "In the room list", "Make the room"),
    )
    live = await Home(connector, script).visit()
    room = live.scene.room
    assert {"players": 3, "friendly_fire": False, "master": "p1"}.items() <= room["options"].items()
    assert (room["clock"], room["listed"]) == ({"bank": 600, "increment": 5}, True)
    assert live.prompt["key"] == "lobby"
    assert '"never" is not a clock' in script.shown[0]


async def test_options_that_do_not_fit_are_explained_and_the_form_stays(connector):
    script = Script(
        "Maiden's", "Players", "3", "Mode", "Solo", "Start", "Mode", "Co-op", "Difficulty", "Easy", "Start"
    )
    live = await Home(connector, script).visit()
    assert script.shown[0].startswith("Solo is for one player.")
    assert "Mode: automatic" in script.offers[3], "three players will not be playing solo"
    names, meanings = zip(*(each.split(": ") for each in script.offers[-2][:3]), strict=True)
    assert list(names) == ["Easy", "Normal", "Hard"]
    assert all("Level 4 comes after 6 Rests" in each for each in meanings)
    async for _ in live.updates():
        if live.scene.game:
            break
    assert [member.get("bot") for member in live.scene.room["members"].values()] == [
        None,
        "normal",
        "normal",
    ]


async def test_a_wrong_code_is_explained_and_the_menu_stays(connector):
    script = Script("Join", "ZZZZZZ", "Quit")
    assert await Home(connector, script).visit() is None
    assert script.shown == ["No room has that code. Check it, or ask for a new one."]


async def test_the_profile_lists_what_its_key_has_unlocked(connector, monkeypatch):
    key = connector.credentials.profile_key(connector.server)
    quest = next(game for game in await (await connector.api()).games() if game.id == "maidens-quest")
    words = await connector.words_of(quest)
    first, *others = words.keys("unlock.")

    async def profile(_, asked):
        return Profile({quest.id: [first.removeprefix("unlock.")]} if asked == key else {})

    monkeypatch.setattr(Api, "profile", profile)
    script = Script("Profile", "Unlocks", "Quit")
    await Home(connector, script).visit()
    assert script.shown == [
        f"[x] {words.say(first)}",
        *(f"[ ] {words.say(each)}" for each in others),
    ]


@pytest.fixture
def queue(monkeypatch):
    """The server's answers in the queue, with the bot on offer at once."""
    answers, ask = [], Api.quick_match

    async def hurried(api, request):
        answers.append(await ask(api, request))
        return replace(answers[-1], offer_bot=True)

    monkeypatch.setattr(Api, "quick_match", hurried)
    return answers


async def test_a_quick_match_with_nobody_there_offers_a_bot_and_leaves_the_queue(connector, queue):
    live = await Home(connector, Script("Quick", "Dungeon", "Heroes", "Casual", "Play a bot")).visit()
    async for _ in live.updates():
        if live.scene.game:
            break
    assert (queue[0].state, queue[-1].state) == ("waiting", "cancelled")
    members = live.scene.room["members"]
    assert (members["p1"]["side"], members["p2"]["bot"]) == ("heroes", "normal")


async def test_giving_up_on_a_quick_match_leaves_the_queue(connector, queue):
    assert await Home(connector, Script("Quick", "Maiden", "Casual", "Quit", patient=False)).visit() is None
    assert queue[-1].state == "cancelled"


async def test_the_form_hides_rows_that_would_have_no_effect(connector):
    def offered(script, start):
        return [any(label.startswith(start) for label in labels) for labels in script.offers]

    script = Script("Maiden's", "Players", "2", "Start")
    await (await Home(connector, script).visit()).close()
    assert offered(script, "Bots") == [False, False, False, True]
    script = Script("Dungeon", "Your side", "Heroes", "Start")
    await Home(connector, script).visit()
    assert offered(script, "Who is master") == [False, True, False, False]


async def test_resuming_a_seat_that_has_gone_to_someone_else_says_so(connector):
    live = await connector.create(NewRoom("maidens-quest"))
    with pytest.raises(Refused) as refused:
        await connector.resume([connector.new_seat(connector.server, live.seat.code)])
    assert connector.words.refusal(refused.value).startswith("You no longer have a seat")


async def test_resume_speaks_the_language_that_was_asked_for_at_the_seat(server, tmp_path):
    async def output(*flags):
        async with Piped(tmp_path, "--server", server.url, "--plain", *flags) as client:
            client.type("/quit")
            await client.play()
        return client.output

    assert "の席はそのままです" in await output("--game", "maiden", "--lang", "ja")
    assert "の席はそのままです" in await output("--resume")
    assert "Your seat in room" in await output("--resume", "--lang", "en")


async def test_the_form_offers_the_packs_by_name_with_the_default_first(connector):
    script = Script("Make a room", "Dungeon", "Pack: Classic", "As written", "Make the room")
    live = await Home(connector, script).visit()
    assert live.scene.room["options"]["pack"] == "as-written"
    assert script.offers[-2] == ["Classic", "As written (no house rules)"]
