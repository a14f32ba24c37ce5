"""An event through the real page."""

import csv
import io

from playwright.sync_api import expect

from tests.support.club_night import CROWD, ClubNight
from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steady_server import waits_held
from tests.web.steps import control, resign, words


def press(page, key, within="body", role="button", **facts):
    name = words(page, f"tournament.{key}", **facts)
    page.locator(within).get_by_role(role, name=name, exact=True).first.click()


def join(page, name):
    page.locator("input[name=nickname]").fill(name)
    press(page, "join")
    expect(page.locator(".event-standings .own")).to_contain_text(name)
    return page


def told(page, key, **facts):
    expect(page.locator(".event-status")).to_contain_text(words(page, f"tournament.{key}", **facts))


def agree(page):
    page.locator("[data-confirm=yes]").click()


def test_players_are_taken_from_table_to_table_and_find_their_way_back(visit, site):
    night = ClubNight(site.url, rounds=2)
    ann, ben = join(visit(night.link), "Ann"), join(visit(night.link, phone=True, locale="ja-JP"), "Ben")
    told(ben, "now.waiting", next=1)
    night.do("start", round=1)
    # Her own clock says that a minute and a half is left, and then that half a minute is.
    for left, shown in ((90, "1:30"), (30, "0:30")):
        ben.clock.set_fixed_time(night.view["shown"]["no_show_at"] / 1000 - left - 0.5)
        expect(ben.locator(".time-to-get-ready")).to_contain_text(shown)
    ann.locator(".lobby [data-kind=ready]").click()
    expect(ann.locator(".event-table")).to_contain_text("not ready in time, you win by forfeit.")
    expect(ben.locator(".event-table")).to_contain_text(words(ben, "tournament.table.ready"))
    ben.locator(".lobby [data-kind=ready]").click()
    ann.locator(".table").wait_for()
    expect(ann.locator(".time-to-get-ready")).to_have_count(0)
    press(ann, "standings", role="link")
    told(ann, "you.table", name="Ben", table=1)
    press(ann, "sit")
    resign(ben)
    expect(ben.locator(".event-table")).to_contain_text(words(ben, "tournament.now.waiting", next=2))
    expect(control(ben, "web.rematch")).to_have_count(0)
    control(ann, "web.replay.watch", role="link").click()

    night.do("start", round=2)
    for page in (ann, ben):
        expect(page).to_have_url(f"{site.url}/r/{night.view['shown']['tables'][0]['code']}")
        page.locator(".lobby [data-kind=ready]").wait_for()
    press(ben, "standings", role="link")
    press(ben, "withdraw")
    agree(ben)
    press(ann, "standings.back", role="link")
    told(ann, "now.over", names=["Ann"])
    told(ben, "you.withdrawn")


def test_an_organiser_runs_seventeen_players_from_a_phone(visit, site):
    page = visit("/", phone=True)
    press(page, "make")
    control(page, "tournament.name", role="textbox").fill("Thursday <i>night</i>")
    press(page, "create")
    expect(page.locator("h1")).to_have_text("Thursday <i>night</i>")
    expect(control(page, "tournament.link", role="textbox")).to_have_value(page.url)
    page.locator(".qr path").wait_for()
    night = ClubNight(site.url, page.url.rpartition("/")[2])
    night.join(*CROWD, "Zoe")
    expect(page.locator(".event-standings tbody tr")).to_have_count(17)

    press(page, "start", round=1)
    assert night.view["round"] == 0
    agree(page)
    expect(page.locator(".event-tables a[href$='?watch']")).to_have_count(8)
    expect(page.locator(".event")).to_contain_text("Bye: ")
    press(page, "correct.short", "[data-table='2']")
    control(page, "tournament.result", role="combobox").select_option(label="A draw")
    agree(page)
    expect(page.locator("[data-table='2']")).to_contain_text("A draw (set by the organiser)")
    press(page, "remove")
    control(page, "tournament.remove.who", role="combobox").select_option(label="Zoe")
    expect(page.locator("dialog")).to_contain_text("Remove Zoe for good?")
    agree(page)
    expect(page.locator(".event-standings tr", has_text="Zoe")).to_contain_text("removed")
    assert_accessible(page)
    assert not faults_on(page)

    with page.expect_download() as saved:
        press(page, "csv", role="link")
    rows = list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))
    assert len(rows) == 17 and CROWD[1] in [row["name"] for row in rows]
    page.locator(".brand").click()
    expect(page.locator(".your-events")).to_contain_text("Round 1 of 4")


def test_a_late_arrival_and_a_no_show_are_told_so(visit, site):
    night = ClubNight(site.url)
    night.join("Ben", "Cy")
    night.do("start", round=1)
    page = visit(night.link)
    told(page, "you.may_come_late")
    told(join(page, "Ann"), "you.late")

    night = ClubNight(site.url, no_show_after=3)
    page.goto(night.link)
    join(page, "Ann")
    night.join("Ben")
    with waits_held(site):
        night.do("start", round=1)
        page.locator(".lobby").wait_for()
    told(page, "you.forfeited")


def test_an_events_bare_code_opens_it(visit, site):
    night, page = ClubNight(site.url), visit("/", failing_requests=True)
    field = page.locator("input[name=code]")
    field.fill("7K3M9Q")
    field.press("Enter")
    expect(page.locator(".problem")).to_contain_text("No room has that code.")
    field.fill(night.link.rpartition("/")[2].lower())
    field.press("Enter")
    expect(page).to_have_url(night.link)
