"""A whole match of each game in Firefox and in WebKit. `make browsers` runs it; `make test` does not."""

from pathlib import Path
from random import Random

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsers.drivers import firefox, webkit
from tests.sweep.checks import LOOK
from tests.sweep.choosing import SCROLL_TO, pick_control
from tests.web.steps import new_room

SCREENSHOTS = Path(__file__).parents[2] / "build" / "browsers"
PATIENCE = 90
MOST_PRESSES = 600
ROOMS = {
    "dungeon-desu": {
        "bots": 1,
        "room": {"side": "heroes", "bot_level": "easy"},
        "sheets": 4,
        "turn_limit": 3,
    },
    "maidens-quest": {"difficulty": "extreme"},
}
# WebDriver has no common way to read the console, so the page keeps its own list.
KEEP_ERRORS = """
    window.pageErrors = [];
    addEventListener("error", (event) => pageErrors.push(event.message ?? event.target.outerHTML), true);
    addEventListener("unhandledrejection", (event) => pageErrors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => pageErrors.push(`Blocked: ${event.blockedURI}`));
    console.error = console.warn = (...parts) => pageErrors.push(parts.join(" "));
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1366, 900)
        started.set_script_timeout(PATIENCE)
        yield started


def wait_for(driver, selector):
    return WebDriverWait(driver, PATIENCE, 0.05).until(
        lambda _: driver.find_element("css selector", selector)
    )


def open_page(driver, url):
    driver.get(url)
    driver.execute_script(KEEP_ERRORS)


def errors_in(driver):
    return driver.execute_script("return pageErrors")


def next_look(driver):
    """Once there is something to press, or the ending is shown."""

    def look(_):
        seen = driver.execute_script(f"return ({LOOK}\n)()")
        assert errors_in(driver) == []
        return seen if seen["heading"] or (seen["prompt"] is not None and seen["controls"]) else None

    return WebDriverWait(driver, PATIENCE, 0.05).until(look)


def press(driver, index):
    """By position, because WebKit's driver takes what is in a dialog for hidden."""
    x, y = driver.execute_script(f"return ({SCROLL_TO})(arguments[0])", index)
    pointer = ActionChains(driver, duration=0).w3c_actions
    pointer.pointer_action.move_to_location(round(x), round(y)).click()
    pointer.perform()


@pytest.mark.parametrize("game", ROOMS)
def test_a_match_is_played_to_its_end_without_a_page_error(driver, server, game):
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    name, random = f"{driver.name.lower()}-{game}", Random(1)
    open_page(driver, server.url + new_room(server.url, game, **ROOMS[game]))
    wait_for(driver, "[data-door=play]").click()
    wait_for(driver, ".table")
    try:
        for presses in range(MOST_PRESSES):
            look = next_look(driver)
            if look["heading"]:
                break
            if presses <= 3:
                driver.save_screenshot(SCREENSHOTS / f"{name}-playing.png")
            press(driver, pick_control(look["controls"], random))
        assert look["heading"], "The match does not end."
        wait_for(driver, ".dice-check.holds")
    finally:
        driver.save_screenshot(SCREENSHOTS / f"{name}-last.png")
    assert errors_in(driver) == []


def test_an_error_in_the_page_is_noticed(driver, server):
    open_page(driver, server.url)
    wait_for(driver, ".masthead")
    # The page's own script needs URL when the address changes.
    driver.execute_script("window.URL = null; location.hash = 'elsewhere'")
    WebDriverWait(driver, PATIENCE, 0.05).until(errors_in)
