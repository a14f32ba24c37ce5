"""From the home page into a match."""

import re

from playwright.sync_api import expect

from tests.web.browser import LAN_HOST
from tests.web.steps import control, new_room, next_prompt, seat_all, take_seat, words
from tests.web.tour import DUNGEON, MAIDEN

SHELL = "[data-game=shell-game]"


def test_the_third_click_is_a_first_move_against_a_bot(visit):
    page = visit("/")
    control(page, "web.bot", DUNGEON).click()
    control(page, "web.start").click()
    page.locator(".table").wait_for()
    first = next_prompt(page)
    page.locator(".board").get_by_role("button", name="Rock").click()
    assert next_prompt(page, first) > first


def test_a_bot_has_the_strength_and_the_side_asked_for(visit):
    page = visit("/")
    control(page, "web.bot", DUNGEON).click()
    control(page, "level.easy", role="radio").check()
    page.get_by_role("radio").nth(4).check()
    control(page, "web.start").click()
    expect(page.locator(".table .seat[data-seat=p1]")).to_contain_text("Master", ignore_case=True)
    expect(page.locator(".table .seat[data-seat=p2]")).to_contain_text("Easy bot")


def test_a_solo_game_is_one_click_and_is_resumed_from_your_games(visit, site):
    page = visit("/")
    control(page, "web.solo", MAIDEN).click()
    first = next_prompt(page)
    page.locator(".mq-offer, .mq-decisions button").last.click()
    asked = next_prompt(page, first)
    table = page.locator(".mq-encounter").inner_text()
    tomorrow = visit("/", storage_state=page.context.storage_state())
    page.close()
    control(tomorrow, "web.yours.resume", role="link").click()
    assert next_prompt(tomorrow) == asked
    tomorrow.reload()
    assert next_prompt(tomorrow) == asked
    assert tomorrow.locator(".mq-encounter").inner_text() == table


def test_a_friend_joins_by_a_code_typed_in_full_width_letters(visit):
    host, friend = visit("/"), visit("/")
    control(host, "web.invite", SHELL).click()
    code = host.locator(".room-code span").text_content()
    typed = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    friend.locator("input[name=nickname]").fill("千代")
    friend.locator("input[name=code]").fill(f"{typed[:3]}ー{typed[3:]}")
    friend.keyboard.press("Enter")
    expect(host.locator(".seats")).to_contain_text("千代")


def test_a_wrong_code_says_what_is_wrong(visit):
    page = visit("/", failing_requests=True)
    for typed, cause in (
        ("hello", words(page, "error.bad_code")),
        ("000000", words(page, "error.no_such_room")),
        ("https://example.org/r/000000", words(page, "error.other_server", message="https://example.org")),
    ):
        page.locator("input[name=code]").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text(cause)


def test_the_link_is_copied_on_a_lan_where_there_is_no_clipboard_api(visit, site):
    page = take_seat(visit(f"http://{LAN_HOST}:{site.port}{new_room(site.url, 'shell-game')}"))
    assert page.evaluate("navigator.clipboard") is None
    control(page, "web.copy").click()
    control(page, "web.copied").wait_for()
    page.locator("input[name=chat]").press("ControlOrMeta+v")
    expect(page.locator("input[name=chat]")).to_have_value(page.url)


def test_a_listed_room_is_joined_and_watched_from_the_home_page(visit, site):
    path = new_room(site.url, "shell-game", room={"listed": True})
    host = take_seat(visit(path))
    row = f".listed-rooms [data-code='{path[3:]}']"
    control(visit("/"), "web.join.go", row).click()
    expect(host.locator(".seat[data-seat]")).to_have_count(2)
    watcher = visit("/")
    control(watcher, "web.watch", row, role="link").click()
    expect(watcher.locator(".seat[data-seat]")).to_have_count(2)
    expect(watcher.locator("[data-kind=ready]")).to_have_count(0)


def test_quick_match_starts_a_match_between_two_strangers(visit):
    pages = visit("/"), visit("/")
    for page in pages:
        control(page, "web.quick", SHELL).click()
        control(page, "web.quick.find").click()
    for page in pages:
        page.locator("[data-phase=playing]").wait_for()
    assert pages[0].url == pages[1].url


def test_a_bot_offered_by_quick_match_can_be_taken(visit):
    page = visit("/")

    def as_after_a_long_wait(route):
        route.fulfill(json=route.fetch().json() | {"offer_bot": True})

    page.route("**/api/quick", as_after_a_long_wait)
    control(page, "web.quick", SHELL).click()
    control(page, "web.quick.find").click()
    control(page, "web.quick.bot").click()
    expect(page.locator(".table .seats")).to_contain_text("Random bot")


def test_a_game_with_random_bots_offers_no_level_and_no_hint(visit):
    page = visit("/")
    control(page, "web.bot", SHELL).click()
    expect(page.get_by_role("dialog")).to_contain_text("This game's bots play at random.")
    expect(control(page, "level.hard", role="radio")).to_have_count(0)
    control(page, "web.start").click()
    next_prompt(page)
    expect(page.locator(".table .seats")).to_contain_text("Random bot")
    expect(control(page, "web.hint")).to_have_count(0)


def test_a_seat_is_carried_to_another_device_and_its_secret_leaves_the_address_bar(visit, site):
    hider, _ = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    control(hider, "web.carry").click()
    phone = visit(control(hider, "web.carry.link", role="textbox").input_value(), phone=True)
    expect(phone.locator(".question")).to_have_text(re.compile("The pea is under cup"))
    assert "#" not in phone.url
    expect(phone.locator("[data-seat=p1]")).to_contain_text("Ann")
    phone.locator("[data-kind=ready]").tap()
    expect(hider.locator(".question")).to_contain_text("Ben")


def test_a_profile_key_is_given_when_sitting_down(visit):
    first = visit("/")
    control(first, "web.settings").click()
    first.locator("dialog summary").click()
    key = control(first, "web.profile.key", role="textbox").input_value()
    sent = []
    first.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    first.keyboard.press("Escape")
    control(first, "web.solo", MAIDEN).click()
    next_prompt(first)
    assert key.encode() in sent[0]
