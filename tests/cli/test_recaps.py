"""Watching what happened since one's last move, in the terminal."""

from random import Random

from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_protocol.choices import random_action
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.support.player import Player, new_room

RACE = {"mode": "race", "difficulty": "easy"}


async def ready_rival(server):
    code = new_room(server.url, "maidens-quest", RACE, pace=1)
    ben = await Player("Ben").join(server.url, code)
    await ben.act(kind="ready")
    return code, ben


async def move_twice(player):
    for _ in range(2):
        await player.until(lambda: player.prompt and player.room["phase"] == "playing")
        assert await player.act(**random_action(player.prompt, Random(0))) is None


async def test_the_app_plays_the_rivals_moves_on_her_table(server, tmp_path):
    code, ben = await ready_rival(server)
    async with playing(server, tmp_path, invitation=code) as hands:
        await hands.choose("Ready")
        await move_twice(ben)
    async with playing(server, tmp_path, invitation=code) as hands:
        await hands.choose("Watch what happened")
        await hands.see("Since your last move, step 3 of 3")
        assert hands.app.screen.stage.followed == ben.seat
        await hands.press("home")
        await hands.see("step 1 of 3")
        await hands.press("enter")
        await hands.until(lambda: not isinstance(hands.app.screen, ReplayScreen))
        assert hands.app.live.prompt and "Watch what happened" not in screen_text(hands.app)
    await ben.leave()


async def test_the_line_mode_steps_through_them_in_japanese(server, tmp_path):
    code, ben = await ready_rival(server)
    flags = (code, "--server", server.url, "--name", "Tess", "--plain", "--lang", "ja")
    async with Piped(tmp_path, *flags) as tess:
        await tess.choose("準備")
        tess.type("/recap")
        await tess.expect("前回の手から動きはありません")
        await move_twice(ben)
        await tess.finish()
    async with Piped(tmp_path, *flags) as tess:
        await tess.expect("^/recap で")
        tess.type("/recap")
        await tess.expect("前回の手からの動き 1/3")
        await tess.choose("最後へ")
        await tess.expect("前回の手からの動き 3/3")
        await tess.choose("対戦に戻る")
        assert await tess.question()
    assert "cli." not in tess.output and "視点" not in tess.output
    await ben.leave()
