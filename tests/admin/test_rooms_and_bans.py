"""The operator's commands, against running nodes."""

import asyncio
import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from fusefuda.admin import typed
from fusefuda.command import app
from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Banner
from fusefuda_protocol.texts import Texts
from tests.support.player import Player, http, new_room, seat_all
from tests.support.waiting import eventually


def listed(url):
    return [room["code"] for room in http(f"{url}/api/rooms")[1]["rooms"]]


async def told(player, language="en"):
    """What the player reads once the server has closed her socket."""
    await eventually(lambda: player.closed)
    error = player.errors[-1]
    return Texts(language).error(error.code, error.message, error.facts)


async def test_an_offender_is_found_unlisted_for_good_and_her_room_closed_with_a_reason(nodes, admin):
    (one, two), key = nodes.urls, new_token()
    code = new_room(one, listed=True)
    rude = await Player("Rude\x1b[2J\u200b", profile=key).join(one, code)
    guest = await Player("Gus", "spectator").join(two, code)
    await eventually(lambda: code in listed(two))
    (room,) = (await admin("rooms", "--name", "ＲＵＤＥ"))["rooms"]
    assert (room["code"], room["players"][0]["profile"]) == (code, fingerprint(key))
    line = ["admin", "rooms", "--store", nodes.servers[0].store]
    shown = (await asyncio.to_thread(CliRunner().invoke, app, line)).output
    assert f"{fingerprint(key)[:16]}  'Rude[2J\\u200b'" in shown

    await admin("unlist", code.lower(), "--yes")
    await rude.until(lambda: not rude.room["listed"])
    assert await rude.ask(t="configure", listed=True) == "not_allowed"
    await eventually(lambda: code not in listed(two))

    await admin("close", f"{one}/r/{code}", "--reason", "Be kind.", "--yes")
    assert await told(rude) == "Whoever runs this server has closed this room: Be kind."
    assert (await told(guest, "ja")).endswith("理由：Be kind.")
    assert await rude.knock(two, code) == "no_such_room"
    assert (await admin("stats"))["phases"]["closed"] >= 1


async def test_rooms_shows_the_same_bytes_whichever_secret_is_chosen(nodes, admin):
    shown = []
    for shell in (0, -1):
        code = new_room(nodes.urls[0])
        players = await seat_all(nodes.urls, code)
        hider = await eventually(
            lambda players=players: next((each for each in players if each.prompt), None)
        )
        choice = next(iter(hider.prompt["choices"].values()))
        secret = {field: values[shell] for field, values in choice["pick"].items()}
        assert await hider.act(**choice["do"], **secret) is None
        shown += [room | {"code": ""} for room in (await admin("rooms"))["rooms"] if room["code"] == code]
    assert shown[0] == shown[1]


async def test_a_banned_profile_is_shut_out_on_every_node_until_the_ban_is_lifted(nodes, admin):
    (one, two), key, other = nodes.urls, new_token(), new_token()
    code = new_room(one)
    rude, ben = await Player("Rude", profile=key).join(two, code), await Player("Ben").join(one, code)
    await admin("ban", fingerprint(key)[:16].upper(), "--for", "2h", "--reason", "Spam.")
    assert (await told(rude)).endswith(" UTC: Spam.")
    assert '"127.0.0.1"' in next(line for line in nodes.servers[-1].log.splitlines() if '"banned"' in line)
    await eventually(lambda: http(f"{one}/api/profile", {"key": key})[0] == 403)
    assert http(f"{one}/api/profile/replace", {"key": key, "new": new_token()})[0] == 403
    assert await Player("Rude", token=rude.session.token).knock(one, code) == "banned"
    assert http(f"{one}/api/profile/join", {"key": other, "other": key, "confirm": True})[0] == 200
    assert await Player("New", "spectator", profile=other).knock(one, code) == "banned"
    await ben.sync()
    await admin("unban", fingerprint(key))
    await eventually(lambda: http(f"{two}/api/profile", {"key": key})[0] == 200)
    await rude.join(two, code)


async def test_a_network_is_banned_until_its_time_runs_out(nodes, admin):
    url, inside = nodes.urls[1], {"x-forwarded-for": "203.0.113.7"}
    code = new_room(url)
    rude = await Player("Rude").join(url, code, additional_headers=inside)
    await admin("ban", "203.0.113.0/24", "--for", "1h")
    assert "banned you until" in await told(rude)
    assert http(f"{url}/api/games", headers=inside)[0] == 403
    assert http(f"{url}/api/games", headers={"x-forwarded-for": "203.0.114.7"})[0] == 200
    await admin("ban", "203.0.113.0/24", "--for", "2s")
    await eventually(lambda: http(f"{url}/api/games", headers=inside)[0] == 200)


