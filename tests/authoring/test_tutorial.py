"""Follows docs/tutorial.md outside the checkout, with the page's own commands and code."""

import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from tests.support.dev_server import DevServer
from tests.web.browser import Visitors, chromium

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "liars-dice"
PAGE = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
# A block's first line gives its language and its file. Blocks of one file follow each other in it.
BLOCKS = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
RULES = "liars_dice/__init__.py"


def written_lines(text):
    return [line for line in text.splitlines() if line]


class Reader:
    def __init__(self, folder, stack):
        self.folder = folder
        self.dev = None
        self.printed = ""
        self._stack = stack
        # pip installs into a folder of this test, without the network.
        site = str(folder / "site")
        self._env = os.environ | {"PYTHONPATH": site, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        self._pip_flags = ["--target", site, "--no-index", "--no-build-isolation"]

    def type(self, line, status=0):
        program, *words = shlex.split(line)
        command = [
            sys.executable,
            "-P",
            "-m",
            program,
            *words,
            *(self._pip_flags if program == "pip" else ()),
        ]
        if program == "cd":
            self.folder /= words[0]
        elif line == "fusefuda dev":
            self.dev = self._stack.enter_context(DevServer(self.folder, command))
        else:
            run = subprocess.run(
                command, cwd=self.folder, env=self._env, capture_output=True, text=True, check=False
            )
            self.printed = run.stdout + run.stderr
            assert run.returncode == status, self.printed


def test_the_example_is_under_150_lines_of_rules_and_100_of_board():
    def length(*patterns):
        files = [file for pattern in patterns for file in (EXAMPLE / "liars_dice").rglob(pattern)]
        return sum(len(file.read_text("utf-8").splitlines()) for file in files)

    assert 0 < length("*.py") < 150
    assert 0 < length("*.js", "*.css") < 100


def test_the_tutorial_leads_from_new_game_to_the_example_and_its_board(tmp_path):
    with ExitStack() as stack:
        reader, files, unsaved = Reader(tmp_path, stack), defaultdict(str), {}
        for language, name, text in BLOCKS:
            if language != "sh":
                files[name] += text
                unsaved[name] = files[name]
                continue
            if unsaved:
                assert reader.dev.save(unsaved)["games"] == ["liars-dice"], reader.dev.log
                unsaved.clear()
            for line in text.splitlines():
                reader.type(line)
        assert "4 matches" in reader.printed
        for name in (*files, "pyproject.toml"):
            own, shipped = ((each / name).read_text("utf-8") for each in (reader.folder, EXAMPLE))
            assert written_lines(own) == written_lines(shipped), name
        play_a_round_on_the_board(reader.dev.url)

    secret, leak = re.search(r"change `(.+?)` to `(.+?)`", PAGE).groups()
    (reader.folder / RULES).write_text(files[RULES].replace(secret, leak), "utf-8")
    reader.type("pytest", status=1)
    assert re.search(r"Fault: .*rolled", reader.printed, re.DOTALL)


def play_a_round_on_the_board(url):
    with chromium() as browser:
        visit = Visitors(browser, url)
        page = visit("/dev")
        expect(page.locator("#state")).to_contain_text("turn")
        opener = re.search(r'"turn": "(p\d)"', page.inner_text("#state"))[1].upper()
        first = page.frame_locator(f"iframe[title={opener}]").locator(".liars-table")
        second = page.frame_locator(f"iframe:not([title={opener}])").locator(".liars-table")
        expect(second.locator(".liars-hidden")).to_have_count(5)
        first.get_by_role("button", name="Bid on face 6").click()
        first.get_by_role("button", name="3", exact=True).click()
        expect(second).to_contain_text(f"{opener} bids 3")
        expect(second.locator("h2").get_by_role("img", name="6")).to_be_visible()
        second.get_by_role("button", name="Liar!").click()
        expect(first).to_contain_text("At the last challenge")
        visit.close()
        assert visit.faults == []
