"""A quick match or a side that the game cannot serve is not offered."""

import pytest
from playwright.sync_api import expect

from tests.support.game_for_four import server_with_game_for_four
from tests.web.steps import control, words


@pytest.fixture
def site(tmp_path):
    with server_with_game_for_four(tmp_path) as server:
        yield server


def test_a_game_for_four_has_no_quick_match_and_no_side_that_it_would_ignore(visit):
    page = visit("/")
    expect(control(page, "web.quick", "[data-game=shell-game]")).to_be_visible()
    expect(control(page, "web.quick", "[data-game=four]")).to_have_count(0)
    control(page, "web.bot", "[data-game=four]").click()
    expect(control(page, "web.start")).to_be_visible()
    expect(page.get_by_text(words(page, "web.side.any"))).to_have_count(0)
