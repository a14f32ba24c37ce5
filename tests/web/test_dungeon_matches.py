"""Whole matches against a bot, played on the board itself."""

from playwright.sync_api import expect

from tests.web.browser import assert_accessible
from tests.web.dungeon_hands import Finger, Keyboard, Mouse
from tests.web.dungeon_newcomer import follow_hints_to_the_end, play_to_the_end
from tests.web.dungeon_stage import SMALL_DESKTOP
from tests.web.steps import new_room, take_seat


def against_a_bot(site, side: str, turn_limit: int = 2) -> str:
    room = {"side": side, "bot_level": "easy"}
    return new_room(site.url, "dungeon-desu", bots=1, room=room, sheets=4, turn_limit=turn_limit)


def kinds_sent(hands: Mouse) -> set[str]:
    return {action["kind"] for action in hands.sent}


def test_the_heroes_play_to_the_end_on_a_phone_and_then_see_where_the_cores_were(site, visit):
    page = visit(against_a_bot(site, "heroes"), phone=True, locale="ja-JP", color_scheme="dark")
    heroes = Finger(page)
    take_seat(page)
    heroes.asked("deploy")
    assert_accessible(page)
    cores = heroes["[data-square][aria-label*=コア]"]
    expect(heroes["[data-square][aria-label*=伏せチップ]"].first).to_be_attached()
    expect(cores).to_have_count(0)

    play_to_the_end(heroes)

    assert {"move", "end_turn"} <= kinds_sent(heroes)
    assert_accessible(page)
    heroes.press("a[href*=replay]")
    expect(cores).to_have_count(4)


def test_the_master_plays_to_the_end_by_keyboard_alone(site, visit):
    page = visit(against_a_bot(site, "master"), viewport=SMALL_DESKTOP)
    master = Keyboard(page)
    take_seat(page)

    play_to_the_end(master)

    assert {"ready", "summon", "move", "end_turn"} <= kinds_sent(master)


def test_letter_keys_go_to_the_next_unit_and_the_next_marked_square(site, visit):
    page = visit(against_a_bot(site, "heroes"), viewport=SMALL_DESKTOP)
    heroes = Keyboard(page)
    take_seat(page)
    heroes.asked("deploy")
    heroes.choose("ready")
    heroes.asked("heroes_turn")
    expect(heroes["[data-square]:focus"]).to_have_count(1)
    first = heroes["[data-unit][aria-pressed=true]"].get_attribute("data-unit")

    page.keyboard.press("u")
    expect(heroes[f"[data-unit={first}]"]).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Shift+U")
    expect(heroes[f"[data-unit={first}]"]).to_have_attribute("aria-pressed", "true")
    expect(heroes["[data-square]:focus"]).to_have_attribute("aria-selected", "true")
    page.keyboard.press("n")
    expect(heroes["[data-square]:focus:is([data-mark=step], [data-mark=strike])"]).to_have_count(1)
    page.keyboard.press("Enter")
    heroes.settle()

    assert heroes.sent[-1]["unit"] == first


def test_every_hint_is_shown_on_the_board_and_can_be_played_there(site, visit):
    page = visit(against_a_bot(site, "master", turn_limit=1), viewport=SMALL_DESKTOP)
    master = Mouse(page)
    take_seat(page)

    follow_hints_to_the_end(master)

    assert {"ready", "end_turn"} <= kinds_sent(master)
    assert master.sent[1:] == master.hinted  # the first was the lobby's
