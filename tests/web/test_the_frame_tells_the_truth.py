"""What the page says around a board comes true: endings, resigning, clocks, the dice check and copying."""

import asyncio
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import player
from tests.support.server import Server
from tests.web.browser import LAN_HOST
from tests.web.steps import (
    control,
    new_room,
    open_replay_file,
    resign,
    say,
    seat_all,
    take_seat,
    watch_for,
    words,
)
from tests.web.test_boards import with_script

NEXT_OR_FINISHED = """(after) => {
    document.querySelector("[data-confirm=yes]")?.click();
    const { prompt } = document.querySelector(".room").dataset;
    return document.querySelector(".banner a") ? "finished" : Number(prompt) > after && prompt;
}"""


def resign_as_promised(page, promise):
    control(page, "web.resign").click()
    expect(page.locator(".resign-effect")).to_contain_text(promise)
    expect(control(page, "web.resign.no")).to_be_focused()
    control(page, "web.resign.yes").click()


def test_resigning_hands_the_heroes_over_and_the_last_of_a_side_ends_the_match(visit, site):
    path = new_room(site.url, "dungeon-desu", players=3, master="p1", sheets=4)
    master, ann, ben = seat_all(visit, path, "Mio", "Ann", "Ben")
    resign_as_promised(ann, "Your side plays on without you")
    expect(ann.locator(".question")).to_contain_text(words(ann, "web.turn.resigned"))
    expect(ben.locator("[data-seat=p2]")).to_contain_text("Out of the match")
    resign_as_promised(ben, "the other side wins")
    expect(ben.locator(".reasons p")).to_contain_text(["Ann resigned.", "You resigned.", "Won by Mio."])
    expect(master.locator(".reasons p")).to_contain_text(["Ann resigned.", "Ben resigned.", "Won by Mio."])

    control(master, "web.replay.watch", role="link").click()
    control(master, "web.replay.as", role="combobox").select_option(index=1)
    expect(master.locator(".reasons p")).to_contain_text(["You resigned.", "Ben resigned.", "Won by Mio."])


@pytest.mark.parametrize(
    ("mode", "promise", "then"),
    [("coop", "you all lose", ".ending.lost"), ("race", "plays on", ".room[data-prompt]")],
)
def test_resigning_a_quest_does_what_its_dialog_says(visit, site, mode, promise, then):
    ann, ben = seat_all(visit, new_room(site.url, "maidens-quest", players=2, mode=mode), "Ann", "Ben")
    resign_as_promised(ann, promise)
    expect(ben.locator("[data-seat=p1]")).to_contain_text("Out of the match")
    expect(ben.locator(then)).to_be_visible()


async def race_until_a_loss_can_be_avoided(url):
    """The link of a racer's seat, at a question where one choice is fatal and another is not."""
    token = "t" * 22
    for seed in range(100):
        code = player.new_room(url, "maidens-quest", {"players": 2, "mode": "race"})
        ann = await player.Player("Ann", token=token).join(url, code)
        ben = await player.Player("Ben").join(url, code)
        for each in (ann, ben):
            await each.act(kind="ready")

        def at_risk(ann=ann):
            choices = ann.view.get("prompt", {}).get("choices", {}).values()
            return {choice.get("ends") == "loss" for choice in choices} == {True, False}

        await ann.play(seed, stop=lambda ann=ann: at_risk() or "finished" in ann.view)
        for each in (ann, ben):
            await each.leave()
        if at_risk():
            return f"/r/{code}#seat={token}"
    raise AssertionError("Random play never came to such a question.")


def test_a_fatal_choice_is_asked_about_and_a_racer_who_has_finished_may_leave(visit, site):
    with ThreadPoolExecutor(1) as thread:
        page = visit(thread.submit(asyncio.run, race_until_a_loss_can_be_avoided(site.url)).result())
    page.locator(".all-choices summary").click()
    fatal = page.locator(".all-choices [data-ends=loss]").first
    fatal.click()
    expect(page.locator("dialog")).to_contain_text(words(page, "ends.loss"))
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    fatal.click()
    control(page, "web.sure.yes").click()
    at = -1
    question = page.locator(".question")
    # The loss is sure, though a last question or two may come first.
    while (at := page.wait_for_function(NEXT_OR_FINISHED, arg=at).json_value()) != "finished":
        page.locator(".all-choices [data-act]").first.click()
    expect(question).to_contain_text(words(page, "web.turn.finished"))
    expect(question).to_contain_text("Your quest is over")
    assert question.inner_text().count("Ben") == 1
    expect(control(page, "web.resign")).to_have_count(0)
    control(page, "web.lobby.leave", role="link").click()
    page.locator(".hero").wait_for()


