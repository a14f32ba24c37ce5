"""What a player typed, chose or replaced is still there after a slip, a reload or an outage."""

from playwright.sync_api import expect

from tests.web.steps import control, new_room, next_prompt, say, seat_all, take_seat, until
from tests.web.test_healing import hiding_against_a_bot


def test_a_chat_line_and_its_audience_outlast_the_log_and_a_reload(visit, site):
    path = new_room(site.url, "dungeon-desu", players=3, master="p1", sheets=4)
    master, hero, friend = seat_all(visit, path, "Mio", "Ann", "Ben")
    for page in (master, hero, friend):
        page.get_by_role("tab", name="Chat").click()
    control(hero, "web.chat.team", role="checkbox").check()
    hero.locator("input[name=chat]").fill("go left")
    for tab in ("Log", "Chat"):
        hero.get_by_role("tab", name=tab).click()
    hero.reload()
    hero.locator("input[name=chat]").press("Enter")
    control(hero, "web.chat.team", role="checkbox").uncheck()
    say(hero, "good luck")
    expect(friend.locator("[data-event=chat]")).to_have_text(["[team] Ann: go left", "Ann: good luck"])
    expect(master.locator("[data-event=chat]")).to_have_text(["Ann: good luck"])


def test_a_move_and_a_line_that_never_left_are_sent_after_a_reload_however_late_the_table(visit, site):
    page, wire = hiding_against_a_bot(visit, site)
    at = next_prompt(page)
    wire.swallowing = {"up"}
    page.locator("[data-kind=ready]").click()
    say(page, "anyone there?")
    expect(page.locator(".unsent")).to_have_text("Not sent yet: anyone there?")
    until(page, lambda: {"act", "chat"} <= {message["t"] for message in wire.swallowed})
    packs = []
    page.route("**/api/packs/*", lambda route: packs.append(route))
    page.reload()
    until(page, lambda: packs and "anyone there?" not in page.evaluate("JSON.stringify(localStorage)"))
    packs[0].continue_()
    expect(page.locator("[data-event=chat]")).to_have_text("Ann: anyone there?")
    assert next_prompt(page, at) == at + 1
    expect(page.locator(".unsent, .toasts p")).to_have_count(0)


def type_and_press_ready(page, field, text):
    """The press follows at once and, as in Safari, leaves the focus in the field."""
    field.focus()
    field.evaluate("(field) => field.select()")
    page.keyboard.insert_text(text)
    page.locator("[data-kind=ready]").dispatch_event("click")


def test_a_name_typed_just_before_ready_is_the_name_in_the_match(visit, site):
    path = new_room(site.url, "shell-game")
    host, guest = (take_seat(visit(path), name) for name in ("Ann", "Ben"))
    host.locator("[data-kind=ready]").click()
    expect(guest.locator("[data-seat=p1]")).to_contain_text("Ready")
    type_and_press_ready(guest, guest.locator("input[name=nickname]"), "Benedict")
    expect(host.locator(".table [data-seat=p2] strong")).to_have_text("Benedict")


def test_an_option_typed_just_before_ready_is_taken_and_so_is_ready_unless_it_is_refused(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game")))
    control(page, "web.lobby.add_bot").click()
    page.locator("[data-seat=p2]").wait_for()
    rounds = page.get_by_role("textbox", name="Rounds")
    type_and_press_ready(page, rounds, "100")
    expect(page.locator(".toasts p")).to_have_count(1)
    expect(rounds).to_have_value("")
    type_and_press_ready(page, rounds, "7")
    expect(page.locator(".board h2")).to_have_text("Round 1 of 7")


def test_a_double_click_on_take_back_undoes_one_action(visit, site):
    page, wire = hiding_against_a_bot(visit, site)
    at = next_prompt(page)
    for _ in range(2):
        page.locator("[data-kind=slide]").first.click()
        at = next_prompt(page, at)
    # The second half is stamped now, so the test does not depend on how fast this machine is.
    page.evaluate("() => { window.secondClick = new MouseEvent('click', {bubbles: true, detail: 2}) }")
    control(page, "web.takeback").click()
    next_prompt(page, at)
    control(page, "web.takeback").evaluate("(button) => button.dispatchEvent(window.secondClick)")
    say(page, "done")
    page.locator("[data-event=chat]").wait_for()
    assert [message["t"] for message in wire.sent].count("takeback") == 1
