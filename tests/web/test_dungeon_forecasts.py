"""What the board says before a choice comes true after it."""

import re

from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.dungeon_hands import Finger, Mouse
from tests.web.dungeon_stage import ROOM, SMALL_DESKTOP, generous_site, load_dungeon, sit_down
from tests.web.steps import new_room

site = generous_site

# Notes whether the master's token was still on the map when the ending appeared.
_WATCH_THE_ENDING = """() => new MutationObserver(() => {
    const stands = !!document.querySelector("[data-token=master]");
    if (document.querySelector(".ending")) window.stoodAtEnding ??= stands;
}).observe(document.body, { subtree: true, childList: true })"""


def first_turn(site, visit, dungeon=None, priest_at=None, **device) -> tuple[Mouse, Finger]:
    path = new_room(site.url, "dungeon-desu", master="p1", **ROOM)
    master, heroes = Mouse(visit(path, viewport=SMALL_DESKTOP)), Finger(visit(path, phone=True, **device))
    sit_down(master, heroes)
    load_dungeon(master, **(dungeon or {}))
    master.choose("ready")
    if priest_at:
        heroes.asked("deploy")
        heroes.press("[data-unit=priest]")
        heroes.squares(priest_at)
    heroes.choose("ready")
    master.asked("altar")
    return master, heroes


def number(hands: Mouse, path: str) -> int:
    return int(re.search(r"\d+", hands[f"[data-view='{path}']"].first.text_content())[0])


def says_why(hands: Mouse, control: str, reason: str) -> None:
    hands[control].first.click(force=True)
    expect(hands[".toasts p"].last).to_contain_text(reason)


def test_a_first_tap_shows_the_path_the_threats_and_the_damage_that_then_come_true(site, visit):
    master, heroes = first_turn(site, visit)
    master.open("summon")
    master.choose("summon", "dragon")
    master.squares("g7")
    master.press("[data-cancel]")
    master.choose("end_turn")
    heroes.asked("heroes_turn")
    sent, gold = len(heroes.sent), number(heroes, "party.gold")

    heroes.press("[data-unit=hero]")
    heroes["[data-square=h7]"].tap()

    expect(heroes[".dd-bar .dd-unsure"]).to_contain_text("could be hit there by")
    expect(heroes["[data-menace=g7]"]).to_have_count(1)
    assert len(heroes.sent) == sent
    assert not faults_on(heroes.page)
    path = heroes["[data-path] polyline"].first.get_attribute("points")
    earned = int(re.search(r"\+(\d+) gold", heroes[".dd-bar .dd-plan"].inner_text())[1])

    heroes["[data-square=h7]"].tap()

    expect(master[".dd-trail.dd-heroes polyline"]).to_have_attribute("points", path)
    heroes.reads("h7", "Hero")
    assert number(heroes, "party.gold") == gold + earned

    hp = number(heroes, "units.dragon#1.hp")
    heroes["[data-square=g7]"].tap()
    damage = int(re.search(r"Dragon 1 \u2212(\d+) HP", heroes[".dd-bar .dd-plan"].inner_text())[1])
    heroes.press("[data-go]")
    heroes.reads("g7", f"HP {hp - damage} of")

    heroes.press("[data-unit=hero]")
    expect(heroes[".toasts"]).to_contain_text("has acted")

    heroes.open("shop")
    heroes.choose("draw_skill")
    drawn = heroes[".dd-drawn .dd-card"].get_attribute("data-card")
    expect(heroes[".dd-drawn .dd-card"]).to_be_in_viewport()
    heroes.close()
    heroes.open("bag")
    expect(heroes[f"dialog [data-card={drawn}]"]).to_have_count(1)


def test_swap_says_truly_when_it_works_and_the_heroes_view_hides_the_secret_lines(site, visit):
    master, heroes = first_turn(site, visit)
    swap = ".dd-dock button:has-text('Swap')"
    heroes.open("shop")
    says_why(heroes, "dialog button:text-is('Buy')", "in your own turn")
    master.choose("pray")
    master.open("shop")
    says_why(master, "dialog button:text-is('Buy')", "the other side's")
    master.close()
    says_why(master, swap, "First lay a trap chip")

    master.choose("lay_chip")
    master["[data-square=g7]"].hover()
    expect(master[".dd-caption"]).to_contain_text("cannot be swapped")
    master.squares("g7")
    says_why(master, swap, "within two squares of a hero")

    master.open("market")
    master.choose("buy", "tailwind")
    master.close()
    secret = master[".log [data-event=market_bought]"]
    expect(secret).to_have_count(1)
    master.press("[data-lens=heroes]")
    expect(secret).to_have_count(0)
    expect(master[".log [data-event=chip_laid]"]).to_have_count(1)
    master.press("[data-lens=heroes]")
    expect(secret).to_have_count(1)


def test_a_hero_who_stopped_for_a_chest_is_still_the_one_to_move(site, visit):
    master, heroes = first_turn(site, visit, {"chests": ["g6", "k10", "h12"], "traps": ["h5", "k8"]})
    master.choose("pray")
    master.choose("end_turn")
    heroes.asked("heroes_turn")
    heroes.press("[data-unit=hero]")
    heroes.squares("g6")
    heroes.asked("chest")
    heroes.choose("take_gold")
    heroes.asked("heroes_turn")
    expect(heroes["[data-unit=hero]"]).to_have_attribute("aria-pressed", "true")


def test_the_one_target_that_would_lose_the_match_is_asked_about_and_another_is_not(site, visit):
    master, _ = first_turn(site, visit, {"master": "g6", "traps": ["h5", "k8", "g11"]}, priest_at="g5")
    master.choose("pray")
    master.press("[data-unit=master]")
    sent = len(master.sent)

    master["[data-square=g5][data-ends=loss]"].click()

    expect(master["dialog .problem"]).to_be_visible()
    master.page.keyboard.press("Escape")
    expect(master["dialog"]).to_have_count(0)
    assert len(master.sent) == sent

    master["[data-square=f5]"].click()

    expect(master[".log [data-event=attacked]"]).to_have_count(1)


def test_a_winning_blow_is_marked_and_the_ending_waits_until_the_victim_has_fallen(site, visit):
    master, heroes = first_turn(site, visit, {"master": "h6"}, reduced_motion="no-preference")
    master.choose("pray")
    master.choose("end_turn")
    heroes.asked("heroes_turn")
    heroes.page.evaluate(_WATCH_THE_ENDING)

    heroes.press("[data-unit=hero]")
    heroes["[data-square=h6][data-ends=win]"].tap()
    expect(heroes[".dd-bar [data-ends=win]"]).to_be_visible()
    heroes.press("[data-go]")

    expect(heroes[".ending.won"]).to_be_visible()
    assert heroes.page.evaluate("stoodAtEnding") is False
