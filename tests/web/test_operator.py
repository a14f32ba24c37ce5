"""What the page shows of the operator's doings."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from fusefuda.rooms.rules.room import fingerprint
from tests.support.player import http
from tests.support.server import Server
from tests.sweep.checks import faults_on
from tests.web.steps import new_room, say, take_seat, words

NOTICE = "<b>十時</b>に再起動します"


def test_the_notice_stands_at_home_and_at_the_table_and_a_closing_and_a_ban_are_explained(visit):
    def admin(*line):
        command = [sys.executable, "-m", "fusefuda", "admin", *line, "--yes", "--store", site.store]
        subprocess.run(command, check=True, timeout=60)

    with Server() as site:
        path = new_room(site.url, "shell-game", bots=1)
        table = take_seat(visit(site.url + path, phone=True, locale="ja-JP", failing_requests=True))
        table.locator(".table").wait_for()
        admin("notice", NOTICE)
        shown = table.get_by_text(words(table, "server_notice", text=NOTICE)).locator("visible=true")
        expect(shown).to_have_count(1, timeout=30_000)
        home = visit(site.url, failing_requests=True)
        home.get_by_text(NOTICE).wait_for()
        assert not faults_on(table)

        admin("close", path[-6:], "--reason", "Closing time.")
        table.get_by_text("理由：Closing time.").wait_for()
        admin("ban", "127.0.0.1", "--reason", "Spam.")
        while http(f"{site.url}/api/banner")[0] != 403:
            home.wait_for_timeout(100)
        home.reload()
        home.get_by_text("UTC: Spam.").first.wait_for()


def test_a_forgotten_person_leaves_the_pages_that_are_open(visit, site):
    path = new_room(site.url, "shell-game")
    ben, her = take_seat(visit(path, phone=True), "Ben"), take_seat(visit(path), "Zelda")
    say(ben, "hello")
    say(her, "a private matter")
    for page in (ben, her):
        expect(page.locator(".room")).to_contain_text("Zelda: a private matter")
    profile = fingerprint(json.loads(her.evaluate("localStorage['fusefuda.profile']")))
    command = [sys.executable, "-m", "fusefuda", "admin", "forget", profile, "--yes", "--store", site.store]
    subprocess.run(command, check=True, timeout=60)
    for text in ("P2: …", "Ben: hello"):
        expect(ben.locator(".room")).to_contain_text(text)
    for text in ("Zelda", "a private matter"):
        expect(ben.locator("body")).not_to_contain_text(text)
