"""A walk through every screen but Dungeon Desu!'s board, for the accessibility test and for screenshots."""

from collections.abc import Callable, Iterator

from playwright.sync_api import Page

from tests.web.steps import control, new_room, next_prompt, open_keys, resign, say, take_seat, words

Screens = Iterator[tuple[str, Page]]
DUNGEON, MAIDEN = "[data-game=dungeon-desu]", "[data-game=maidens-quest]"


def tour(visit: Callable[..., Page], server_url: str) -> Screens:
    page = visit("/")
    yield from _home(page)
    yield from _lobby(page, visit)
    yield from _quest(page, server_url)
    yield from _example_game(page, server_url)
    yield from _slow_room(page, visit, server_url)
    page.goto(server_url)
    page.locator(".your-games strong").nth(2).wait_for()
    yield "your-games", page
    yield from _pairing(page, visit)
    page.goto(f"{server_url}/r/nonsense")
    page.get_by_role("alert").wait_for()
    yield "no-such-room", page


def _dialog(name: str, page: Page) -> Screens:
    page.locator("dialog").wait_for()
    yield name, page
    page.keyboard.press("Escape")
    page.locator("dialog").wait_for(state="detached")


def _home(page: Page) -> Screens:
    page.locator(MAIDEN).wait_for()
    yield "home", page
    open_keys(page)
    yield from _dialog("settings", page)
    control(page, "web.bot", DUNGEON).click()
    page.locator("dialog summary").click()
    yield from _dialog("play-a-bot", page)
    control(page, "web.solo.options").click()
    yield from _dialog("solo-options", page)
    control(page, "web.quick", DUNGEON).click()
    control(page, "web.quick.find").click()
    yield from _dialog("quick-match", page)
    control(page, "web.rules", MAIDEN).click()
    page.locator(".rules").wait_for()
    yield "rules", page
    control(page, "web.cards", role="tab").click()
    yield "icons", page
    page.locator("dialog select").select_option(index=2)
    yield from _dialog("cards", page)


def _lobby(page: Page, visit: Callable[..., Page]) -> Screens:
    control(page, "web.invite", DUNGEON).click()
    control(page, "web.lobby.listed", role="checkbox").click()
    guest = visit(page.url)
    guest.locator(".door").wait_for()
    yield "invitation", guest
    take_seat(guest, "千代").locator("[data-kind=ready]").click()
    say(guest, "よろしく！")
    page.locator(".log [data-event=chat]").wait_for()
    yield "lobby", page
    guest.close()
    control(page, "web.carry").click()
    yield from _dialog("carry-a-seat", page)


def _slow_room(page: Page, visit: Callable[..., Page], server_url: str) -> Screens:
    page.goto(server_url)
    control(page, "web.slow", MAIDEN).click()
    yield from _dialog("a-turn-a-day", page)
    page.goto(server_url + new_room(server_url, "shell-game", room={"pace": 3}))
    take_seat(page).locator("[data-kind=ready]").click()
    page.locator(".seat .badge.good").wait_for()
    yield "slow-lobby", page
    guest = take_seat(visit(page.url), "千代")
    guest.locator("[data-kind=ready]").click()
    guest.locator(".deadline").wait_for()
    yield "slow-match", guest
    guest.close()


def _pairing(page: Page, visit: Callable[..., Page]) -> Screens:
    control(page, "web.pair").click()
    other = visit(control(page, "web.pair.link", role="textbox").input_value())
    yield from _dialog("pair-a-device", page)
    other.locator(".holdings").first.wait_for()
    yield from _dialog("join-profiles", other)
    other.close()


def play_until_a_fan_offers(page: Page, offers: int) -> bool:
    """Play a quest until a fight's fan has this many things to do. False if the quest ends first."""
    at: int | None = -1
    while at is not None and (at := next_prompt(page, at)) is not None:
        if page.locator("[data-prompt-key=fan]:has(.mq-count) .mq-offer").count() >= offers:
            return True
        page.locator(".mq-offer, .mq-decisions button").first.click()
    return False


def _quest(page: Page, server_url: str) -> Screens:
    options = {"players": 2, "mode": "race", "maiden": "choose"}
    page.goto(server_url + new_room(server_url, "maidens-quest", 1, {"clock": {"bank": 3600}}, **options))
    take_seat(page).locator(".mq-gallery").wait_for()
    yield "choose-a-maiden", page
    page.locator(".mq-offer").nth(1).click()
    page.locator(".mq-scene").wait_for()
    yield "encounter", page
    assert play_until_a_fan_offers(page, 1)
    control(page, "web.hint").click()
    page.locator(".suggestion").wait_for()
    yield "fan", page
    page.locator(".mq-fan .offered .mq-card").first.press("Enter")
    yield from _dialog("card", page)
    for name, button in (("deck", 1), ("unlocks", 3)):
        page.locator("button.mq-stat").nth(button).click()
        yield from _dialog(name, page)
    control(page, "web.room").click()
    yield from _dialog("room", page)
    control(page, "web.resign").click()
    yield from _dialog("resign", page)
    resign(page)
    page.locator(".dice-check summary").click()
    yield "ending", page
    control(page, "web.replay.watch", role="link").click()
    control(page, "web.replay.last").click()
    control(page, "web.replay.back").click()
    yield "replay", page


def _example_game(page: Page, server_url: str) -> Screens:
    page.goto(server_url + new_room(server_url, "shell-game", 1))
    take_seat(page).locator(".shell-table").wait_for()
    page.get_by_role("tab", name=words(page, "web.chat")).click()
    yield "example-game", page
