from functools import partial

import pytest

from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steps import control, words
from tests.web.tour import tour


@pytest.mark.parametrize(
    "device",
    [
        {"locale": "en-GB", "color_scheme": "light"},
        {"locale": "ja-JP", "color_scheme": "dark", "phone": True},
    ],
    ids=["english-light-desktop", "japanese-dark-phone"],
)
def test_no_screen_has_a_serious_accessibility_finding_or_a_fault_of_size_or_language(visit, site, device):
    for name, page in tour(partial(visit, **device), site.url):
        try:
            assert_accessible(page)
            # The sweep answers for the games' boards.
            assert not [fault for fault in faults_on(page) if "mq-" not in fault]
        except AssertionError as finding:
            raise AssertionError(f"On the screen {name}: {finding}") from None


def test_the_language_follows_the_browser_and_a_switch_is_remembered(visit):
    page = visit("/", locale="ja-JP")
    assert page.locator("h1").inner_text() == words(page, "web.tagline")
    assert page.locator("html").get_attribute("lang") == "ja"
    page.get_by_role("button", name="English").click()
    page.reload()
    assert page.locator("h1").inner_text() == "Every table has a secret."
    assert page.locator("html").get_attribute("lang") == "en"


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    page = visit("/", color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    control(page, "web.settings").click()
    control(page, "web.theme.light", role="radio").check()
    assert page.evaluate(background) != dark
    page.emulate_media(color_scheme="light")
    control(page, "web.theme.dark", role="radio").check()
    assert page.evaluate(background) == dark


def test_nothing_moves_for_those_who_ask_for_less_motion(visit):
    page = visit("/", reduced_motion="no-preference")
    control(page, "web.quick").first.click()
    control(page, "web.quick.find").click()
    page.wait_for_function("() => document.getAnimations().length > 0")
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("document.getAnimations().length") == 0
    control(page, "web.cancel").click()