async def test_a_notice_reaches_those_at_a_table_and_those_who_come_and_is_taken_down(nodes, admin):
    url = nodes.urls[1]
    code = new_room(url)
    ann = await Player().join(url, code)
    await admin("notice", "Restart at\nten")
    await ann.until(lambda: Banner("Restart at ten") in ann.messages)
    ben = await Player("Ben").join(url, code)
    await ben.until(lambda: Banner("Restart at ten") in ben.messages)
    assert http(f"{url}/api/banner")[1] == {"text": "Restart at ten"}
    await admin("notice", "--clear")
    await ann.until(lambda: Banner("") in ann.messages)


async def test_an_event_is_found_by_its_title_and_closed_with_its_tables(nodes, admin):
    (one, two), boss, keys = nodes.urls, new_token(), [new_token(), new_token()]
    code = http(f"{one}/api/events", {"key": boss, "name": "Vile cup", "game": "dungeon-desu"})[1]["code"]
    for key, name in zip(keys, ("Ann", "Ben"), strict=True):
        assert http(f"{one}/api/events/{code}/join", {"key": key, "name": name})[0] == 200
    assert http(f"{one}/api/events/{code}/start", {"key": boss, "round": 1})[0] == 200
    (table,) = http(f"{one}/api/profile", {"key": keys[0]})[1]["matches"]
    ann = await Player(profile=keys[0], resume=True).join(two, table["code"])
    (event,) = (await admin("rooms", "--name", "vile"))["events"]
    assert (event["code"], event["organiser"]) == (code, fingerprint(boss))
    for typed_event in (code, f"{one}/e/{code}"):
        assert f"{code} is an event" in (await admin("unlist", typed_event, "--yes", status=1))["error"]
    await admin("close", code, "--reason", "That title.", "--yes")
    assert (await told(ann)).endswith("That title.")
    assert http(f"{two}/api/events/{code}")[1]["error"]["facts"]["reason"] == "That title."
    assert "no event" in (await admin("close", f"{one}/e/{code}", "--yes", status=1))["error"]


async def test_a_mistake_is_named_and_changes_nothing(nodes, admin):
    code = new_room(nodes.urls[0])
    before = await admin("rooms"), (await admin("stats"))["bans"]
    for words, cause in [
        (("close", code), "Add --yes"),
        (("unlist", code), "Add --yes"),
        (("close", "ZZZZZZ", "--yes"), "no room ZZZZZZ"),
        (("unlist", "?", "--yes"), "not a room's code"),
        (("forget", "ab" * 8, "--yes"), "no profile"),
        (("ban", "ab" * 8), "no profile"),
        (("ban", "Rude"), "neither"),
        (("ban", "203.0.113.7", "--for", "0d"), "length of time"),
        (("unban", "203.0.113.7"), "no ban"),
        (("notice", "x" * 201), "the most is 200"),
        (("notice",), "--clear"),
    ]:
        assert cause in (await admin(*words, status=1))["error"]
    assert (await admin("rooms"), (await admin("stats"))["bans"]) == before


def test_at_a_terminal_only_a_yes_closes_the_room(server):
    code = new_room(server.url)
    for answer, status, room_status in (("", 1, 200), ("ｙ", 0, 404)):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, f"{answer}\n".encode())
        command = [sys.executable, "-m", "fusefuda", "admin", "close", code, "--store", server.store]
        done = subprocess.run(command, stdin=terminal, capture_output=True, timeout=60, check=False)
        os.close(keyboard)
        os.close(terminal)
        assert (done.returncode, http(f"{server.url}/api/rooms/{code}")[0]) == (status, room_status)


def test_a_store_that_does_not_exist_is_not_made(tmp_path):
    result = CliRunner().invoke(app, ["admin", "notice", "Hi", "--store", f"sqlite:///{tmp_path}/a/rooms.db"])
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "There is no store" in result.output


@pytest.mark.parametrize(
    ("words", "network"),
    [
        ("\ufeff２０３.０.１１３.７\r\n", "203.0.113.7/32"),
        ("::ffff:203.0.113.7", "203.0.113.7/32"),
        ("2001:DB8::1", "2001:db8::/64"),
    ],
)
def test_an_address_is_read_as_it_was_meant(words, network):
    assert typed.network_in(words) == network
