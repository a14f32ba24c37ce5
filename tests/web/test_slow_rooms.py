"""A room with a pace, as its players and spectators see it."""

import re
import sys

from playwright.sync_api import expect

from tests.support.server import Server
from tests.web.steps import control, new_room, next_prompt, resign, take_seat, words
from tests.web.tour import MAIDEN

# The real server, whose calendar is ahead by the hours in a file of its folder.
LATE_SERVER = """
import pathlib, time
real, file = time.time_ns, pathlib.Path("hours")
ahead = int(file.read_text()) * 3600 * 10**9 if file.exists() else 0
time.time_ns = lambda: real() + ahead
from fusefuda.command import main
main()
"""


def ready_and_gone(page, name):
    take_seat(page, name).locator("[data-kind=ready]").click()
    expect(page.locator(".lobby-bar")).to_contain_text(words(page, "web.slow.free_to_go"))
    page.locator(".brand").click()
    return page


def test_a_pace_is_chosen_at_the_start_or_in_the_lobby_and_excludes_a_clock(visit):
    host = visit("/", phone=True)
    control(host, "web.slow", MAIDEN).tap()
    slow_option = host.locator("dialog .check").first.inner_text()
    expect(host.locator("dialog").get_by_label(slow_option)).to_be_checked()
    pace, clock = (control(host, key, role="combobox") for key in ("web.pace", "web.clock"))
    pace.select_option(label="3 days a turn")
    host.locator("dialog").get_by_label("Mode").select_option(label="Co-op")
    control(host, "web.invite", "dialog").tap()
    expect(host.locator(".pace-note")).to_be_visible()
    expect(host.get_by_label("Mode").locator("option:checked")).to_have_text("Co-op")
    expect(host.locator(".pace-note")).to_contain_text("3 days a turn")
    expect(host.get_by_label(slow_option)).to_be_checked()
    expect(clock).to_have_count(0)

    pace.select_option(label="Live")
    expect(host.get_by_label(slow_option)).not_to_be_checked()
    clock.select_option(index=1)
    pace.select_option(label="7 days a turn")
    control(host, "web.lobby.listed", role="checkbox").click()
    expect(host.get_by_label(slow_option)).to_be_checked()
    host.locator(".brand").tap()
    listed = host.locator(".listed-rooms li").filter(has_text="7 days a turn")
    expect(listed).to_be_visible()
    expect(listed).not_to_contain_text("min")


def test_all_see_the_deadline_and_the_misses_and_nobody_is_offered_a_claim(visit):
    with Server("--claim-after", "1", command=[sys.executable, "-c", LATE_SERVER]) as server:
        address = server.url + new_room(server.url, "shell-game", room={"pace": 1})
        ready_and_gone(visit(address), "Ann").close()
        ben = take_seat(visit(address, failing_requests=True, timezone_id="Asia/Tokyo"), "Ben")
        expect(ben.locator(".absent")).to_have_text(words(ben, "web.lobby.away.slow", names="Ann"))
        ben.locator("[data-kind=ready]").click()
        watcher = visit(f"{address}?watch", failing_requests=True, timezone_id="Europe/London")
        for page in (ben, watcher):
            expect(page.locator(".banner .deadline")).to_have_text("23 h")
            expect(page.locator("[data-seat=p1]")).to_contain_text(re.compile(r"Due \w{3}, "))
        assert len({page.locator(".deadline").get_attribute("datetime") for page in (ben, watcher)}) == 1
        assert len({page.locator(".deadline").get_attribute("title") for page in (ben, watcher)}) == 2
        expect(ben.locator(".question")).to_contain_text(words(ben, "web.slow.free_to_go"))
        # A live room would speak of a claim after two seconds.
        ben.wait_for_timeout(2200)
        expect(ben.locator(".absentee")).to_have_count(0)

        (server.folder / "hours").write_text("25")
        server.restart()
        for page in (ben, watcher):
            expect(page.locator("[data-seat=p1]")).to_contain_text("Deadlines missed: 1 of 3")
        expect(ben.locator("[data-seat=p2]")).not_to_contain_text("missed")
        visit.close()


def test_your_games_puts_first_those_that_wait_for_you_and_tells_the_results(visit, site):
    paths = [new_room(site.url, "shell-game", room={"pace": pace}) for pace in (5, 2, 1)]
    ann, ben = visit("/"), visit("/")
    for path in paths:
        ann.goto(site.url + path)
        ready_and_gone(ann, "Ann")
        ben.goto(site.url + path)
        take_seat(ben, "Ben").locator("[data-kind=ready]").click()
        ben.locator(".table").wait_for()
    ann.goto(site.url + paths[2])
    next_prompt(ann)
    ann.locator("[data-kind=ready]").click()
    next_prompt(ben)
    ann.goto(site.url)
    rows = ann.locator(".your-games li")
    expect(rows).to_have_text(
        [
            re.compile("Ben · 2 days a turn.*Your move.*1 d 23 h"),
            re.compile("Ben · 5 days a turn.*Your move.*4 d 23 h"),
            re.compile("Ben · 1 day a turn.*Waiting.*23 h"),
        ]
    )

    resign(ben)
    for page, result in ((ann, "Victory!"), (ben, "Defeat")):
        page.goto(site.url)
        expect(page.locator(".your-games li").last).to_contain_text(result)
