"""What the page shows of the operator's doings."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.support.player import http
from tests.support.server import Server
from tests.sweep.checks import faults_on
from tests.web.steps import new_room, take_seat, words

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
