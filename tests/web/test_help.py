"""The goal is in sight, icons explain themselves, and difficulties and hints give their reasons."""

import pytest
from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.steps import control, new_room, next_prompt, take_seat, words

# Taps every marked thing that is no control, and gives the icons that nothing explains. An icon needs no term
# if it lies in a control or on the map, where a tap opens its card, or if its explanation stands beside it.
_WALK = """() => {
    const control = "button, summary, [role=gridcell], .dd-cave";
    const beside = ".dd-gloss, .dd-card > .dd-portrait, .dd-lines > li, .dd-dice, .dd-notices, .dd-curtain";
    const icons = [...document.querySelectorAll(".board :is(.dd-art, .mq-token, .mq-tower)")];
    const tapped = window.tapped ??= new Set();
    for (const each of document.querySelectorAll(".board [data-term]"))
        if (!each.closest(control) && !tapped.has(each.dataset.term)) {
            tapped.add(each.dataset.term);
            each.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        }
    return icons.filter((icon) => !icon.closest(`${control}, ${beside}, [data-term]`))
        .map(({ parentElement: near }) => `${near.closest("[class]").className}: ${near.textContent}`);
}"""
TABLES = {
    "heroes": ("dungeon-desu", 1, {"side": "heroes", "bot_level": "easy"}, "term.cores", "en-GB"),
    "master": ("dungeon-desu", 1, {"side": "master", "bot_level": "easy"}, "term.mana", "ja-JP"),
    "maiden": ("maidens-quest", 0, {}, "term.pass", "en-GB"),
}


@pytest.mark.parametrize("table", TABLES)
def test_the_goal_is_in_sight_no_icon_lacks_an_explanation_and_each_hint_has_a_reason(visit, site, table):
    """The fixture fails the test if a tap asks for a text that does not exist."""
    game, bots, room, term, locale = TABLES[table]
    page, at = take_seat(visit(new_room(site.url, game, bots, room), phone=True, locale=locale)), -1
    for _ in range(6):
        if (at := next_prompt(page, at)) is None:
            break
        expect(page.locator(".goal")).to_be_in_viewport()
        assert page.locator(".goal").bounding_box()["height"] < 20
        assert page.evaluate(_WALK) == []
        # The board may open a dialog over these.
        page.locator(".banner-tools > :last-child").dispatch_event("click")
        expect(page.locator(".suggestion .reason")).not_to_be_empty()
        page.locator(".suggestion button").dispatch_event("click")
    assert term in page.evaluate("[...window.tapped]")


def test_a_tap_explains_an_icon_but_not_one_in_a_control_and_the_keyboard_reaches_the_list(visit, site):
    page = take_seat(visit(new_room(site.url, "maidens-quest"), phone=True))
    next_prompt(page)
    page.locator("button.mq-stat .mq-token").tap()
    expect(page.locator("dialog")).to_be_visible()
    expect(page.locator(".term-bubble")).to_have_count(0)
    page.keyboard.press("Escape")
    page.locator("[data-term='term.pass']").tap()
    expect(page.locator(".term-bubble")).to_have_text("Pass: One trip through your deck, which ends at Rest.")
    control(page, "web.rules").press("Enter")
    expect(page.locator(".term-bubble")).to_have_count(0)
    page.get_by_role("tab", name=words(page, "web.rules")).press("ArrowLeft")
    expect(page.locator("dialog .terms")).to_contain_text("One trip through your deck")
    assert not faults_on(page)


def test_difficulties_say_what_they_change_under_the_chosen_pack(visit):
    page = visit("/", phone=True)
    page.get_by_role("button", name="Set up a solo game").tap()
    form = page.locator("dialog")
    expect(form).to_contain_text("Level 4 comes after 6 Rests. You have 20 passes")
    form.get_by_label("Difficulty").select_option(label="Extreme")
    form.get_by_label("Card pack").select_option(index=1)
    expect(form).to_contain_text("after 3 Rests. There is no last pass. An EXIT needs both")
    assert not faults_on(page)
    page.keyboard.press("Escape")
    control(page, "web.bot", "[data-game=dungeon-desu]").tap()
    form.get_by_role("radio", name="Easy").tap()
    expect(form).to_contain_text("1 move in 4 is random")


def test_a_dialog_that_covers_a_hint_repeats_its_reason(visit, site):
    page = take_seat(visit(new_room(site.url, "maidens-quest"), phone=True))
    next_prompt(page)
    control(page, "web.hint").tap()
    reason = page.locator(".suggestion .reason").inner_text()
    page.locator("button.mq-stat .mq-token").tap()
    expect(page.locator("dialog")).to_contain_text(reason)
