"""Maiden's Quest, played on its own board."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.web.steps import new_room, next_prompt, seat_all, take_seat, tap_afresh
from tests.web.tour import play_until_a_fan_offers

CHOICES = ".board .mq-offer, .board .mq-decisions button"
SHORT = {"difficulty": "extreme"}


def assert_it_says_why_it_ended(page):
    expect(page.locator(".ending .verdict p")).to_contain_text(".")
    expect(page.locator(".mq-challenge")).to_contain_text("Obstacles overcome")
    expect(page.locator(".dice-check.holds")).to_be_visible()


def test_a_quest_is_played_to_its_end_by_touch_on_a_phone(visit, site):
    path = new_room(site.url, "maidens-quest", maiden="choose", captor="choose", **SHORT)
    page, dice, at = take_seat(visit(path, phone=True)), random.Random(1), -1
    while (at := next_prompt(page, at)) is not None:
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        tap_afresh(dice.choice(page.locator(CHOICES).all()))
    assert_it_says_why_it_ended(page)


def test_a_quest_is_played_from_the_home_page_to_its_end_by_keyboard_alone(visit):
    page = visit("/")

    def tab_to(selector):
        page.locator(selector).first.wait_for()
        for _ in range(60):
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("[aria-label='Set up a solo game']")
    page.keyboard.press("Enter")
    tab_to("dialog select")
    page.keyboard.press("Tab")  # past the card pack, to the difficulty
    page.keyboard.press("End")
    tab_to("dialog [type=submit]")
    page.keyboard.press("Enter")
    at = -1
    while (at := next_prompt(page, at)) is not None:
        # After each answer the focus must come to rest on a choice by itself.
        page.wait_for_function("(choices) => document.activeElement.matches(choices)", arg=CHOICES)
        if at % 3 == 0 and page.locator(".mq-decisions button").count():
            tab_to(".mq-decisions button:last-child")
        page.keyboard.press("Enter")
    assert_it_says_why_it_ended(page)
    expect(page.locator(".mq-standing")).to_contain_text("Extreme")
    expect(page.locator(".ending h2")).to_be_focused()


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_a_quest_in_company_is_played_to_its_end(visit, site, mode):
    page = take_seat(visit(new_room(site.url, "maidens-quest", 1, {"bot_level": "easy"}, mode=mode, **SHORT)))
    expect(page.locator(".mq-rival")).to_have_count(2)
    while next_prompt(page) is not None:
        # The last choice gives way, which ends a quest soonest. The bot may end the match at any moment.
        page.evaluate("(choices) => [...document.querySelectorAll(choices)].at(-1)?.click()", CHOICES)
    expect(page.locator(".dice-check.holds")).to_be_visible()
    page.locator(".mq-rival").last.click()
    expect(page.locator(".mq-rival").last).to_have_attribute("aria-pressed", "true")


def test_a_fan_is_tallied_and_its_cards_open_to_show_their_choices(visit, site):
    page = take_seat(visit(new_room(site.url, "maidens-quest")))
    assert play_until_a_fan_offers(page, 1)
    expect(page.locator(".mq-count")).to_contain_text("/")
    expect(page.locator(".mq-stakes")).to_contain_text(re.compile("If you (fail|give up)"))
    page.get_by_role("button", name="See the deck").click()
    size = int(page.locator("dialog h2").inner_text().split()[2])
    expect(page.locator("dialog .mq-slip")).to_have_count(size)
    page.keyboard.press("Escape")
    at = next_prompt(page)
    card = page.locator(".offered .mq-card").first
    card.click()
    expect(page.locator("dialog h2")).to_have_text(card.locator(".mq-name").inner_text())
    page.locator("dialog .mq-offer").first.click()
    assert next_prompt(page, at) != at


def test_a_partner_sees_the_card_that_is_pointed_out(visit, site):
    ann, ben = seat_all(visit, new_room(site.url, "maidens-quest", mode="coop"), "Ann", "Ben")
    ann.locator(".mq-encounter > .mq-card").click()
    name = ann.locator("dialog h2").inner_text()
    ann.get_by_role("button", name="Point it out").click()
    expect(ben.locator(".toasts")).to_have_text(f"Ann points at {name}.")
    ben.locator(".mq-rival").first.click()
    expect(ben.locator(".mq-challenge h2")).to_have_text(name)
    expect(ben.locator(CHOICES)).to_have_count(0)
