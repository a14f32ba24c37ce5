"""Seats, keys, moves and the dice check, against a real server."""

import asyncio
import contextlib
import shutil

import pytest

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.flags import go_directly
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.request import Request
from fusefuda_cli.room.commands import commands_at
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import Rematch, Resign
from tests.cli.test_first_menu import Script
from tests.support.player import PATIENCE
from tests.support.server import Server


def device(server, folder, language="en"):
    return contextlib.aclosing(Connector(server.url, "Tess", Words(language), Credentials(folder), None))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def log_of(live):
    return "\n".join(line.text for line in live.log)


async def test_an_offline_move_is_kept_and_resume_passes_over_a_room_whose_game_is_gone(tmp_path):
    with Server() as server:
        async with device(server, tmp_path) as tess:
            sound = await tess.create(NewRoom("maidens-quest"))
            gone = await tess.create(NewRoom("shell-game"))
            await gone.close()
            await until(lambda: sound.prompt)
            asked = sound.prompt
            server.kill()
            await until(lambda: not sound.connected)
            await sound.answer(asked["id"], next(iter(asked["choices"].values()))["do"])
            await sound.chat("brb")
            assert "Your move is kept" in log_of(sound)
            assert "unless you quit: brb" in log_of(sound)
            assert "may not have arrived" in sound.parting_lines()[0]

            shutil.move(server.folder / "plug-ins", server.folder / "removed")
            server.start()
            await until(lambda: not sound.unconfirmed and "Tess: brb" in log_of(sound))
            assert sound.prompt["id"] > asked["id"]
            await sound.close()

            resumed = await go_directly(Request(resume=True), tess)
            assert resumed.seat.code == sound.seat.code
            assert f"Room {gone.seat.code}: This server does not have the game" in log_of(resumed)
            assert [seat.code for seat in tess.unfinished()] == [sound.seat.code]
            assert tess.credentials.find(gone.seat.code).token == gone.seat.token


async def test_an_earlier_profile_key_can_be_had_back_after_asking(server, tmp_path):
    async with device(server, tmp_path) as tess:
        own = tess.credentials.profile_key(server.url)
        tess.credentials.adopt_profile_key(server.url, "x" * 22)
        for answers, expected in [
            (("Go back", own[:6], "Keep my key"), "x" * 22),
            (("Go back", own[:6], "Switch"), own),
            (("Go back", "xxxxxx", "Switch"), "x" * 22),
        ]:
            await Home(tess, Script("Profile", *answers, "Quit")).visit()
            assert Credentials(tmp_path).profile_key(server.url) == expected


async def test_the_dice_check_says_just_what_each_device_checked(server, tmp_path):
    async with (
        device(server, tmp_path / "desk") as desk,
        device(server, tmp_path / "phone") as phone,
        device(server, tmp_path / "late") as late,
    ):
        first = await desk.create(NewRoom("shell-game", bots=1))
        await until(lambda: first.scene.game)
        page = Script()
        await commands_at(first)["carry"](first, page, "")
        second = await phone.join(page.shown[1])
        await first.send(Resign())
        await until(lambda: first.finished and second.finished)
        assert "You resigned." in log_of(first)
        assert "this device's was included" in log_of(first)
        assert "first saw the promise during the match" in log_of(second)
        third = await late.join(page.shown[1])
        assert "after the match, which proves nothing" in log_of(third)
        await third.close()

        cursor = ReplayCursor(await first.recording())
        cursor.go_to(cursor.length)
        assert cursor.scene.verdict().endswith("Tess resigned.")

        await first.send(Rematch())
        await until(lambda: all(each.scene.room["phase"] == "playing" for each in (first, second)))
        await first.send(Resign())
        await until(lambda: first.finished and second.finished)
        assert (first.fair, second.fair) == (True, True)
        assert sum("this device's was included" in each.log[-1].text for each in (first, second)) == 1


async def test_a_refusal_reaches_a_japanese_player_in_japanese_over_http_and_the_socket(server, tmp_path):
    async with device(server, tmp_path, "ja") as tess:
        with pytest.raises(Refused) as refused:
            await tess.create(NewRoom("dungeon-desu", {"turn_limit": 100}))
        assert refused.value.facts == {"variant": "range", "option": "turn_limit", "least": 0, "most": 99}
        assert "「ターン数（0で標準）」は0〜99の整数" in tess.words.refusal(refused.value)
        live = await tess.create(NewRoom("dungeon-desu"))
        await live.send(Rematch())
        await until(lambda: live.log[-1].text == "再戦は対戦が終わってから申し込めます。")
