"""A learner who knows only what the lesson points at, on a phone."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steps import control, words

_NEXT = """() => {
    if (document.querySelector(".lesson-end")) return "end";
    const ring = document.querySelector(".lesson-pointer:not([hidden])")?.getBoundingClientRect();
    const place = ring && [ring.x + ring.width / 2, ring.y + ring.height / 2];
    const still = place && String(place) === window.lastPlace;
    window.lastPlace = String(place);
    return still && document.elementFromPoint(...place)?.closest("[data-pointed]") && place;
}"""


def pointed_place(page):
    """The middle of the pointer, once it rests on a control that nothing covers. None at the end."""
    page.evaluate("window.lastPlace = undefined")
    place = page.wait_for_function(_NEXT).json_value()
    return None if place == "end" else place


def follow(page, at_each=lambda: None):
    for _ in range(120):
        if (place := pointed_place(page)) is None:
            return
        at_each()
        page.touchscreen.tap(*place)
    raise AssertionError(f"The lesson is stuck at: {page.locator('.lesson-bar').inner_text()}")


def begin(page, lesson):
    page.locator(f"[data-lesson={lesson}]").click()
    pointed_place(page)
    return page


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_every_lesson_is_finished_by_tapping_where_it_points(visit, site, locale):
    games = httpx.get(f"{site.url}/api/games", trust_env=False).json()["games"]
    lessons = [lesson for game in games for lesson in game.get("lessons", [])]
    assert len(lessons) >= 3
    page = visit(phone=True, locale=locale)
    expect(page.locator(".page h2").first).to_have_text(words(page, "learn.title"))
    page.locator(".learn .primary").click()
    for following in lessons[1:]:
        follow(page)
        assert not page.locator(".dice-check, [href*=replay]").count()
        title = following["title"][locale[:2]]
        page.get_by_role("button", name=words(page, "web.lesson.next", title=title)).click()
        page.locator(".lesson-bar").wait_for()
    follow(page)
    assert not faults_on(page)
    assert not re.search("Unlocked|解放", page.locator(".board").inner_text())
    control(page, "learn.easy").click()
    page.locator(".table:not(.in-lesson)").wait_for()
    page.goto(site.url)
    expect(page.locator(".learn .badge")).to_have_count(len(lessons))
    assert page.locator(".learn").bounding_box()["y"] > page.locator(".game-card").last.bounding_box()["y"]


def test_a_learner_goes_wrong_recovers_and_leaves(visit):
    page = begin(visit(phone=True), "escape")
    caption = page.locator(".lesson-bar [aria-live]").inner_text()
    expect(page.locator("[data-pointed]")).to_have_accessible_description(
        words(page, "web.lesson.pointed") + " " + page.locator("[data-pointed]").get_attribute("title")
    )
    assert not faults_on(page)
    assert_accessible(page)
    page.locator(".board [data-leads]:not([data-pointed])").first.click()
    expect(page.locator("[data-pointed]")).to_have_text(words(page, "learn.retry"))
    page.touchscreen.tap(*pointed_place(page))
    expect(page.locator(".lesson-bar [aria-live]")).to_have_text(caption)
    control(page, "learn.leave", role="link").click()
    expect(page.locator(".page h2").first).to_have_text(words(page, "learn.title"))
    assert not page.locator(".learn .badge").count()


def test_a_lesson_is_finished_on_the_list_of_choices_when_its_board_marks_no_control(visit):
    page = visit(phone=True)
    page.route(
        "**/board.js*",
        lambda route: route.fulfill(
            content_type="text/javascript", body="export default () => ({ Board: () => null })"
        ),
    )
    follow(begin(page, "escape"))
    assert not page.locator(".board *").count()


def test_the_heroes_first_screen_counts_the_cores_left_and_a_preview_spares_the_column_letters(visit):
    page = begin(visit(phone=True), "heroes")
    expect(page.locator(".dd-cores")).to_have_accessible_name("Cores left: 2 of 4")
    expect(page.locator(".practice")).to_have_count(0)
    page.get_by_role("gridcell", name=re.compile(r"^d1\b")).hover()
    preview, letters = (page.locator(part).bounding_box() for part in (".dd-caption", ".dd-columns"))
    assert preview["height"] > 50
    assert preview["y"] + preview["height"] <= letters["y"] + 1


@pytest.mark.parametrize(("lesson", "text"), [("master", "Trap 7"), ("escape", "Fight may be fatal")])
def test_a_button_keeps_its_label_and_its_note_apart(visit, lesson, text):
    assert text in begin(visit(phone=True), lesson).locator("[data-pointed]").text_content()
