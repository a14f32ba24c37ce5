"""The page's controls for free input."""

from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.conftest import browser, visit  # noqa: F401
from tests.web.steps import control, new_room, take_seat


def test_each_kind_is_one_control_that_works_by_keyboard(visit, site):  # noqa: F811
    page = take_seat(visit(new_room(site.url, "sealed", 1)))
    bid, word = page.get_by_role("textbox", name="Your bid"), page.get_by_role("textbox", name="Your word")
    bid.fill("100001")
    bid.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="from 0 to 100000")).to_be_visible()
    bid.fill("３１，３３６")
    bid.press("ArrowUp")
    for card in (9, 2):
        page.get_by_role("checkbox", name=f"Card {card}").press("Space")
    page.get_by_role("button", name="Move down: hill").press("Enter")
    page.keyboard.press("Enter")
    word.fill("<b>猫</b>")
    ending_a_conversion = "new KeyboardEvent('keydown', {key: 'Enter', isComposing: true, cancelable: true})"
    assert not word.evaluate(f"field => field.dispatchEvent({ending_a_conversion})")
    word.press("Enter")
    expect(page.locator(".beside")).to_contain_text("You seal 31337; 2, 9; lake, town, hill; <b>猫</b>")
    expect(word).to_have_value("")
    bid.fill("7")
    control(page, "web.hint").click()
    expect(bid).to_have_value("99999")
    expect(page.get_by_role("checkbox", name="Card 7")).to_be_checked()
    page.locator("[data-kind=seal]").click()
    expect(page.locator(".ending")).to_be_visible()


def test_the_controls_fit_a_phone_in_japanese(visit, site):  # noqa: F811
    page = take_seat(visit(new_room(site.url, "sealed", 1), phone=True, locale="ja-JP"))
    page.get_by_role("button", name="増やす：入札額").tap()
    page.get_by_role("checkbox", name="札10").tap()
    page.locator("[data-kind=seal]").tap()
    expect(page.get_by_role("alert").filter(has_text="1〜20文字")).to_be_visible()
    assert not faults_on(page)


def test_a_form_that_half_the_screen_holds_shows_its_button_under_a_long_table(visit, site):  # noqa: F811
    page = take_seat(visit(new_room(site.url, "sealed", 1), phone=True))
    page.locator(".default-table").evaluate("table => table.style.minHeight = '200vh'")
    page.locator(".input-form").evaluate(
        "form => [...form.querySelectorAll('.input-field')].slice(1).forEach(field => field.remove())"
    )
    expect(page.locator("[data-kind=seal]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".more-choices > .button")).to_have_count(0)
