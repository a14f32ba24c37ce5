"""One profile on several devices: pairing, resuming, and saving and replacing the key."""

import json
import re

from playwright.sync_api import expect

from tests.web.steps import control, new_room, next_prompt, open_keys, seat_all, take_seat, words


def stored_key(page):
    return json.loads(page.evaluate("localStorage.getItem('fusefuda.profile')"))


def enter(page, typed):
    control(page, "web.profile.other", role="textbox").fill(typed)
    control(page, "web.profile.use", "dialog form").click()


def pairing_link(page):
    open_keys(page)
    control(page, "web.pair", "dialog").click()
    return control(page, "web.pair.link", role="textbox").input_value()


def agree_to_join(page):
    control(page, "web.profile.join.yes").click()
    expect(page.locator("[data-confirm]")).to_have_count(0)


def test_a_pairing_link_warns_joins_both_profiles_works_once_and_opens_the_seat(visit, site):
    path = new_room(site.url, "shell-game", room={"pace": 1})
    laptop, ben = seat_all(visit, path, "Ann", "Ben")
    phone = take_seat(visit(new_room(site.url, "shell-game"), phone=True), "Annie")
    link, asked = pairing_link(laptop), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(link)
    expect(phone.locator(".holdings")).to_have_text(
        ["Games: 1 · Unlocks: 0 · Annie", "Games: 1 · Unlocks: 0 · Ann"]
    )
    assert not [url for url in (phone.url, *asked[1:]) if link[-10:] in url]
    phone.keyboard.press("Enter")
    expect(phone.locator("dialog")).to_have_count(0)
    expect(phone.locator(".your-games li")).to_have_count(1)

    phone.goto(link)
    agree_to_join(phone)
    expect(phone.locator(".your-games li")).to_have_count(2)
    phone.goto(site.url + path)
    next_prompt(phone)
    phone.locator("[data-kind=ready]").tap()
    next_prompt(ben)
    expect(ben.locator("[data-seat=p1] strong")).to_have_text("Ann")
    laptop.goto(site.url)
    expect(laptop.locator(".your-games li")).to_have_count(2)

    late = visit(link, failing_requests=True)
    expect(late.locator("dialog")).to_contain_text(words(late, "error.bad_pairing_code"))


def test_a_typed_code_pairs_and_joining_ones_own_lobby_takes_no_second_seat(visit, site):
    path = new_room(site.url, "shell-game")
    laptop, phone = take_seat(visit(path)), visit("/", phone=True)
    pairing_link(laptop)
    code = laptop.locator(".pairing-code").inner_text()
    phone.locator("input[name=code]").fill("".join(chr(ord(each) + 0xFEE0) for each in code.lower()))
    phone.keyboard.press("Enter")
    agree_to_join(phone)
    phone.locator("input[name=code]").fill(path[-6:])
    phone.keyboard.press("Enter")
    expect(phone.locator(".seat[data-seat]")).to_have_text([re.compile("Ann.*You")])


def test_a_saved_key_brings_the_games_back_and_a_mistyped_one_is_refused(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game", room={"pace": 1})))
    with page.expect_download() as download:
        control(page, "web.profile.save", ".key-notice").click()
    saved = download.value.path().read_text()
    expect(page.locator(".key-notice")).to_have_count(0)

    cleared = visit("/", failing_requests=True)
    open_keys(cleared)
    enter(cleared, "too short")
    expect(cleared.get_by_role("alert")).to_have_text(words(cleared, "web.profile.wrong"))
    for typed, text in ((saved[1:], "error.unknown_key"), (stored_key(cleared), "web.profile.same")):
        enter(cleared, typed)
        expect(cleared.locator("dialog dialog")).to_contain_text(words(cleared, text))
        control(cleared, "web.sure.no").click()
    enter(cleared, f"\ufeff {saved}\u200b")
    agree_to_join(cleared)
    expect(cleared.locator(".your-games li")).to_have_count(1)


def test_a_key_that_an_earlier_version_put_aside_can_be_joined(visit, site):
    earlier = stored_key(take_seat(visit(new_room(site.url, "shell-game"))))
    page = visit("/")
    page.evaluate("(key) => localStorage.setItem('fusefuda.former-profile', key)", json.dumps(earlier))
    page.reload()
    open_keys(page)
    page.locator(".former-key").filter(has_text=earlier[-6:]).get_by_role("button").click()
    agree_to_join(page)
    expect(page.locator(".former-key")).to_have_count(0)
    expect(page.locator(".your-games li")).to_have_count(1)


def test_replacing_the_key_keeps_the_seat_here_and_shuts_out_other_devices_and_links(visit, site):
    path = new_room(site.url, "shell-game", 1)
    laptop = take_seat(visit(path))
    control(laptop, "web.carry").click()
    seat_link = control(laptop, "web.carry.link", role="textbox").input_value()
    laptop.keyboard.press("Escape")
    phone = visit(pairing_link(laptop), phone=True)
    agree_to_join(phone)
    control(phone, "web.yours.resume", role="link").tap()
    at = next_prompt(phone)

    laptop.keyboard.press("Escape")
    old = stored_key(laptop)
    control(laptop, "web.profile.replace").click()
    control(laptop, "web.profile.replace.yes").click()
    expect(control(laptop, "web.profile.key", role="textbox")).not_to_have_value(old)
    shut_out = words(phone, "error.removed.key_replaced")
    expect(phone.locator("h1")).to_have_text(shut_out)
    laptop.keyboard.press("Escape")
    laptop.locator("[data-kind=ready]").click()
    next_prompt(laptop, at)
    expect(visit(seat_link).locator("h1")).to_have_text(shut_out)

    control(phone, "web.home", role="link").tap()
    expect(phone.locator(".shut-out")).to_be_visible()
    phone.goto(pairing_link(laptop))
    agree_to_join(phone)
    control(phone, "web.yours.resume", role="link").tap()
    phone.locator(".table").wait_for()


def test_a_new_key_is_not_lost_with_the_servers_answer(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game"), failing_requests=True))
    page.goto(site.url)
    old = stored_key(page)
    page.route("**/api/profile/replace", lambda route: (route.fetch(), route.abort()))
    open_keys(page)
    control(page, "web.profile.replace").click()
    control(page, "web.profile.replace.yes").click()
    expect(page.locator("dialog .toasts")).to_be_visible()
    page.reload()
    control(page, "web.yours.resume", role="link").click()
    expect(page.locator("[data-seat=p1]")).to_contain_text("You")
    assert stored_key(page) != old
