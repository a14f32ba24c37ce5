"""Replays by link and from disk, and the check of the dice."""

import hashlib
import json
import shlex
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.browser import LAN_HOST
from tests.web.steps import control, new_room, open_replay_file, resign, take_seat, words


def finished(visit, site, game="shell-game", origin="", prepare=lambda page: None, **options):
    page = visit(origin + new_room(site.url, game, 1, **options))
    prepare(page)
    take_seat(page).locator(".table").wait_for()
    resign(page)
    return page


def test_a_replay_by_link_shows_a_secret_only_to_those_who_knew_it(visit, site):
    player = finished(visit, site)
    page = visit(control(player, "web.replay.watch", role="link").get_attribute("href"))
    pea, perspective = page.locator(".shell-pea"), control(page, "web.replay.as", role="combobox")
    expect(pea).to_have_count(1)
    for label in ("A spectator", "Bot 2 · Seeker"):
        perspective.select_option(label=label)
        expect(page.locator(".shell-cup")).to_have_count(4)
        expect(pea).to_have_count(0)
    perspective.select_option(label="Ann · Hider")
    expect(pea).to_have_count(1)
    page.locator("h1").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".count")).to_have_text("1 / 1")
    expect(page.locator(".dice-check.partly")).to_be_visible()


def test_a_saved_replay_passes_the_command_shown_and_opens_from_disk(visit, server, tmp_path):
    player = finished(visit, server, "dungeon-desu", server.url, master="p1", sheets=4)
    with player.expect_download() as download:
        control(player, "web.replay.save").click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    player.locator(".dice-check summary").click()
    command = shlex.split(control(player, "web.check.command", role="textbox").input_value())
    verified = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    page = visit("/")
    as_notepad_saves_it = json.dumps(json.loads(saved.read_bytes()), indent=1).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        open_replay_file(page, as_notepad_saves_it.encode(encoding))
        expect(page.locator(".replay h1")).to_have_text("Dungeon Desu!")
        control(page, "web.replay.last").click()
        expect(page.locator(".board")).to_be_visible()
        page.go_back()


def test_a_file_that_is_no_replay_is_refused_with_the_cause(visit, site):
    code = finished(visit, site).url[-6:]
    replay = httpx.get(f"{site.url}/api/rooms/{code}/replay", trust_env=False).json()
    page = visit("/")
    for content, cause in (
        (b"\x89PNG\r\n", words(page, "error.not_a_replay")),
        (json.dumps(replay)[:-20].encode(), words(page, "error.damaged_replay", message="JSON")),
        (json.dumps(replay | {"version": 2}).encode(), words(page, "error.newer_replay")),
        (json.dumps(replay | {"steps": [{}]}).encode(), words(page, "error.damaged_replay", message="steps")),
    ):
        open_replay_file(page, content)
        expect(page.locator("body")).to_contain_text(cause)


def test_an_unfinished_match_has_no_replay(visit, site):
    page = visit(f"/?replay={new_room(site.url, 'shell-game')[3:]}", failing_requests=True)
    expect(page.get_by_role("alert")).to_have_text(words(page, "error.not_over"))


def test_the_dice_are_checked_on_a_lan_where_there_is_no_web_crypto(visit, site):
    page = finished(visit, site, origin=f"http://{LAN_HOST}:{site.port}")
    assert page.evaluate("crypto.subtle") is None
    expect(page.locator(".dice-check.holds")).to_be_visible()


# A seed and a commitment that agree, but are not the room's.
ANOTHER_SEED = {
    "seed": "00",
    "commitment": hashlib.sha256(bytes(1)).hexdigest(),
}


@pytest.mark.parametrize(
    ("forged", "failing"),
    [(ANOTHER_SEED, "commitment"), ({"entropy": {"p1": "chosen by the server"}}, "entropy")],
)
def test_a_server_that_cheats_is_caught(visit, site, forged, failing):
    def forge(page):
        page.route("**/replay", lambda route: route.fulfill(json=route.fetch().json() | forged))

    page = finished(visit, site, prepare=forge)
    expect(page.locator(".dice-check.fails p:has(.bad)")).to_contain_text(
        words(page, f"web.check.about_{failing}")
    )


def test_a_screen_whose_script_cannot_be_fetched_says_so_and_comes_with_a_reload(visit):
    page = visit(failing_requests=True)
    page.route("**/part-ReplayPage-*", lambda route: route.abort())
    page.goto(page.url + "?replay=")
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    page.unroute("**/part-ReplayPage-*")
    page.get_by_role("button", name="Reload now").click()
    expect(page.get_by_role("button", name="Open a replay file")).to_be_visible()
