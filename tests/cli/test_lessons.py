"""A learner who knows only the keys and the numbers that the captions name."""

import contextlib
import re

import pytest

from fusefuda_cli.app.application import FusefudaApp
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.request import Request
from fusefuda_cli.words import Words
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import Hands

LESSONS = 3
_KEYS = {"←": "left", "↑": "up", "↓": "down", "→": "right", "Esc": "escape"}
_TYPE = r"^(?:Type|入力) (\S+)  \["
_PRESS = re.compile(r"^ (?:Press|押すキー) (.+?) +\[", re.MULTILINE)


@contextlib.asynccontextmanager
async def learning(server, folder, language="en"):
    connector = Connector(server.url, "Tess", Words(language), Credentials(folder), None)
    async with contextlib.aclosing(connector):
        app = FusefudaApp(Request(server=server.url), connector, None)
        async with app.run_test(size=(80, 24)) as pilot:
            hands = Hands(pilot)
            await hands.see(f">1 {connector.words.say('learn.title')}")
            await hands.press("enter")
            await hands.see(">1 [ ]")
            yield hands


async def named_keys(hands, done="Lesson finished"):
    """What the caption says to press, once the last answer has come back. Empty at the end."""

    def settled():
        live = hands.app.live
        current = hands.stage and live and not live.pending and hands.stage.scene is live.scene
        return current and (done in (text := screen_text(hands.app)) or _PRESS.search(text))

    await hands.until(settled)
    found = _PRESS.search(screen_text(hands.app))
    return [_KEYS.get(name, name.lower()) for name in found[1].split()] if found else []


async def follow(hands, done="Lesson finished"):
    for _ in range(120):
        if not (keys := await named_keys(hands, done)):
            return
        await hands.press(*keys)
    raise AssertionError(f"The lesson is stuck:\n{screen_text(hands.app)}")


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_every_lesson_is_finished_in_the_app_by_the_keys_that_it_names(server, tmp_path, language):
    words = Words(language)
    async with learning(server, tmp_path, language) as hands:
        await hands.press("enter")
        for count in range(1, LESSONS + 1):
            await follow(hands, words.say("learn.done"))
            assert len(Credentials(tmp_path).finished_lessons()) == count
            offered = [entry.label for entry in hands.stage.menu.entries]
            assert offered[:2] == [words("command.easy"), words("command.next")]
            assert not {words(f"command.{name}") for name in ("replay", "rematch", "download")} & {*offered}
            finished = hands.app.live
            await hands.press("2" if count < LESSONS else "1")
            await hands.until(lambda: hands.app.live not in (None, finished))  # noqa: B023
        await hands.until(lambda: hands.app.live.scene.game)
        assert "practice" not in hands.app.live.scene.room


async def test_a_learner_in_the_app_goes_wrong_recovers_and_leaves(server, tmp_path):
    async with learning(server, tmp_path) as hands:
        await hands.press(str(LESSONS))
        [right] = await named_keys(hands)
        await hands.press("2" if right == "1" else "1")
        await hands.see("[Go back and try again]")
        await hands.press(*await named_keys(hands))
        await hands.see(f"Press {right} ")
        await hands.press("q")
        await hands.see(">1 Learn to play")
        assert not Credentials(tmp_path).finished_lessons()


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_every_lesson_is_finished_in_the_line_mode_with_no_server(tmp_path, language):
    words = Words(language)
    async with Piped(tmp_path, "--plain", "--lang", language) as client:
        assert (await client.question())[words.say("learn.title")] == 1
        client.type(1, 1)
        for count in range(1, LESSONS + 1):
            while answer := (await client.expect(rf"^(?:Type|入力) (\S+)  \[|^{words.say('learn.done')}$"))[
                1
            ]:
                client.type(answer)
            await client.choose(words("command.next" if count < LESSONS else "command.stop"))
        assert not re.search("Unlocked|解放：|random numbers|乱数", client.output)
        menu = await client.question()
        assert menu[words.say("learn.title")] > 1
        client.type(menu[words.say("learn.title")])
        assert [label[:3] for label in await client.question()] == ["[x]"] * LESSONS
        assert await client.finish() == 0


async def test_a_learner_in_the_line_mode_goes_wrong_recovers_and_leaves(server, tmp_path):
    async with Piped(tmp_path, "--plain", "--server", server.url) as client:
        client.type(1, LESSONS)
        right = (await client.expect(r"^Type (\d+)  "))[1]
        client.type(2 if right == "1" else 1)
        client.type((await client.expect(r"^Type (/\w+)  "))[1])
        await client.expect(f"^Type {right}  ")
        client.type("/stop")
        await client.expect("1. Learn to play")
        assert await client.finish() == 0
    assert "/r/" not in client.output
