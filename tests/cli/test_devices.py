"""One key on several devices: pairing, pasted and replaced keys, and the list of one's games."""

import contextlib
import json
import stat

import pytest
import zxingcpp
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE, Credentials
from fusefuda_cli.entrance.flags import go_directly
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.entrance.pairing import is_pairing, offer_code, take_code
from fusefuda_cli.entrance.your_games import YourGames
from fusefuda_cli.qr_code import qr_rows
from fusefuda_cli.request import Request
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import read_pairing_server
from fusefuda_protocol.messages import Rematch, Resign
from tests.cli.piped import Piped
from tests.cli.still import SteadyPilot, screen_text
from tests.cli.test_app_matches import playing
from tests.cli.test_comings_and_goings import ready
from tests.cli.test_first_menu import Script
from tests.cli.test_nothing_is_lost import device, log_of, until


@pytest.fixture
async def desk(server, tmp_path):
    async with device(server, tmp_path / "desk" / "fusefuda") as connector:
        yield connector


@pytest.fixture
async def phone(server, tmp_path):
    async with device(server, tmp_path / "phone" / "fusefuda") as connector:
        connector.given_name = None
        yield connector


@pytest.fixture
async def ben(server, tmp_path):
    async with device(server, tmp_path / "ben") as connector:
        connector.given_name = "Ben"
        yield connector


async def profile_menu(connector, *answers):
    await Home(connector, script := Script("Profile", *answers, "Quit")).visit()
    return script


async def link_from(connector):
    return (await profile_menu(connector, "Pair another")).shown[-1]


async def pair(shows, takes):
    await take_code(takes, Script("Yes"), await link_from(shows))


async def solo(connector, **settings):
    live = await connector.create(NewRoom("maidens-quest", **settings))
    await until(lambda: live.scene.game)
    await live.close()
    return live.seat.code


async def duel(host, guest, side):
    """A slow match that has started, and that both have left."""
    first = await host.create(NewRoom("dungeon-desu", side=side, pace=2))
    second = await guest.join(first.seat.code)
    await until(lambda: len(first.scene.room["members"]) == 2)
    await ready(first)
    await ready(second)
    await until(lambda: first.scene.game)
    await first.close()
    await second.close()
    return first.seat.code


async def codes(connector):
    return {match.code for match in (await connector.profile()).matches}


def key_of(connector):
    return Credentials(connector.credentials.folder).profile_key(connector.server)


def scanned(rows):
    """What a camera reads from light blocks on a dark screen."""
    width = max(map(len, rows))
    lines = [[255 * (cell in lit) for cell in row.ljust(width)] for row in rows for lit in ("█▀", "█▄")]
    pixels = bytes(pixel for line in lines for _ in range(4) for pixel in line for _ in range(4))
    image = memoryview(pixels).cast("B", (4 * len(lines), 4 * width))
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


# Pairing


async def test_joining_asks_first_loses_nothing_and_uses_the_code_up(desk, phone, ben):
    here, there = await solo(desk), await solo(phone)
    link = await link_from(desk)
    script = await profile_menu(phone, "Enter a pairing", link, "No")
    assert "(games: 1, unlocks: 0) and the other (games: 1, unlocks: 0)" in script.questions[2]
    assert await codes(phone) == {there}
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in f"{link[-10:-5]}-{link[-5:]}".lower())
    await Home(phone, Script("Join by code", full_width, "Yes", "Quit")).visit()
    assert await codes(phone) == await codes(desk) == {here, there}
    assert "mistyped, used or expired" in (await profile_menu(ben, "Enter a pairing", link)).shown[0]


async def test_a_link_on_the_command_line_pairs_and_the_games_are_listed_with_no_server_named(desk, tmp_path):
    code = await solo(desk, pace=1)
    async with Piped(tmp_path / "new", await link_from(desk)) as client:
        await client.choose("Yes, join")
        await client.choose(f"Resume Maiden's Quest {code}: your move, 23h")
        await client.expect(f"Room {code}")
        assert await client.finish() == 0
    async with Piped(tmp_path / "new", "--my-games", "--lang", "ja") as client:
        assert await client.finish() == 0
    assert f"{code} @ {desk.server}：あなたの手番、残り23時間" in client.output
    async with Piped(tmp_path / "new", "--my-games", "--json") as client:
        assert await client.finish() == 0
    (game,) = map(json.loads, client.lines)
    assert {"t": "game", "server": desk.server, "code": code, "your_move": True}.items() <= game.items()


async def test_with_no_server_named_the_key_shown_is_that_of_the_server_chosen(desk, tmp_path):
    await solo(desk, pace=1)
    async with Piped(tmp_path / "desk") as client:
        await client.choose("Profile")
        await client.choose(desk.server)
        await client.choose("Show my key")
        await client.expect(key_of(desk))
        await client.finish()
    assert f"(games: 1, unlocks: 0) on one server: {desk.server}" in client.output


