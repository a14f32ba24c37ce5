"""A plug-in with `imagine`, scores and no judgement, from its first hint to its standings."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tests.support.example_game import FOLDER
from tests.support.server import Server
from tests.web.browser import Visitors
from tests.web.steady_server import STEADY
from tests.web.steps import control, new_room, next_prompt, resign, take_seat

SEARCH_REASON = re.compile("on average|none clearly better|no difference")
STANDINGS = "No. 1: Bot 2 (score 5)No. 2: Ann (score 0)"


def test_the_search_gives_a_hint_and_the_ending_and_the_replay_list_the_scores(browser, tmp_path):
    (record := tmp_path / "liars_dice-1.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: liars-dice\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[fusefuda.games]\nliars-dice = liars_dice:LiarsDice\n")
    (tmp_path / "liars_dice").symlink_to(FOLDER.with_name("liars-dice") / "liars_dice")
    server = Server(env={"PYTHONPATH": tmp_path}, command=STEADY)
    with server, closing(Visitors(browser, server.url)) as visit:
        page = take_seat(visit(new_room(server.url, "liars-dice", 1)))
        next_prompt(page)
        control(page, "web.hint").click()
        # The dice decide what the trials show, and so which of the search's reasons it is.
        expect(page.locator(".suggestion .reason")).to_contain_text(SEARCH_REASON)
        resign(page)
        expect(page.locator(".ending .reasons")).to_contain_text(STANDINGS)
        control(page, "web.replay.watch", role="link").click()
        expect(page.locator(".replay .reasons")).to_contain_text(STANDINGS)
    assert not visit.faults
