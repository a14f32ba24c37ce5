"""What the page says and offers when people come and go: in the lobby, the queue, a match and a rematch."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from fusefuda_protocol.codes import new_token
from tests.rooms.test_finding_players import ask
from tests.support.player import http
from tests.support.server import Server
from tests.sweep.checks import faults_on
from tests.web.steady_server import STEADY, waits_held
from tests.web.steps import control, make_patient, new_room, resign, say, seat_all, take_seat, until, words

SHELL = "[data-game=shell-game]"
JAPANESE_PHONE = {"phone": True, "locale": "ja-JP"}


@pytest.fixture(scope="module")
def site():
    with Server("--claim-after", "1", "--away-after", "2", command=STEADY) as server:
        yield server


def held(page):
    return json.loads(page.evaluate("localStorage['fusefuda.seats'] ?? '[]'"))


def says(page, within, key, **facts):
    expect(page.locator(within)).to_contain_text(words(page, key, **facts))


def go_away(page):
    """Gives the address to come back to."""
    address = page.url
    page.goto("about:blank")
    return address


def search(page):
    """Starts a quick match, and gives its first request once that is answered."""
    control(page, "web.quick", SHELL).click()
    says(page, "dialog", "web.quick.clock")
    with page.expect_response("**/api/quick") as first:
        control(page, "web.quick.find").click()
    return first.value.request.post_data_json


def stall_a_search(page):
    """Starts a quick match, and gives its next request, which is held back."""
    stalled = []
    search(page)
    page.route("**/api/quick", lambda route: route.continue_() if stalled else stalled.append(route))
    until(page, lambda: stalled)
    return stalled[0]


def is_cancel(response):
    return response.url.endswith("/api/quick") and response.request.post_data_json.get("cancel", False)


def nobody_is_queued(site):
    """Asking would take a place that is still there. In the store it stays until it is cancelled."""
    with closing(sqlite3.connect(site.folder / "rooms.db", timeout=60)) as store:
        [[queue]] = store.execute("SELECT value FROM shelves WHERE shelf = 'quick' AND key = 'shell-game'")
    return not json.loads(queue)["waiting"]


# The lobby


def test_an_absent_host_is_replaced_and_freed_and_comes_back_under_her_name(visit, site):
    path = new_room(site.url, "shell-game")
    ann, ben = take_seat(visit(path), "Ann"), take_seat(visit(path, **JAPANESE_PHONE), "Ben")
    with waits_held(site):
        address = go_away(ann)
        expect(ben.locator(".absent")).to_contain_text("離席中：Ann。ホストが戻らないまま2")
    says(ben, ".absent", "web.lobby.away.yours", names=["Ann"])
    assert not faults_on(ben)
    control(ben, "web.seat.vacate").click()
    expect(ben.locator(".seat[data-seat]")).to_have_count(1)
    ann.goto(address)
    expect(ben.locator("[data-seat=p1] strong")).to_have_text("Ann")


def test_a_full_lobby_on_a_phone_shows_who_has_come_and_who_is_not_ready(visit, site):
    path = new_room(site.url, "shell-game")
    ann, twin = take_seat(visit(path), "Ann"), take_seat(make_patient(visit(path, **JAPANESE_PHONE)), "Ann")
    toast, bar = (twin.locator(part).first.bounding_box() for part in (".toasts p", ".lobby-bar"))
    assert toast["y"] + toast["height"] < bar["y"]
    expect(twin.locator("[data-seat=p2]")).to_be_in_viewport(ratio=1)
    control(ann, "choice.ready").click()
    says(twin, ".question", "web.lobby.unready", names=["Ann 2"])
    says(visit(f"{path}?watch"), ".question", "web.lobby.watching")


def test_the_line_about_a_new_host_keeps_her_name_when_she_has_left(visit, site):
    path = new_room(site.url, "maidens-quest", mode="race", players=3)
    ann, ben, cho = (take_seat(visit(path), name) for name in ("Ann", "Ben", "Cho"))
    go_away(ann)
    says(ben, "[data-seat=p2]", "web.seat.host")
    control(ben, "web.lobby.leave").click()
    expect(cho.locator("[data-seat=p2]")).to_have_count(0)
    expect(cho.locator(".log")).to_contain_text("so Ben is the host now")


def test_a_removed_player_stays_out_a_moved_one_does_not_notice_and_a_spectator_sits_down(visit, site):
    path = new_room(site.url, "maidens-quest", mode="race", players=3)
    ann, ben, cho = (take_seat(visit(path), name) for name in ("Ann", "Ben", "Cho"))
    ann.get_by_role("button", name="Remove Ben").click()
    says(ann, "dialog", "web.seat.remove.effect", name="Ben")
    control(ann, "web.seat.remove.yes").click()
    says(ben, "main", "error.removed.by_host")
    until(ben, lambda: not held(ben))
    ben.reload()
    ben.locator("[data-door=play]").click()
    says(ben, "main", "error.removed.by_host")
    ben.goto(f"{site.url}{path}?watch")
    says(ben, "main", "error.removed.by_host")

    make_patient(cho).evaluate(
        """() => new MutationObserver(() => { window.noticed ||= !!document.querySelector(".offline") })
            .observe(document.body, { childList: true, subtree: true })"""
    )
    ann.get_by_role("combobox", name="Players").select_option(label="2")
    cho.wait_for_function("() => JSON.parse(localStorage['fusefuda.seats'])[0].seat === 'p2'")
    says(cho, "[data-seat=p2]", "web.seat.you")
    assert cho.evaluate("window.noticed") is False

    dee = visit(f"{path}?watch")
    dee.locator(".lobby").wait_for()
    expect(control(dee, "web.door.sit")).to_have_count(0)
    control(cho, "web.lobby.leave").click()
    control(dee, "web.door.sit").click()
    says(dee, "[data-seat=p2]", "web.seat.you")


# Quick match


def test_cancel_goes_out_while_a_request_is_in_flight_and_again_after_it(visit, site):
    page = visit("/")
    stalled = stall_a_search(page)
    with page.expect_response(is_cancel):
        control(page, "web.cancel").click()
    with page.expect_response(is_cancel):
        stalled.continue_()
    assert nobody_is_queued(site)


def test_a_cancel_that_comes_too_late_gives_the_seat_up(visit, site):
    page = visit("/")
    stalled = stall_a_search(page)
    code = ask(site.url, new_token(), name="Ben")["code"]
    with waits_held(site):
        with page.expect_websocket() as socket:
            control(page, "web.cancel").click()
        until(page, socket.value.is_closed)
    stalled.continue_()
    assert http(f"{site.url}/api/rooms/{code}")[1]["names"] == ["Ben"]
    assert (page.url, held(page)) == (f"{site.url}/", [])


def test_two_tabs_are_not_paired_and_closing_them_cancels(visit, site):
    first = visit("/")
    second = first.context.new_page()
    second.goto(site.url)
    assert search(first)["profile"] == search(second)["profile"]
    assert not nobody_is_queued(site)
    for page in (first, second):
        # Just after an answer, no request is on its way that the cancel could overtake.
        with page.expect_response("**/api/quick") as answer:
            pass
        assert answer.value.json()["state"] == "waiting"
        go_away(page)
    until(first, lambda: nobody_is_queued(site))


def test_a_seat_that_another_tab_writes_over_is_stored_again(visit, site):
    first, stalled = visit("/"), []
    second = first.context.new_page()
    second.goto(site.url)
    # As a tab does that stores its own seat before it has heard of the first one's.
    second.evaluate(
        """() => addEventListener("storage", function overwrite({ key }) {
            if (key !== "fusefuda.seats") return;
            removeEventListener("storage", overwrite);
            localStorage[key] = JSON.stringify([{ code: "000000", token: "theirs", gone: true }]);
        })"""
    )
    # The room's page stores the seat again once it has loaded, which would hide a loss.
    first.route("**/api/rooms/*", lambda route: stalled.append(route))
    control(first, "web.invite", SHELL).click()
    second.wait_for_function("() => JSON.parse(localStorage['fusefuda.seats']).length === 2")
    assert {seat["code"] for seat in held(second)} == {"000000", first.url[-6:]}
    first.unroute_all(behavior="ignoreErrors")


def test_after_a_no_show_the_page_says_so_and_searches_again(visit, site):
    ann, ben = visit("/"), visit("/")
    token = search(ann)["token"]
    with waits_held(site):
        code = ask(site.url, new_token(), name="Ghost")["code"]
        says(ann, ".absent", "web.lobby.away.stranger", names=["Ghost"], wait="2 seconds")
    says(ann, "dialog", "web.quick.again")
    with ann.expect_request("**/api/quick") as request:
        pass
    assert request.value.post_data_json.items() >= {"token": token, "again": code}.items()
    with waits_held(site):
        search(ben)
        ann.locator("[data-phase=playing]").wait_for()
    assert [seat["code"] for seat in held(ann)] == [ben.url[-6:]]


# Claims and rematches


def test_a_claim_in_a_race_only_drops_a_racer_who_then_blocks_no_rematch_but_can_follow(visit, site):
    path = new_room(site.url, "maidens-quest", mode="race", players=3)
    ann, ben, cho = seat_all(visit, path, "Ann", "Ben", "Cho", phone=True)
    with waits_held(site):
        address = go_away(cho)
        says(ann, ".absentee", "web.claim.soon", name="Cho", wait="1 second")
    control(ann, "web.claim.drop").wait_for()
    assert not faults_on(ann)
    control(ann, "web.claim.drop").click()
    says(ann, "dialog", "web.claim.drop.effect", name="Cho")
    control(ann, "web.claim.no").click()
    expect(ben.locator("[data-seat=p3]")).not_to_contain_text(words(ben, "web.seat.resigned"))
    control(ann, "web.claim.drop").click()
    control(ann, "web.claim.yes").click()
    says(ben, "[data-seat=p3]", "web.seat.resigned")

    for page in (ann, ben):
        control(page, "web.resign").click()
        control(page, "web.resign.yes").click()
    control(ann, "web.rematch").click()
    says(ann, ".rematch-news", "web.rematch.waiting", names=["Ben"])
    control(ben, "web.rematch").click()
    ann.locator(".lobby").wait_for()
    cho.goto(address)
    control(cho, "web.rematch.go").click()
    expect(ann.locator(".table [data-seat=p3] strong")).to_have_text("Cho")


def test_an_offer_tells_the_sides_and_what_each_answer_does_and_can_be_withdrawn(visit, site):
    path = new_room(site.url, "dungeon-desu", master="p1", sheets=4)
    mio, ann = seat_all(visit, path, "Mio", "Ann")
    resign(mio)
    says(ann, ".rematch-news", "web.rematch.answers")
    control(mio, "web.rematch.swap").click()
    says(mio, ".rematch-news", "web.rematch.waiting", names=["Ann"])
    says(mio, ".rematch-news", "web.rematch.asked.swap")
    says(ann, ".rematch-news", "web.rematch.yours")
    expect(ann.locator(".rematch-news")).not_to_contain_text("answer from")
    says(ann, ".rematch-news", "web.rematch.sides", parts=["Mio (Heroes)", "Ann (Master)"])
    says(ann, ".rematch-news", "web.rematch.answers.swapped")
    control(mio, "web.rematch.withdraw").click()
    expect(ann.locator(".rematch-news")).to_have_text(words(ann, "web.rematch.answers"))
    control(mio, "web.rematch").click()
    control(mio, "web.rematch.withdraw").hover()
    mio.mouse.down(click_count=2)
    mio.mouse.up(click_count=2)
    say(mio, "That was the second half of a double click.")
    ann.get_by_role("tab", name="Chat 1").wait_for()
    says(ann, ".rematch-news", "web.rematch.answers.kept", names=["Mio"])
    assert not faults_on(ann)


def test_a_player_for_whom_a_bot_stood_in_follows_the_rematch_into_her_seat(visit, site):
    ann, ben = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    address = go_away(ann)
    control(ben, "web.claim.bot").click()
    resign(ben)
    control(ben, "web.rematch").click()
    ben.locator("[data-phase=playing]").wait_for()
    ann.goto(address)
    control(ann, "web.rematch.go").click()
    ann.locator("[data-phase=playing]").wait_for()
    says(ann, "[data-seat=p1]", "web.seat.you")
    resign(ann)
    # Her browser came too late to add to the dice, which is no sign of cheating.
    expect(ann.locator("details.dice-check")).to_have_class("dice-check partly")
