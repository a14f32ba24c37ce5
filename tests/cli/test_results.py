"""Rated play, a player's results and the leaderboard, in the app and the line mode."""

from contextlib import aclosing

from msgspec.structs import replace

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.words import Words
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.support.player import Player, new_room


async def test_a_rated_match_between_the_app_and_the_line_mode_reaches_both_players_results(server, tmp_path):
    ben_at = (tmp_path / "ben", "--server", server.url, "--name", "Ben", "--lang", "ja")
    async with playing(server, tmp_path / "tess", game="dungeon", side="heroes", rated=True) as tess:
        code = tess.app.live.seat.code
        async with Piped(*ben_at, code) as ben:
            await ben.expect("この対戦はレート戦で")
            await tess.see("Getting ready agrees")
            await tess.choose("Ready")
            ben.type(1)
            await ben.expect("レート戦：")
            await tess.see("Rated: yes")
            await tess.see(f"{code} Rated")
            ben.type("/resign", 2)
            lost = await ben.expect(r"Ben：レート (\d+)\?（(-\d+)）")
        await tess.see("Tess: rating")

    async with Piped(*ben_at) as ben:
        for label in ("戦績とランキング", "あなたの戦績"):
            await ben.choose(label)
        await ben.expect(rf"レート {lost[1]}\?")
        await ben.expect("0勝 0分 1敗")
        await ben.expect("暫定レート")
        await ben.choose("対戦履歴")
        await ben.expect(rf"{code}：負け.*{lost[1]} \({lost[2]}\).*Tessと")
        ben.type(1)
        await ben.expect("Tess：レート")

    async with playing(server, tmp_path / "tess") as tess:
        await tess.choose("Results")
        await tess.choose("Leaderboard: Dungeon")
        await tess.see("Nobody is listed yet.")
        await tess.press("enter")
        await tess.choose("Join")
        await tess.see("Name on the leaderboard")
        await tess.press("enter")
        await tess.see("Rank")
        assert "Tess" in screen_text(tess.app)
        await tess.press("enter")
        await tess.choose("Leave")
        await tess.see("Nobody is listed yet.")


async def test_the_line_mode_says_why_a_match_cannot_be_rated(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", rated=True)
    async with Piped(tmp_path, "--server", server.url, code) as ann:
        await ann.expect("This match is rated")
        old = Player("Old")
        await old.join(server.url, code)
        assert await ann.expect("cannot be rated: a player's client does not show ratings")
        await old.leave()


async def test_a_rated_quick_match_starts_by_itself(server, tmp_path):
    async with (
        Piped(tmp_path / "a", "--server", server.url, "-g", "dungeon", "--quick", "--rated") as ann,
        Piped(tmp_path / "b", "--server", server.url) as ben,
    ):
        for label in ("Quick", "Dungeon", "Either", "Rated"):
            await ben.choose(label)
        for player in (ann, ben):
            assert await player.expect("^Rated: yes")


async def test_a_program_agrees_to_rated_play_only_with_the_flag(server, tmp_path):
    for flags, why in ((["--rated"], None), ([], "old_client")):
        code = new_room(server.url, "dungeon-desu", rated=True)
        async with Piped(tmp_path, code, "--server", server.url, "--json", *flags) as program:
            room = (await program.message("view"))["view"]["room"]
            assert (room["rated"], room.get("unrated")) == (True, why)


async def test_a_seat_that_gets_ready_by_itself_asks_first_in_a_rated_room(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", rated=True)
    async with aclosing(Connector(server.url, "Tess", Words(), Credentials(tmp_path), None)) as connector:
        live = await connector.sit(replace(connector.new_seat(connector.server, code), auto_ready=True))
        await live.flush()
        assert live.prompt and not live.scene.room["members"][live.scene.seat]["ready"]
