"""The main job: a browser makes a room, a terminal joins by its code, and they play to a win."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import msgpack
from playwright.sync_api import expect

from tests.cli.piped import Piped
from tests.web.dungeon_hands import Mouse
from tests.web.dungeon_newcomer import play_to_the_end
from tests.web.steps import control
from tests.web.tour import DUNGEON


async def play_in_the_terminal(folder, code, url):
    async with Piped(folder, code.lower(), "--server", url, "--name", "Tess", "--plain") as tess:
        assert await tess.play(seed=1) == 0
    return tess.output


def test_chromium_and_the_terminal_finish_a_match_and_the_heroes_never_learn_a_chip(site, visit, tmp_path):
    page = visit("/")
    heroes, received = Mouse(page), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    control(page, "web.invite", DUNGEON).click()
    code = page.locator(".room-code span").text_content()
    turn_limit = page.get_by_role("textbox", name="Turn")
    turn_limit.fill("3")
    turn_limit.press("Enter")
    page.get_by_role("combobox", name="Master").select_option(label="Seat 2")
    while not any(b"\xa6master\xa2p2" in frame for frame in received):
        page.wait_for_timeout(50)

    with ThreadPoolExecutor(1) as thread:
        terminal = thread.submit(asyncio.run, play_in_the_terminal(tmp_path, code, site.url))
        expect(page.locator(".seats")).to_contain_text("Tess")
        page.locator(".lobby [data-kind=ready]").click()
        page.locator(".table").wait_for()
        play_to_the_end(heroes)
        printed = terminal.result()

    messages = [msgpack.unpackb(frame) for frame in received]
    views = [message.get("view") or message.get("patch") or {} for message in messages]
    chips = {chip for view in views for chip in view.get("game", {}).get("chips", {}).values()}
    assert chips - {None} == {"hidden"}
    assert len(next(view["outcome"] for view in views if "outcome" in view)["winners"]) == 1
    assert "Match over" in printed