async def test_a_key_that_the_private_server_does_not_know_is_not_called_a_slip(server, tmp_path):
    async def private():
        return server.url

    connector = Connector(None, None, Words(), Credentials(tmp_path / "new"), private)
    async with contextlib.aclosing(connector):
        with pytest.raises(Refused, match="Add --server URL"):
            await go_directly(Request(profile="k" * 32), connector)
        assert "Add --server URL" in (await profile_menu(connector, "Enter a key", "k" * 32)).shown[0]


async def test_a_bare_pairing_code_needs_a_server(tmp_path):
    with pytest.raises(Refused, match="Add --server URL"):
        await take_code(Connector(None, None, Words(), Credentials(tmp_path), None), Script(), "7K3M9-Q2XAB")


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        ("Open https://example.org/play/#pair=7K3M9Q2XAB.", "https://example.org/play/"),
        ("example.org:8000/?lang=ja#pair=7k3m9q2xab", "http://example.org:8000/"),
        ("7K3M9 Q2XAB", None),
    ],
)
def test_a_pairing_link_names_its_server(typed, server):
    assert is_pairing(typed)
    assert read_pairing_server(typed) == server


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.from_regex(r"https://[a-z]{1,60}\.org/#pair=[0-9A-Z]{10}", fullmatch=True))
def test_a_qr_code_reads_back_as_its_link(link):
    assert scanned(qr_rows(link)) == [link]


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_at_80x24_the_qr_code_on_the_screen_can_be_scanned_beside_the_code_and_the_link(desk, language):
    app, desk.words = StyledApp(), Words(language)
    async with app.run_test(size=(80, 24)):
        pilot = SteadyPilot(app)
        app.run_worker(offer_code(desk, Dialogs(app, desk.words)))
        await until(lambda: "#pair=" in screen_text(app))
        await pilot.pause()
        *rows, link, _ = screen_text(app).splitlines()
        assert scanned([row[:37] for row in rows]) == [link]
        assert f"{link[-10:-5]}-{link[-5:]}" in screen_text(app)
        assert "…" not in screen_text(app)
        await pilot.resize_terminal(80, 16)
        await pilot.pause()
        assert "▀" not in screen_text(app)
        assert desk.words("qr.too_small")[:10] in screen_text(app)


# Seats


async def test_a_typed_room_code_opens_ones_own_seat_under_any_name_and_takes_no_second_one(desk, phone, ben):
    await pair(desk, phone)
    lobby = await desk.create(NewRoom("dungeon-desu", pace=1))
    again = await phone.join(lobby.seat.code)
    assert (again.scene.seat, again.name, len(again.scene.room["members"])) == ("p1", "Tess", 1)
    await again.close()
    await lobby.close()
    code = await duel(desk, ben, "master")
    phone.given_name = "Tess on the train"
    live = await phone.join(code)
    assert (live.scene.seat, live.name, bool(live.prompt)) == ("p1", "Tess", True)
    await live.close()
    desk.given_name = "Her flatmate"
    with pytest.raises(Refused) as refused:
        await desk.join(code)
    assert refused.value.code == "room_full"


async def test_resume_works_on_a_new_device_and_a_rematch_begun_there_raises_no_false_alarm(desk, phone):
    await pair(phone, desk)
    code = await solo(desk, pace=1)
    there = await go_directly(Request(resume=True), phone)
    await there.send(Resign())
    await until(lambda: there.finished)
    await there.send(Rematch())
    await until(lambda: there.seat.code != code and there.scene.game)
    here = await desk.join(code)
    await until(lambda: here.seat.code == there.seat.code and here.prompt)
    await here.send(Resign())
    await until(lambda: here.finished and there.finished)
    assert (here.fair, there.fair) == (True, True)
    assert "WARNING" not in log_of(here)


async def test_your_games_puts_those_that_wait_first_and_gives_opponent_deadline_and_result(
    server, desk, phone, ben
):
    lost = await desk.join(await duel(desk, ben, "master"))
    await lost.send(Resign())
    await until(lambda: lost.finished)
    await lost.close()
    mine, urgent = await duel(desk, ben, "master"), await solo(desk, pace=1)
    theirs = await duel(desk, ben, "heroes")
    await pair(desk, phone)
    live = await Home(phone, script := Script("Your games (2 waiting", f"Dungeon Desu! {theirs}")).visit()
    assert script.offers[1] == [
        f"Maiden's Quest {urgent}: your move, 23h 59m left",
        f"Dungeon Desu! {mine} with Ben: your move, 1d 23h left",
        f"Dungeon Desu! {theirs} with Ben: their move, 1d 23h left",
        f"Dungeon Desu! {lost.seat.code} with Ben: you lost",
    ]
    assert live.scene.room["members"][live.scene.seat]["name"] == "Tess"
    await Home(
        ben, script := Script("Your games", f"Dungeon Desu! {lost.seat.code} with Tess: you won")
    ).visit()
    async with playing(server, phone.credentials.folder) as hands:
        await hands.see("Your games (2 waiting for you)")
        await hands.choose(f"Resume Dungeon Desu! {mine} with Ben")
        await hands.see("▶Tess 1d 23h left")


