import asyncio
import json
import re

import pytest

from tests.cli.piped import Piped
from tests.support.player import Player, new_room, seat_all
from tests.support.server import Server

SHORT_DUNGEON = {"sheets": 4, "turn_limit": 2}


def plain(config, server, *arguments, name="Tess"):
    return Piped(config, *arguments, "--server", server.url, "--name", name, "--plain")


async def test_two_terminals_on_one_computer_finish_a_dungeon_match_by_its_code(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", SHORT_DUNGEON)
    async with (
        plain(tmp_path, server, code, name="Ann") as ann,
        plain(tmp_path, server, code.lower()) as tess,
    ):
        assert await asyncio.gather(ann.play(seed=1), tess.play()) == [0, 0]
    assert (ann.output + tess.output).count("Match over: you win!") == 1
    for client in (ann, tess):
        assert client.lines[-1].startswith(
            "The server kept the random number that it promised for the dice, and this device's was included."
        )
        assert "Hero at " in client.output
        assert "? Which side?" not in client.output
        assert not re.search(r"\x1b|cli\.", client.output + client.errors)


@pytest.mark.parametrize("mode", ["race", "coop"])
async def test_a_shared_mode_of_maidens_quest_is_played_to_its_end(server, tmp_path, mode):
    code = new_room(server.url, "maidens-quest", {"mode": mode, "difficulty": "extreme"})
    other = await Player("Ben").join(server.url, code)
    async with plain(tmp_path, server, code) as tess:
        await other.act(kind="ready")
        await tess.choose("Ready")
        await tess.expect("^Ben as ")
        assert (await asyncio.gather(tess.play(seed=2), other.play()))[0] == 0
    assert tess.lines[-2].startswith("Match over")
    await other.leave()


async def test_a_solo_game_is_one_command_and_answers_may_run_ahead_of_their_questions(server, tmp_path):
    async with plain(tmp_path, server, "--game", "Maiden", "-o", "difficulty=hard", "--lang", "ja") as tess:
        tess.type("/deck", "/cards", "／ｉｃｏｎｓ", "/hint", "999", "what", *["１\r"] * 3000)
        assert await tess.finish() == 0
    assert tess.lines[-2].startswith("対戦終了")
    assert tess.output.count("一覧にある番号を入力してください。") == 2
    for shown in ("これから来るカード", "場のカード", "アイコンの意味", "ヒント："):
        assert shown in tess.output
    assert "cli." not in tess.output


async def test_the_host_runs_the_lobby_and_a_dungeon_is_saved_changed_and_loaded(server, tmp_path):
    async with plain(tmp_path, server, "--game", "dungeon", "--side", "master") as tess:
        code = (await tess.expect(r"Invitation link: .*/r/(\w+)"))[1]
        guest = await Player("Ben").join(server.url, code)
        await tess.expect("Ben took a seat")
        tess.type("/remove ben", "/settings")
        await tess.choose("Clock")
        tess.type("5+3")
        await tess.choose("Open to spectators")
        await tess.choose("Apply")
        tess.type("/bot hard", "/who")
        await tess.expect(r"p2 .*bot: Hard")
        await tess.expect(r"Clock: 5 min \+ 3 s")
        await tess.expect("Open to spectators: no")
        assert guest.errors[0].code == "removed"
        await tess.choose("Ready")
        blocks = (await tess.expect("^block: .*"))[0]
        await tess.expect(r"Your clock: \d:\d\d")
        tess.type("/save mine.txt", "/save mine.txt")
        await tess.expect("mine.txt already exists")
        await tess.choose("Remove a block")
        await tess.question()
        tess.type(blocks.split()[1].upper())
        assert (await tess.expect("^block: .*"))[0].split()[1:] == blocks.split()[2:]
        tess.type("/undo")
        assert (await tess.expect("^block: .*"))[0] == blocks
        await tess.choose("Deal another")
        saved = (tmp_path / "mine.txt").read_text()
        (tmp_path / "windows.txt").write_text(saved, "utf-16", newline="\r\n")
        (tmp_path / "junk.txt").write_text("junk")
        tess.type("/load absent.txt", "/load junk.txt", "/load windows.txt")
        await tess.expect("absent.txt: No such file")
        await tess.expect("This is not a dungeon file")
        assert (await tess.expect("^block: .*"))[0] == blocks
        await tess.choose("Ready")
        await tess.choose("Pray")
        tess.type("/recipes", "/market", "/bag", "/units", "/rules", "/resign", "2")
        assert await tess.finish() == 0
    for shown in ("Missing: ", "Black market, in mana", "Spare blocks", "Played by", "Tess resigned."):
        assert shown in tess.output


async def test_team_chat_and_pings_reach_the_team_alone_and_escapes_stay_text(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", {"players": 3, "master": "p1"})
    master, mate = await seat_all(server.url, code, ready=False)
    async with plain(tmp_path, server, code, name="[b]T\x1b[2J") as tess:
        await tess.choose("Ready")
        for player in (master, mate, master):
            await player.act(kind="ready")
        await tess.question()
        tess.type("/team 左から", "/ping K9", "/say " + "x" * 501, "/say hi \x1b[31mall")
        await master.until(lambda: master.heard("chat"))
        await mate.until(lambda: len(mate.heard("chat")) == 2)
        assert await tess.finish() == 0
    assert [chat["text"] for chat in master.heard("chat")] == ["hi [31mall"]
    assert (mate.heard("chat")[0]["text"], mate.heard("point")[0]["at"]) == ("左から", "k9")
    assert master.heard("point") == []
    assert "A message may have up to 500 characters." in tess.lines
    assert "[b]T[2J: hi [31mall" in tess.lines
    assert tess.lines[-1].startswith(f"Your seat in room {code} is kept")
    for player in (master, mate):
        await player.leave()


async def test_a_quick_match_is_carried_to_another_device_and_ends_in_a_rematch_and_a_replay(
    server, tmp_path
):
    quick = ("--game", "dungeon", "--quick", "--stay", "--side")
    async with plain(tmp_path / "a", server, *quick, "master", name="Ann") as ann:
        async with plain(tmp_path / "b", server, *quick, "heroes") as tess:
            await tess.expect("Tess plays the Heroes")
            tess.type("/carry")
            link = (await tess.expect(r"^http\S+#seat=\S+"))[0]
        async with Piped(tmp_path / "c", link, "--plain", "--stay") as phone:
            await phone.expect("Waiting for Ann")
            phone.type("/resign", "2")
            await phone.expect(
                "The server kept the .*, but this device first saw the promise during the match[.]"
            )
            phone.type("/download match.json", "/replay", "6", "8", "/rematch")
            await phone.expect("Replay, step 0 of .*everything revealed")
            await phone.choose("Swap sides")
            await ann.expect("asks for a rematch with sides swapped")
            ann.type("/rematch", "1")
            await phone.expect("The rematch is in room")
            await phone.expect("Tess plays the Master")
    assert json.loads((tmp_path / "c" / "match.json").read_text())["outcome"]["reason"] == "resigned"


async def test_it_reconnects_after_a_restart_and_can_claim_the_win_from_one_who_stays_away(tmp_path):
    with Server("--claim-after", "1") as server:
        code = new_room(server.url)
        other = await Player("Ben").join(server.url, code)
        await other.act(kind="ready")
        async with plain(tmp_path, server, code) as tess:
            await tess.choose("Ready")
            await tess.expect("Waiting for Ben")
            server.restart()
            await tess.expect("The connection is lost")
            await tess.expect("Reconnected")
            await tess.expect("Ben has been away for a while: /claim")
            tess.type("/claim")
            await tess.choose("Make Ben forfeit")
            await tess.expect("Match over: you win!")
            assert await tess.finish() == 0
    assert tess.lines.count("The match begins.") == 1
