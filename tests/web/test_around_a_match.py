"""The lobby, talk, help, clocks, claims and rematches, mostly on the example game, which has no board."""

import re

from playwright.sync_api import expect

from tests.web.steps import control, new_room, next_prompt, resign, say, seat_all, take_seat, words

MARKUP = "<img src=x onerror=alert(1)>{name}"


def test_the_host_sets_the_table_and_the_guest_sees_it(visit, site):
    path = new_room(site.url, "maidens-quest", players=2)
    host, guest = (take_seat(visit(path), name) for name in ("Ann", "Ben"))
    for option, value in (("Players", "3"), ("Mode", "Co-op"), ("Clock", "5 min + 15 s")):
        host.get_by_role("combobox", name=option).select_option(label=value)
        expect(guest.get_by_role("combobox", name=option)).to_have_value(value)
        expect(guest.get_by_role("combobox", name=option)).to_be_disabled()
    control(host, "web.bot.level", role="combobox").select_option(label="Hard")
    control(host, "web.lobby.add_bot").click()
    expect(guest.locator(".seats")).to_contain_text("Hard bot")
    host.get_by_role("button", name="Remove Ben").click()
    control(host, "web.seat.remove.yes").click()
    expect(guest.get_by_role("alert")).to_have_text(words(guest, "error.removed.by_host"))

    watcher = visit(f"{path}?watch")
    watcher.locator(".lobby").wait_for()
    control(host, "web.lobby.spectators", role="checkbox").click()
    expect(watcher.get_by_role("alert")).to_have_text(words(watcher, "error.no_spectators"))


def test_a_refused_option_says_why_and_the_form_goes_back(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game")))
    rounds = page.get_by_role("textbox", name="Rounds")
    rounds.fill("７")
    rounds.press("Enter")
    expect(rounds).to_have_value("7")
    rounds.fill("100")
    rounds.press("Enter")
    expect(page.locator(".toasts")).to_contain_text("99")
    expect(rounds).to_have_value("7")


def test_in_the_lobby_a_player_changes_their_name_or_leaves(visit, site):
    path = new_room(site.url, "shell-game")
    host, guest = (take_seat(visit(path), name) for name in ("Ann", "Ben"))
    guest.locator("input[name=nickname]").fill("Benedict")
    guest.keyboard.press("Enter")
    expect(host.locator(".seats")).to_contain_text("Benedict")
    control(guest, "web.lobby.leave").click()
    expect(host.locator(".seat[data-seat]")).to_have_count(1)
    guest.locator(".hero").wait_for()
    expect(guest.locator(".your-games")).to_have_count(0)


def test_markup_in_a_name_or_in_chat_stays_text_and_chat_can_be_muted(visit, site):
    prankster, reader = seat_all(visit, new_room(site.url, "shell-game"), MARKUP, "Ben")
    expect(reader.locator(".question")).to_contain_text(MARKUP)
    say(prankster, "<b>bold</b><script>alert(2)</script>")
    reader.get_by_role("tab", name="Chat 1").click()
    expect(reader.locator(".log")).to_have_text(f"{MARKUP}: <b>bold</b><script>alert(2)</script>")
    assert reader.locator("main img, main script, .log b").count() == 0
    control(reader, "web.chat.mute").click()
    expect(reader.locator(".log")).to_have_text(words(reader, "web.chat.muted"))


def test_the_enter_that_confirms_japanese_input_sends_nothing(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game"), locale="ja-JP"))
    field = page.locator("input[name=chat]")
    field.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "よろしく", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.insertText", {"text": "宜しく"})
    # As Safari does it: the composition has ended before its Enter arrives.
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    keyboard.send("Input.dispatchKeyEvent", enter)
    page.keyboard.insert_text("！")
    expect(field).to_have_value("宜しく！")
    page.keyboard.press("Enter")
    expect(page.locator("[data-event=chat]")).to_have_text("Ann：宜しく！")


def test_a_misclick_is_taken_back_and_the_tab_calls_the_next_player(visit, site):
    hider, seeker = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    question = hider.locator(".question")
    before = question.inner_text()
    hider.locator("[data-kind=slide]").filter(has_not_text=re.search(r"\d", before)[0]).first.click()
    expect(question).not_to_have_text(before)
    control(hider, "web.takeback").click()
    expect(question).to_have_text(before)

    expect(seeker).not_to_have_title(re.compile("Your move"))
    hider.locator("[data-kind=ready]").click()
    expect(seeker).to_have_title(re.compile("Your move"))


def test_a_hint_marks_a_choice_and_can_be_played(visit, site):
    page = take_seat(visit(new_room(site.url, "maidens-quest")))
    at = next_prompt(page)
    control(page, "web.hint").click()
    expect(page.locator(".board .hinted")).to_have_count(1)
    control(page, "web.hint.play").click()
    assert next_prompt(page, at) == at + 1
    expect(page.locator(".hinted")).to_have_count(0)


def test_the_chime_sounds_when_the_turn_comes_if_it_is_turned_on(visit, site):
    hider, seeker = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    control(seeker, "web.settings").click()
    control(seeker, "web.sound", role="checkbox").check()
    seeker.evaluate("() => { OscillatorNode.prototype.stop = () => { window.rang = true } }")
    hider.locator("[data-kind=ready]").click()
    seeker.wait_for_function("() => window.rang")


def test_the_clock_of_the_seat_being_asked_runs(visit, site):
    path = new_room(site.url, "shell-game", room={"clock": {"bank": 600}})
    _, seeker = seat_all(visit, path, "Ann", "Ben")
    expect(seeker.locator("[data-seat=p1] .clock")).to_have_text(re.compile(r"^9:[0-5]\d$"))
    expect(seeker.locator("[data-seat=p2] .clock")).to_have_text("10:00")


def test_the_win_can_be_claimed_from_an_opponent_who_has_gone(visit, site):
    hider, seeker = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    hider.close()
    expect(seeker.locator("[data-seat=p1]")).to_contain_text("Away")
    control(seeker, "web.claim.bot").wait_for()
    control(seeker, "web.claim.win").click()
    control(seeker, "web.claim.yes").click()
    expect(seeker.locator(".ending h2")).to_have_text("Victory!")


def test_a_rematch_keeps_the_table_and_swaps_sides(visit, site):
    path = new_room(site.url, "dungeon-desu", master="p1", sheets=4)
    master, hero = seat_all(visit, path, "Mio", "Ann")
    resign(master)
    expect(master.locator(".ending")).to_contain_text("Won by Ann.")
    control(master, "web.rematch.swap").click()
    expect(hero.locator(".ending")).to_contain_text("sides swapped")
    control(hero, "web.rematch.swap").click()
    hero.locator("[data-prompt-key=build]").wait_for()
    assert path not in hero.url
    expect(master).to_have_url(hero.url)
