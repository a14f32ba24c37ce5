"""A connection may break at any moment, and a move still counts exactly once."""

import msgpack
import pytest
from playwright.sync_api import expect

from tests.web.browser import assert_accessible
from tests.web.steps import new_room, next_prompt, say, seat_all, take_seat, until


class Wire:
    """Stands between a page and the real server, and can swallow frames by their direction or their type."""

    def __init__(self, page):
        self.swallowing = set()
        self.swallowed = []
        self.sent = []
        self.sockets = []
        page.route_web_socket("**/ws/*", self._join)
        page.reload()

    def _join(self, near):
        far = near.connect_to_server()
        self.sockets.append(near)
        self.swallowing = set()
        near.on_message(lambda frame: self._pass("up", frame, far))
        far.on_message(lambda frame: self._pass("down", frame, near))

    def _pass(self, direction, frame, onward):
        message = msgpack.unpackb(frame)
        if {direction, message["t"]} & self.swallowing:
            self.swallowed.append(message)
            return
        if direction == "up":
            self.sent.append(message)
        onward.send(frame)


def hiding_against_a_bot(visit, site):
    page = visit(new_room(site.url, "shell-game", 1))
    wire = Wire(page)
    take_seat(page).locator("[data-prompt-key=hide]").wait_for()
    return page, wire


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the-move-is-lost", "its-ack-is-lost"])
def test_a_move_made_as_the_connection_is_cut_counts_once(visit, site, lost):
    page, wire = hiding_against_a_bot(visit, site)
    at = next_prompt(page)
    wire.swallowing = {lost}
    page.locator("[data-kind=ready]").click()
    until(page, lambda: wire.swallowed)
    wire.sockets[-1].close()
    assert next_prompt(page, at) == at + 1
    expect(page.locator("[data-event=hidden]")).to_have_count(1)
    expect(page.locator(".toasts p")).to_have_count(0)


def test_a_socket_that_died_in_silence_is_replaced_when_the_device_wakes(visit, site):
    page, wire = hiding_against_a_bot(visit, site)
    wire.swallowing = {"up", "down"}
    say(page, "anyone there?")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("[data-event=chat]")).to_have_text("Ann: anyone there?")
    assert len(wire.sockets) == 2


def test_a_slow_double_click_or_a_held_key_does_not_answer_the_next_question(visit, site):
    page, wire = hiding_against_a_bot(visit, site)
    # Both halves are stamped alike, so the test does not depend on how fast this machine is.
    page.evaluate("() => { window.secondClick = new MouseEvent('click', {bubbles: true, detail: 2}) }")
    at = next_prompt(page)
    page.locator("[data-kind=ready]").focus()
    page.keyboard.down("Enter")
    next_prompt(page, at)
    page.locator("[data-kind=ready]").focus()
    page.keyboard.down("Enter")
    page.locator("[data-kind=ready]").evaluate("(button) => button.dispatchEvent(window.secondClick)")
    say(page, "done")
    page.locator("[data-event=chat]").wait_for()
    assert [message["prompt"] for message in wire.sent if message["t"] == "act"][1:] == [at]


def test_a_move_made_while_the_server_is_down_lands_after_its_restart(visit, site):
    path = new_room(site.url, "maidens-quest", players=2)
    ann, ben = seat_all(visit, path, "Ann", "Ben", failing_requests=True)
    at, bens = next_prompt(ann), next_prompt(ben)
    ann.locator(".mq-offer, .mq-decisions button").last.click()
    at = next_prompt(ann, at)
    site.kill()
    try:
        expect(ann.locator(".offline")).to_contain_text("Reconnecting")
        ann.locator(".mq-offer, .mq-decisions button").last.click()
        expect(ann.locator(".offline")).to_contain_text("Your move is kept")
        assert_accessible(ann)
    finally:
        site.start()
    assert next_prompt(ann, at) == at + 1
    for page in (ann, ben):
        page.locator(".room[data-online=true]").wait_for()
        expect(page.locator("[data-event=began]")).to_have_count(2)
    ben.locator(".mq-offer, .mq-decisions button").last.click()
    assert next_prompt(ben, bens) == bens + 1
