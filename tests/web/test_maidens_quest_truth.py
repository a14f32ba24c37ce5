"""What the board of Maiden's Quest says comes true, and can be seen on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.maidens_quest.table import TOP_PASS
from tests.sweep.checks import faults_on
from tests.web.browser import Visitors
from tests.web.laid_quests import laying_server
from tests.web.steps import next_prompt, seat_all, take_seat, watch_for

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture(scope="module")
def laying(tmp_path_factory):
    with laying_server(tmp_path_factory.mktemp("packs")) as url_and_lay:
        yield url_and_lay


@pytest.fixture
def play(browser, laying):
    """Seats one player at each laid deck, on a phone."""
    url, lay = laying
    visit = Visitors(browser, url)

    def play(*layouts, passes=1, instant_help=False, **device):
        if len(layouts) == 1:
            return take_seat(visit(lay(*layouts, passes=passes), phone=True, **device))
        room = lay(*layouts, mode="coop", passes=passes, instant_help=instant_help)
        return seat_all(visit, room, "Ann", "Bea", phone=True, **device)

    yield play
    visit.close()
    assert not visit.faults


def choice(page, kind):
    return page.locator(f".board [data-kind={kind}]").first


def take(page, *kinds):
    for kind in kinds:
        at = next_prompt(page)
        choice(page, kind).press("Enter")
        page.locator(f".room:not([data-prompt='{at}'])").wait_for()


def hearts(page):
    return page.locator(".mq-standing [data-view$=hearts]")


def test_a_met_need_whose_bite_is_fatal_is_not_called_a_win(play):
    page = play("rat sword wand/hazard plus1 . . shield")
    expect(page.locator(".mq-challenge")).to_contain_text("No hearts")
    assert not faults_on(page)
    take(page, "fight")
    finish = choice(page, "finish")
    expect(finish.locator("[data-ends=loss]")).to_be_visible()
    expect(finish).not_to_have_class(re.compile("primary"))
    expect(choice(page, "draw")).to_be_focused()
    expect(page.locator(".question")).to_contain_text("Finishing now is fatal")
    expect(page.locator(".board")).not_to_contain_text(re.compile("Enough!|Win the fight"))
    assert not faults_on(page)
    finish.tap()
    page.locator("[data-confirm=yes]").tap()
    expect(page.locator(".ending h2")).to_have_text("Defeat")
    expect(page.locator(".mq-encounter > .mq-card .mq-token")).to_have_count(0)


def test_lowering_a_card_early_says_what_it_costs_and_is_not_the_default(play):
    page = play("wolf heart moth plus1 . . lamp heart")
    take(page, "fight")
    expect(choice(page, "downgrade").locator(".mq-notes")).to_have_text("pays a bite early, hearts lost 1")
    expect(choice(page, "draw")).to_be_focused()
    expect(hearts(page)).to_have_text("2")
    take(page, "downgrade")
    expect(hearts(page)).to_have_text("1")


def test_the_price_of_a_downgrade_with_nothing_to_lower_is_shown_as_the_damage_that_it_is(play):
    page = play("wolf plus1 . . . . lamp . . . . . heart heart")
    expect(choice(page, "flee").locator(".mq-price")).to_contain_text("0\N{EN DASH}1")
    take(page, "fight")
    for place in (choice(page, "finish"), page.locator(".mq-stakes")):
        expect(place.locator("[data-part]")).to_have_text(["\N{MULTIPLICATION SIGN}1", "lose 1"])
        expect(place.locator("[data-icon=downgrade]")).to_have_count(0)
    expect(hearts(page)).to_have_text("2")
    take(page, "finish")
    expect(hearts(page)).to_have_text("1")


def test_a_shield_and_a_downgrade_with_no_target_are_taken_off_the_bite(play):
    page = play("rat evade wand/hazard wand/hazard shield rust lamp . . . . . heart heart")
    take(page, "fight")
    bite = page.locator(".mq-stakes > div", has_text="The fan bites")
    expect(bite.locator("[data-part]")).to_have_text(["\N{MULTIPLICATION SIGN}1"])
    expect(bite.locator("[data-part=damage]")).to_be_visible()


def test_a_wild_counts_towards_the_need_and_a_draw_into_rest_says_so(play):
    page = play("wolf axe wild plus1 . . REST")
    take(page, "fight")
    expect(page.locator(".mq-term.met")).to_have_text("2/2")
    expect(choice(page, "draw").locator(".mq-notes")).to_contain_text("Rest comes up")
    expect(choice(page, "finish")).to_be_focused()


def test_a_fight_that_resolves_by_itself_is_shown_though_the_maiden_follows(play):
    page = play("rat axe key . . . heroine sword . . . .")
    take(page, "fight")
    expect(page.locator(".mq-challenge h2")).to_have_text("heroine")
    expect(page.locator(".mq-recap .mq-caption")).to_have_text("Previous encounter: rat Overcome")
    expect(page.locator(".mq-recap [data-card=axe]")).to_be_in_viewport(ratio=1)
    assert not faults_on(page)


def test_the_last_fight_is_shown_before_the_ending(play):
    page = play("tyrant axe axe . . .", passes=TOP_PASS, reduced_motion="no-preference")
    seen = watch_for(
        page,
        """() => document.querySelector(".mq-interlude [data-card=axe]")
            && [Boolean(document.querySelector(".ending")), document.querySelector(".board").ariaBusy]""",
    )
    choice(page, "fight").tap()
    assert seen() == [False, "true"]
    expect(page.locator(".ending")).to_be_visible()
    expect(page.locator(".mq-interlude")).to_have_count(0)
    expect(page.locator(".mq-challenge")).to_contain_text("Unlocked: trophy")


def test_a_helper_sees_what_she_risks_and_a_survivor_hears_of_her_unlock(play):
    helper = "forge sword . . . . rat/resolved rat/resolved heart/fine heart/fine"
    ann, bea = play("door plus1 . . . . key", helper)
    take(ann, "fight", "call")
    expect(choice(bea, "help")).to_be_visible()
    assert not faults_on(bea)
    take(bea, "help")
    expect(bea.locator(".mq-challenge h2")).to_have_text("Helping Ann against door")
    expect(bea.locator(".mq-stakes [data-part=damage]")).to_have_text("\N{MULTIPLICATION SIGN}3")
    expect(bea.locator(".mq-stakes [data-icon=upgrade]")).to_have_count(0)
    expect(ann.locator(".board")).not_to_contain_text("Calling for help!")
    choice(ann, "finish").tap()
    ann.locator("[data-confirm=yes]").tap()
    expect(bea.locator(".mq-challenge")).to_contain_text("Unlocked: medal")


def test_a_call_that_is_passed_up_no_longer_reads_as_calling(play):
    ann, bea = play("wolf plus1 . . . . heart", "lamp")
    take(ann, "fight", "call")
    expect(bea.locator(".mq-rivals")).to_contain_text("Calling for help!")
    take(bea, "flee")
    expect(ann.locator(".mq-rivals")).to_contain_text("Call passed up by Bea")
    expect(ann.locator(".board")).not_to_contain_text("Calling for help!")


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_the_signpost_leads_to_every_choice_of_a_big_fan_and_the_next_obstacle_is_in_view(play, locale):
    page = play("rat plus3 plus2 evade upgrade sword sword sword wand wand beads", locale=locale)
    take(page, "fight", "draw", "draw")
    assert not faults_on(page)
    expect(page.locator(".mq-offer").last).not_to_be_in_viewport()
    for _ in range(5):
        if page.locator("[data-signpost][data-down=true]").count():
            page.locator("[data-signpost]").press("Enter")
            faults_on(page)
    expect(page.locator(".mq-offer").last).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".mq-stakes")).to_be_in_viewport(ratio=1)
    phone = page.viewport_size
    page.set_viewport_size(LAPTOP)
    assert not faults_on(page)
    page.set_viewport_size(phone)
    page.evaluate("scrollTo(0, 300)")
    choice(page, "finish").dispatch_event("click")
    expect(page.locator(".mq-challenge h2")).to_have_text("lamp")
    page.wait_for_function("() => scrollY === 0")


def test_a_call_that_is_answered_at_once_says_so_and_shows_what_was_lent(play):
    ann, _ = play("wolf sword plus1 . . .", "rat . . . . .", passes=TOP_PASS, instant_help=True)
    choice(ann, "fight").click()
    expect(choice(ann, "call")).to_contain_text(re.compile("five random cards of .?Bea"))
    assert not faults_on(ann)
    choice(ann, "call").click()
    expect(ann.locator(".board")).to_contain_text(re.compile("Lent by .?Bea"))
