from playwright.sync_api import expect

from tests.support.player import http
from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.conftest import browser, visit  # noqa: F401
from tests.web.steps import control, new_room, next_prompt, take_seat


def test_six_players_fit_a_phone_and_the_replay_shows_every_hand(visit, site):  # noqa: F811
    page = take_seat(visit(new_room(site.url, "parlour", 5), phone=True))
    own, others = page.locator(".own-things"), page.locator(".other-players > li")
    expect(own.locator(".card-face")).to_have_text(["A♠", "10♥", "Fool"])
    expect(own.locator(".thing-dice svg")).to_have_count(5)
    expect(others.get_by_role("img", name="3 face down")).to_have_count(5)
    expect(page.locator(".common-things .thing-text")).to_have_text("DealerBot 2")
    expect(page.locator(".default-table")).not_to_contain_text("4711")
    passing = page.locator(".table-choices [data-kind=ready]")
    for part in (own, others.last, passing):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".table-choices [data-signpost]").wait_for()
    assert_accessible(page)
    assert faults_on(page) == []
    page.locator(".table-choices [data-signpost]").tap()
    expect(passing).not_to_be_in_viewport()
    at = -1
    while (at := next_prompt(page, at)) is not None:
        # Two quick taps on one spot would count as one double tap.
        passing.click()
    control(page, "web.replay.watch", role="link").tap()
    expect(page.locator(".replay .other-players .thing-dice")).to_have_count(6)


def test_a_plug_in_has_its_own_picture_or_one_made_from_its_name(visit, site):  # noqa: F811
    games = {game["id"]: game for game in http(f"{site.url}/api/games")[1]["games"]}
    assert "board" not in games["pictured"]
    page = visit("/")
    expect(page.locator(f'.cover img[src$="{games["pictured"]["cover"]}"]')).to_have_js_property(
        "naturalWidth", 400
    )
    expect(page.locator(".game-card .cover b")).to_contain_text(["PG"])