async def test_a_seat_stored_by_the_first_release_is_listed_and_opens_though_its_key_is_another(desk, phone):
    seat = desk.credentials.find(await solo(desk))
    old = {name: getattr(seat, name) for name in ("server", "code", "name", "token", "game", "entropy")}
    phone.credentials.keep(seat)
    key = key_of(phone)
    (file,) = phone.credentials.folder.glob("seats/*")
    file.write_text(json.dumps(old | {"used": 1.0}))
    (file,) = phone.credentials.folder.glob("profiles/*")
    file.write_text(json.dumps({"server": seat.server, "key": key, "former_keys": []}))
    live = await Home(phone, Script(f"Resume Maiden's Quest {seat.code} (Tess)")).visit()
    assert (live.seat.token, key_of(phone), live.scene.seat) == (seat.token, key, "p1")


async def test_a_server_that_fails_is_named_and_hides_no_stored_seat(desk, monkeypatch):
    async def refuse(*_):
        raise Refused("unavailable", "")

    code, yours = await solo(desk), YourGames(desk)
    monkeypatch.setattr(Api, "profile", refuse)
    await yours.fetch([desk.server])
    assert ([game.code for game in yours.games], len(yours.failures)) == ([code], 1)


# Keys


async def test_a_saved_key_is_private_and_joins_another_device_but_a_slip_changes_nothing(
    desk, phone, tmp_path
):
    code, own, file = await solo(desk), key_of(phone), tmp_path / "key.txt"
    script = await profile_menu(desk, "Show my key", "Save it", str(file))
    assert script.shown[0].startswith("This key opens all your seats and unlocks (games: 1,")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    key = file.read_text().split()[-1]
    slip = key[:-1] + ("b" if key.endswith("a") else "a")
    assert "does not know that key" in (await profile_menu(phone, "Enter a key", slip)).shown[0]
    assert "22 to 64" in (await profile_menu(phone, "Enter a key", key[:9])).shown[0]
    with pytest.raises(Refused, match="does not know that key"):
        await go_directly(Request(profile=slip), phone)
    assert (key_of(phone), await codes(phone)) == (own, set())
    await profile_menu(phone, "Enter a key", f"\ufeff {key}\r\n", "Yes")
    assert (key_of(phone), await codes(phone)) == (own, {code})


async def test_a_replaced_key_shuts_the_other_device_out_until_it_is_paired_again(desk, phone):
    code, old = await solo(desk), key_of(desk)
    await pair(desk, phone)
    await (await phone.join(code)).close()
    await profile_menu(desk, "Replace my key", "Keep my key")
    assert key_of(desk) == old
    script = await profile_menu(desk, "Replace my key", "Replace it", "Not now")
    assert old != key_of(desk) == script.shown[-1]
    assert (await desk.join(code)).prompt
    with pytest.raises(Refused, match="was replaced"):
        await go_directly(Request(profile=old), phone)
    await Home(phone, script := Script("Resume", "Quit")).visit()
    assert ["replaced on another device" in text for text in script.shown] == [True, True]
    await pair(desk, phone)
    assert (await phone.join(code)).prompt


async def test_a_lost_answer_to_replacing_the_key_locks_nobody_out(server, desk, monkeypatch):
    async def unanswered(*arguments, replace_key=Api.replace_key):
        await replace_key(*arguments)
        raise Refused("unreachable", "No answer.")

    code, old = await solo(desk), key_of(desk)
    monkeypatch.setattr(Api, "replace_key", unanswered)
    assert (await profile_menu(desk, "Replace my key", "Replace it")).shown == ["No answer."]
    async with device(server, desk.credentials.folder) as tomorrow:
        assert await codes(tomorrow) == {code}
    assert key_of(desk) != old


async def test_a_key_is_not_replaced_by_one_that_cannot_be_stored(server, tmp_path):
    (tmp_path / "file").touch()
    async with device(server, tmp_path / "file" / "config") as tess:
        code = await solo(tess)
        assert "yours was not replaced" in (await profile_menu(tess, "Replace my key", "Replace it")).shown[0]
        assert await codes(tess) == {code}


def test_a_terminal_that_was_open_meanwhile_does_not_overwrite_the_new_key(tmp_path):
    one, other = Credentials(tmp_path), Credentials(tmp_path)
    old, new = other.profile_key(PRIVATE), one.next_profile_key(PRIVATE)
    one.retire_profile_key(PRIVATE, old)
    other.retire_profile_key(PRIVATE, old)
    assert other.profile_key(PRIVATE) == new


async def test_a_rematch_that_waits_for_her_answer_shows_in_her_list_alone(desk, ben):
    live = await desk.join(await duel(desk, ben, "master"))
    await live.send(Resign())
    await until(lambda: live.finished)
    await live.send(Rematch())
    await until(lambda: "rematch" in live.scene.room)
    await live.close()
    for connector, ending in ((ben, "you won, rematch offered"), (desk, "you lost")):
        await (yours := YourGames(connector)).fetch([connector.server])
        assert yours.label(yours.games[0]).endswith(ending)
