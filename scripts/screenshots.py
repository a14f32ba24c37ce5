"""Renews the README's pictures: `python -m scripts.screenshots`.

With `--all FOLDER` it saves every screen there instead, in both languages, sizes and themes.
"""

import argparse
import itertools
import shutil
import subprocess
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from loadtest.games import settings_for
from tests.support.server import Server
from tests.web.browser import Visitors, chromium
from tests.web.steps import control, new_room, next_prompt, take_seat
from tests.web.tour import tour

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WINDOW = {"width": 1280, "height": 800}


def save(page: Page, name: str) -> None:
    page.keyboard.press("Escape")
    while (tip := control(page, "web.tip.dismiss")).count():
        tip.first.click()
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.mouse.move(0, 0)
    path = IMAGES / f"{name}.png"
    page.screenshot(path=path)
    # A palette makes the files a third of the size, where ImageMagick is at hand.
    if mogrify := shutil.which("mogrify"):
        subprocess.run([mogrify, "-strip", "+dither", "-colors", "255", path], check=True)


def follow_hints(page: Page, moves: int) -> bool:
    at: int | None = -1
    for _ in range(moves):
        if at is None or (at := next_prompt(page, at)) is None:
            return False
        # The board may open a dialog over these, for a chest or to show the hint.
        page.locator(".banner [aria-label=Hint]").dispatch_event("click")
        page.locator(".suggestion button").dispatch_event("click")
    return at is not None and next_prompt(page, at) is not None


def play_until(page: Page, selector: str, count: int, click: str) -> bool:
    """Answer each prompt with a click until `selector` has `count` matches. False if the match ends first."""
    at: int | None = -1
    while at is not None and (at := next_prompt(page, at)) is not None:
        if page.locator(selector).count() >= count:
            return True
        page.locator(click).first.click()
    return False


def readme_pictures(visit: Visitors, url: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    page = visit("/", viewport=WINDOW)
    page.locator("[data-game=shell-game]").evaluate("(example) => example.remove()")
    save(page, "home")

    for game, settings in settings_for("screenshot").items():
        until = settings.get("until")
        # A match may end before it is worth a picture; then another is dealt.
        while True:
            room = new_room(url, game, settings.get("bots", 0), settings.get("room", {}))
            page = take_seat(visit(room, viewport=WINDOW))
            if follow_hints(page, settings["hints"]) and (not until or play_until(page, **until)):
                break
            page.close()
        save(page, game)


def every_screen(visit: Visitors, url: str, folder: Path) -> None:
    for locale, size, theme in itertools.product(("en-GB", "ja-JP"), ("desktop", "phone"), ("light", "dark")):
        device = partial(visit, locale=locale, phone=size == "phone", color_scheme=theme)
        for name, page in tour(device, url):
            page.evaluate("scrollTo(0, 0)")
            whole = not page.locator("dialog").count()
            page.screenshot(path=folder / f"{locale[:2]}-{size}-{theme}" / f"{name}.png", full_page=whole)
        visit.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    with Server() as server, chromium() as browser:
        visit = Visitors(browser, server.url)
        if folder:
            every_screen(visit, server.url, folder)
        else:
            readme_pictures(visit, server.url)
    if visit.faults:
        raise SystemExit("\n".join(visit.faults))


if __name__ == "__main__":
    main()
