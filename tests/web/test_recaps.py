"""Watching what happened since one's last move, in the page."""

import pytest
from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steps import control, new_room, next_prompt, seat_all, take_seat, words


def answer(page, times=1):
    if not page.locator(".all-choices[open]").count():
        page.locator(".all-choices summary").click()
    for _ in range(times):
        asked = next_prompt(page)
        page.locator(".all-choices [data-act]").first.dispatch_event("click")
        page.wait_for_function(
            """(asked) => {
                document.querySelector("[data-confirm=yes]")?.click();
                return document.querySelector(".room").dataset.prompt !== String(asked);
            }""",
            arg=asked,
        )


@pytest.mark.parametrize("device", [{}, {"phone": True, "locale": "ja-JP"}], ids=["desktop", "phone"])
def test_a_returning_player_watches_her_rivals_moves_and_goes_back_to_her_own(visit, site, device):
    room = new_room(site.url, "maidens-quest", room={"pace": 1}, mode="race", difficulty="easy")
    ann, ben = seat_all(visit, room, "Ann", "Ben", **device)
    control(ann, "web.recap").click()
    expect(ann.get_by_text(words(ann, "web.recap.nothing"))).to_be_visible()
    asked = next_prompt(ann)
    answer(ben, 2)
    next_prompt(ben)
    ann.reload()
    control(ann, "web.recap.watch").click()
    expect(ann.locator(".recap .count")).to_have_text("2 / 2")
    expect(ann.locator(".recap .log")).to_contain_text("Ben")
    expect(ann.locator(".board [aria-pressed=true]").first).to_contain_text("Ben")
    assert not faults_on(ann)
    assert_accessible(ann)
    control(ann, "web.replay.first").click()
    expect(ann.locator(".recap .log [data-event]")).to_have_count(0)
    control(ann, "web.recap.close").click()
    expect(ann.locator(".banner.yours")).to_be_visible()
    expect(control(ann, "web.recap.watch")).to_have_count(0)
    assert next_prompt(ann) == asked


def test_the_master_watches_the_heroes_come_in_on_a_phone(visit, site):
    room = new_room(site.url, "dungeon-desu", 1, {"pace": 1, "side": "master"}, sheets=4)
    ann = take_seat(visit(room, phone=True))
    ann.locator(".room[data-prompt-key=build]").wait_for()
    ann.locator(".all-choices summary").click()
    ann.locator(".all-choices [data-kind=ready]").click()
    ann.locator(".room[data-prompt-key]:not([data-prompt-key=build])").wait_for()
    ann.reload()
    control(ann, "web.recap.watch").wait_for()
    assert not faults_on(ann)
    control(ann, "web.recap.watch").click()
    control(ann, "web.replay.last").click()
    expect(ann.locator(".recap .log [data-event=turn_began]").first).to_be_attached()
    assert not faults_on(ann)
