"""Reviewing a finished match, and playing on from it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.reviewed import blundered
from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steps import control, new_room, next_prompt, resign, take_seat, until, words


@pytest.fixture
def site(server):
    """A review rolls the dice again from the room's seed."""
    return server


def test_a_player_on_a_phone_sees_her_blunder_and_plays_on_from_it(visit, site):
    with ThreadPoolExecutor() as thread:
        code, review = thread.submit(asyncio.run, blundered(site.url)).result()
    mistakes, last = review["mistakes"]["p1"], len(review["chances"]["p1"]) - 1
    page = visit(f"/?review={code}", phone=True, locale="ja-JP")
    expect(page.locator(".review-decisions li")).to_have_count(len(mistakes))
    expect(page.locator(".count")).to_have_text(f"{last} / {last}")
    expect(page.locator(".review-plot .review-mark")).to_have_count(len(mistakes) + len(review["swings"]))
    assert_accessible(page)
    assert not faults_on(page)
    page.locator(".review-plot").tap(position={"x": 1, "y": 20})
    expect(page.locator(".count")).not_to_have_text(f"{last} / {last}")
    control(page, "web.review.show").first.click()
    expect(page.locator(".count")).to_have_text(f"{mistakes[0]['step'] - 1} / {last}")
    expect(page.locator(".review-here .review-better")).to_be_in_viewport()
    expect(page.locator(".board")).to_be_in_viewport()
    control(page, "web.review.play_on").click()
    assert next_prompt(page) is not None
    assert code not in page.url
    expect(page.locator(".practice")).to_have_text(words(page, "web.review.practising"))
    control(page, "web.resign").click()
    control(page, "web.resign.yes").click()
    expect(page.locator(".ending")).to_contain_text(words(page, "web.review.practice"))
    expect(page.locator(".ending")).not_to_contain_text(words(page, "web.rematch"))
    page.go_back()
    expect(page.locator(".count")).to_have_text(f"{mistakes[0]['step'] - 1} / {last}")

    # Decisions that follow each other closely are all told apart, in the list and on the graph.
    review["mistakes"]["p1"] = [mistakes[0] | {"step": step} for step in (2, 3, 4)]
    review["chances"]["p1"] = [0.5] * (last + 1)
    page.route(
        "**/review", lambda route: route.fulfill(json={"state": "done", "progress": 1, "review": review})
    )
    page.reload()
    expect(page.locator(".review-decisions b")).to_contain_text(["1手目", "2手目", "3手目"])
    boxes = [mark.bounding_box() for mark in page.locator(".review-plot .mistake").all()]
    assert len(boxes) == 3
    for one, other in combinations(boxes, 2):
        assert max(abs(one[axis] - other[axis]) for axis in "xy") >= one["width"]


def test_the_result_leads_to_a_review_with_a_progress_bar(visit, site):
    page = take_seat(visit(new_room(site.url, "dungeon-desu", 1, master="p1", sheets=4)))
    page.locator(".table").wait_for()
    resign(page)
    asked = []
    page.route("**/review", lambda route: route.continue_() if asked else asked.append(route))
    control(page, "web.review", role="link").click()
    until(page, lambda: asked)
    expect(page.get_by_role("progressbar")).to_be_visible()
    asked[0].continue_()
    expect(page.locator(".review-none")).to_have_text(words(page, "web.review.none"))
    expect(page.locator(".review-plot polyline")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".count")).to_contain_text("0 /")


def test_the_review_of_an_unfinished_match_says_when_it_comes(visit, site):
    code = new_room(site.url, "dungeon-desu").removeprefix("/r/")
    page = visit(f"/?review={code}", failing_requests=True)
    expect(page.get_by_role("alert")).to_contain_text("once")
