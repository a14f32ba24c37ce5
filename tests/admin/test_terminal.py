"""What the terminal client shows of the operator's doings."""

import pytest

from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.codes import new_token
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.support.player import Player, http, new_room
from tests.support.waiting import eventually


@pytest.mark.parametrize("nodes", ["sqlite"], indirect=True)
async def test_the_notice_stands_over_the_menu_and_the_table_and_a_closing_is_explained(
    nodes, admin, tmp_path
):
    server = nodes.servers[0]
    await admin("notice", "[b]Restart[/b] at ten")
    await eventually(lambda: http(f"{server.url}/api/banner")[1]["text"])
    async with playing(server, tmp_path) as hands:
        await hands.see("From the server: [b]Restart[/b] at ten")
        await hands.choose("Maiden's Quest, solo")
        await hands.choose("Start")
        await hands.until(lambda: hands.stage and "at ten" in screen_text(hands.app).splitlines()[1])
        await admin("notice", "--clear")
        await hands.until(lambda: "at ten" not in screen_text(hands.app).splitlines()[1])
        await admin("close", hands.app.live.seat.code, "--reason", "Closing time.", "--yes")
        await hands.see("Closing time.")


@pytest.mark.parametrize("nodes", ["sqlite"], indirect=True)
async def test_a_forgotten_person_leaves_the_log_on_the_screen(nodes, admin, tmp_path):
    server, key = nodes.servers[0], new_token()
    code = new_room(server.url)
    her = await Player("Zelda", profile=key).join(server.url, code)
    async with playing(server, tmp_path, invitation=code) as hands:
        assert await her.ask(t="chat", text="a private matter") is None
        await hands.see("Zelda: a private matter")
        await admin("forget", fingerprint(key), "--yes")
        await hands.see("P1: …")
        assert [line.text for line in hands.app.live.log if "Zelda" in line.text] == []
    await her.leave()
