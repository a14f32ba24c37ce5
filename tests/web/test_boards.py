"""A plug-in's own board, and what a player gets when a board is absent or broken."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.example_game import install
from tests.support.server import Server
from tests.web.browser import assert_accessible
from tests.web.steps import control, new_room, next_prompt, open_replay_file, seat_all, take_seat, words

STORED = Path(__file__).parents[1] / "stored" / "1"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site"))


def server_with(folder):
    # `env` keeps the server from the copy in the checkout, which other tests are given.
    return Server(command=["env", f"PYTHONPATH={folder}", sys.executable, "-m", "fusefuda"])


def play_to_the_end(page, within):
    at = -1
    page.locator(".table").wait_for()
    while (at := next_prompt(page, at)) is not None:
        page.locator(within).locator("[data-kind=ready], [data-kind=lift]").first.click()
    expect(page.locator(".ending")).to_contain_text("pea")


def with_script(visit, site, script):
    """A hider against a bot, whose browser gets `script` for the board. None is a lost connection."""
    page = visit(new_room(site.url, "shell-game", 1, rounds=2), failing_requests=True)
    page.route(
        "**/board.js",
        lambda route: route.fulfill(body=script, content_type="text/javascript") if script else route.abort(),
    )
    return take_seat(page)


def test_the_example_installed_by_itself_is_played_on_its_own_board(visit, installed):
    with server_with(installed) as server:
        link = server.url + new_room(server.url, "shell-game", rounds=1)
        hider, seeker = take_seat(visit(link)), take_seat(visit(link, phone=True, locale="ja-JP"), "Ben")
        for page in (hider, seeker):
            page.locator(".lobby [data-kind=ready]").click()
        hider.get_by_role("button", name="Cup 3").click()
        expect(hider.get_by_role("button", name="Cup 3, with the pea")).to_be_enabled()
        hider.locator(".board [data-kind=ready]").click()
        seeker.get_by_role("button", name="1番のカップ").tap()
        expect(seeker.get_by_role("button", name="1番のカップ（空）")).to_be_disabled()
        expect(seeker.locator(".shell-pea")).to_have_count(0)
        for page in (hider, seeker):
            assert_accessible(page)
        seeker.get_by_role("button", name="3番のカップ").tap()
        expect(hider.locator(".shell-news")).to_have_text("Ben finds the pea under cup 3!")
        expect(hider.locator(".ending")).to_contain_text("Won by Ben.")
        expect(control(hider, "web.replay.watch", role="link")).to_be_visible()
        expect(control(hider, "web.review", role="link")).to_have_count(0)
        visit.close()


def test_a_game_without_a_board_is_played_to_its_end_from_the_list(visit, installed, tmp_path):
    shutil.copytree(installed, tmp_path / "site", ignore=shutil.ignore_patterns("board*"))
    with server_with(tmp_path / "site") as server:
        page = take_seat(visit(server.url + new_room(server.url, "shell-game", 1, rounds=3)))
        expect(page.locator(".default-table")).to_contain_text("Pea")
        assert_accessible(page)
        play_to_the_end(page, ".choices")
        expect(page.locator(".board, .problem")).to_have_count(0)
        visit.close()


@pytest.mark.parametrize(
    ("script", "logged"),
    [
        (None, "did not load"),
        ("export default (", "SyntaxError"),
        ("export default () => ({})", "must be a function that returns { Board }"),
        ("export default () => ({ Board() { throw Error('in drawing') } })", "in drawing"),
        (
            """export default ({ h, useHappenings, Choices, choicesOf }) => ({ Board(props) {
                useHappenings(props.feed, () => { throw Error('in listening') });
                return h(Choices, { ...props, choices: choicesOf(props.prompt) });
            } })""",
            "in listening",
        ),
    ],
    ids=["unreachable", "no JavaScript", "no Board", "throws in drawing", "throws in listening"],
)
def test_a_broken_board_gives_way_to_the_list_and_says_so(visit, site, script, logged):
    page = with_script(visit, site, script)
    play_to_the_end(page, ".choices")
    expect(page.locator(".problem")).to_have_text(words(page, "web.board_failed"))
    assert visit.faults and all(logged in fault for fault in visit.faults)
    visit.faults.clear()


def test_the_manual_names_every_tool_that_a_board_is_handed(visit, site):
    page = with_script(
        visit,
        site,
        """export default (tools) => ({ Board: () => [
            tools.h('p', null, Object.keys(tools).join(' ')), tools.h(tools.Die, { face: 5 }) ] })""",
    )
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text("utf-8")
    table = manual.partition("## The tools")[2].partition("\n## ")[0]
    named = re.findall(r"`(\w+)", " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)))
    assert sorted(named) == sorted(page.locator(".board p").inner_text().split())
    expect(page.get_by_role("img", name="5").locator("circle")).to_have_count(5)


def test_a_board_is_fetched_only_for_the_game_that_is_played(visit, site):
    def fetched(page):
        names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {name.split("/")[-3] for name in names if name.endswith("/board.js")}

    home = visit("/")
    home.wait_for_function(
        "() => [...document.querySelectorAll('.cover img')].filter((img) => img.naturalWidth).length === 3"
    )
    assert fetched(home) == set()
    hider, _ = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    assert fetched(hider) == {"shell-game"}


@pytest.mark.parametrize("game", ["dungeon-desu", "maidens-quest"])
def test_a_replay_from_the_release_opens_on_its_board(visit, game):
    page = visit("/")
    open_replay_file(page, (STORED / f"{game}.replay.json").read_bytes())
    for button in ("web.replay.last", "web.replay.back"):
        control(page, button).click()
        expect(page.locator(".board")).to_be_visible()


def test_a_replay_of_a_game_that_is_not_installed_is_shown_plain_and_brings_no_script(visit):
    replay = json.loads((STORED / "maidens-quest.replay.json").read_bytes())
    replay["pack"]["game"] = replay["game"] = "unheard-of"
    page = visit("/", failing_requests=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    open_replay_file(page, json.dumps(replay | {"board": {"script": "named-by-the-file.js"}}).encode())
    expect(page.locator(".problem")).to_contain_text(words(page, "error.game_missing"))
    control(page, "web.replay.last").click()
    expect(page.locator(".default-table").first).to_be_visible()
    assert not [url for url in asked if re.search(r"named-by-the-file|/boards/.*\.js$", url)]