def test_the_ending_waits_until_the_board_has_shown_the_last_move(visit, site):
    script = """export default ({ h, useHappenings }) => ({ Board({ feed, animating }) {
        useHappenings(feed, ({ events }) => animating(events.some(({ kind }) => kind === "seat_resigned")));
        return h("button", { onClick: () => animating(false) }, "Shown");
    } })"""
    page = with_script(visit, site, script)
    page.locator(".board").wait_for()
    resign_as_promised(page, "the other player wins")
    page.locator("[data-phase=over] .board[aria-busy=true]").wait_for()
    assert page.locator(".ending, .seat .gold").count() == 0
    page.get_by_role("button", name="Shown").click()
    expect(page.locator(".reasons p")).to_have_text(["You resigned.", "Won by Bot 2."])


def test_the_clock_counts_down_again_after_a_second_timeout(visit, site):
    page = visit(new_room(site.url, "maidens-quest", room={"clock": {"bank": 2}}))
    shown = watch_for(
        page,
        """() => document.querySelectorAll("[data-event=timeout]").length === 2
            && document.querySelector(".banner .clock")?.textContent""",
    )
    take_seat(page)
    assert shown() in ("0:02", "0:01")


def test_a_seat_on_two_devices_raises_no_alarm_in_a_rematch_and_a_late_link_claims_nothing(visit, site):
    first = take_seat(visit(new_room(site.url, "shell-game", 1)))
    first.locator(".table").wait_for()
    control(first, "web.carry").click()
    link = control(first, "web.carry.link", role="textbox").input_value()
    first.keyboard.press("Escape")
    resign(first)
    second = visit(link)
    row = second.locator(".dice-check p").filter(has_text=words(second, "web.check.about_commitment"))
    expect(row).to_contain_text(words(second, "web.check.unknown"))

    control(first, "web.rematch").click()
    for page in (first, second):
        page.locator("[data-phase=playing]").wait_for()
    resign(first)
    verdicts = {page.locator("details.dice-check").get_attribute("class") for page in (first, second)}
    assert verdicts == {"dice-check holds", "dice-check partly"}


def test_a_replay_with_edited_winners_is_not_called_checked(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game", 1)))
    page.locator(".table").wait_for()
    resign(page)
    expect(page.locator(".dice-check summary")).to_contain_text(words(page, "web.check.limit"))
    replay = httpx.get(f"{site.url}/api/rooms/{page.url[-6:]}/replay", trust_env=False).json()
    replay["outcome"]["winners"] = ["p1"]
    page.goto(site.url)
    open_replay_file(page, json.dumps(replay).encode())
    expect(page.locator(".dice-check summary")).to_have_text(words(page, "web.check.altered"))


def test_a_hebrew_name_stands_before_its_line(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game")), "דנה")
    say(page, "10 minutes please")
    name, colon, number = page.locator("[data-event=chat]").evaluate(
        """({ firstChild: text }) => ["ד", ":", "1"].map((letter) => {
            const range = new Range();
            range.setStart(text, text.data.indexOf(letter));
            range.setEnd(text, text.data.indexOf(letter) + 1);
            return range.getBoundingClientRect().x;
        })"""
    )
    assert name < colon < number


def test_on_plain_http_the_link_is_copied_from_a_selection_or_the_page_says_that_it_was_not(visit, site):
    page = take_seat(visit(f"http://{LAN_HOST}:{site.port}" + new_room(site.url, "shell-game")))
    page.evaluate("() => { document.execCommand = () => false }")
    control(page, "web.copy").click()
    expect(page.locator(".toasts")).to_have_text(words(page, "web.copy.by_hand"))
    assert page.evaluate("String(getSelection())") == page.url
    page.evaluate("delete document.execCommand")
    control(page, "web.copy").click()
    control(page, "web.copied").wait_for()
    page.locator("input[name=chat]").press("Control+v")
    expect(page.locator("input[name=chat]")).to_have_value(page.url)


def test_your_games_says_why_a_room_will_not_open_and_lets_it_go(visit):
    with Server() as server:
        page = take_seat(visit(server.url + new_room(server.url, "shell-game"), failing_requests=True))
        server.kill()
        shutil.move(server.folder / "plug-ins", server.folder / "removed")
        server.start()
        page.goto(server.url)
        expect(page.locator(".your-games")).to_contain_text(words(page, "error.game_missing"))
        control(page, "web.yours.remove").click()
        expect(page.locator(".your-games")).to_have_count(0)
        visit.close()


def test_a_control_that_is_off_says_why_when_it_is_tapped(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game"), phone=True))
    page.locator("[data-kind=ready]").tap()
    page.locator("[data-kind=ready][aria-disabled=true]").tap(force=True)
    expect(page.locator(".toasts")).to_have_text(words(page, "web.lobby.you_are_ready"))
