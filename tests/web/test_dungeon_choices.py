"""Between them, a master and two hero players make every kind of choice that the rules know."""

from playwright.sync_api import expect

from fusefuda.games.dungeon_desu.wire import ACTIONS
from tests.web.browser import assert_accessible
from tests.web.dungeon_hands import Finger, Keyboard, Mouse
from tests.web.dungeon_stage import ORDER_KINDS, ROOM, SMALL_DESKTOP, generous_site, load_dungeon, sit_down
from tests.web.steps import new_room, next_prompt

site = generous_site


def test_every_kind_of_choice_has_a_control(site, visit):
    path = new_room(site.url, "dungeon-desu", players=3, **ROOM)
    master = Mouse(visit(path, viewport=SMALL_DESKTOP))
    heroes = Keyboard(visit(path, viewport=SMALL_DESKTOP, color_scheme="dark"))
    friend = Finger(visit(path, phone=True))
    sit_down(master, heroes, friend)

    throw_for_sides(master, heroes, friend)
    build(master)
    deploy(heroes, friend)
    point(friend, heroes, master)
    summon_and_remodel(master)
    shop(heroes)
    tread_on_chips(heroes, friend, master)
    slay_and_craft(heroes, friend)
    strike_back(master)
    change_job(heroes, friend)

    sent = {action["kind"] for hands in (master, heroes, friend) for action in hands.sent}
    # Standing orders take the place of `spring` and `decline`, so they have a match of their own.
    assert sent == set(ACTIONS) - ORDER_KINDS


def throw_for_sides(master, *losers):
    master.choose("throw", "paper")
    expect(losers[0][".dd-hands"]).to_contain_text("sealed")
    for loser in losers:
        loser.choose("throw", "rock")
    master.asked("side")
    assert_accessible(master.page)
    master.choose("side", "master")


def build(master):
    master.choose("new_dungeon")
    master.choose("clear")
    load_dungeon(master)
    master.squares("k8", "k9")
    master.choose("swap_chips")
    master.squares("k9", "g11")
    master.choose("remove")
    master.squares("k9")
    master.choose("place:trap")
    master.squares("k8")
    master.press("[data-tool=sheets]")
    master.squares("j10", "j11", "j11", "j10")
    master.choose("ready")


def deploy(heroes, friend):
    """One player ends up with all but the Priest."""
    heroes.choose("claim", "warrior")
    friend.choose("spare_allies")
    heroes.squares("g5", "f6", "e6", "g5")
    friend.squares("e5", "e7")
    heroes.reads("e7", "Priest")
    heroes.choose("ready")
    friend.choose("ready")


def point(friend, teammate, master):
    friend.press("[data-lens=point]")
    friend.work_square("l6")
    teammate["[data-ping=l6]"].wait_for(state="attached")
    expect(master["[data-ping]"]).to_have_count(0)


def summon_and_remodel(master):
    master.open("summon")
    master.choose("summon", "imp")
    master.squares("g7")
    master.open("summon")
    master.choose("summon", "dragon")
    master.squares("h7")
    master.press("[data-cancel]")
    master.open("market")
    master.choose("buy", "tailwind")
    assert_accessible(master.page)
    master.close()
    master.open("hand")
    master.choose("use:tailwind")
    master.squares("l12")
    master.choose("place_block")
    master.squares("l8")
    master.choose("lay_chip")
    master.squares("i10")
    master.choose("swap_chips")
    master.squares("i10", "l10")
    master.reads("i10", "core")
    master.choose("end_turn")


def shop(heroes):
    heroes.asked("heroes_turn")
    heroes.open("shop")
    heroes.choose("draw_skill")
    heroes.choose("buy_material", "sticky_fluid")
    heroes.choose("buy", "golden_dice")
    heroes.choose("buy", "fur_armour")
    heroes.close()
    heroes.open("bag")
    heroes.choose("equip:hero", "fur_armour")
    assert_accessible(heroes.page)
    heroes.choose("unequip:hero", "fur_armour")
    heroes.choose("use:golden_dice")
    heroes.choose("take_gold")


def tread_on_chips(heroes, friend, master):
    heroes.press("[data-unit=warrior]")
    heroes.squares("h5")
    master.asked("trap")
    assert_accessible(master.page)
    master.choose("spring:boulder:west")
    master.squares("h5")
    heroes.asked("heroes_turn")
    heroes.press("[data-unit=mage]")
    heroes.squares("g6")
    master.choose("decline")
    friend.asked("heroes_turn")
    friend.squares("e8")
    friend.asked("chest")
    assert_accessible(friend.page)
    friend.choose("take_card", "potion")


def slay_and_craft(heroes, friend):
    heroes.press("[data-unit=mage]")
    heroes.choose("skill:mage:firebolt")
    heroes.squares("g7")
    heroes.choose("call", "odd")
    if heroes[".room"].get_attribute("data-prompt-key") == "chest":
        heroes.choose("take_gold")
    friend.open("recipes")
    expect(friend["[data-card=heart_eyepatch]"]).to_contain_text("✓")
    expect(friend["[data-card=demon_sword]"]).to_contain_text("0/1")
    friend.choose("craft", "heart_eyepatch")
    friend.close()
    friend.choose("end_turn")
    heroes.choose("end_turn")


def strike_back(master):
    master.choose("pray")
    master.squares("g6")
    master.open("reshuffle")
    master.choose("reshuffle")
    expect(master["[data-square][aria-label*=core]"]).to_have_count(0)
    master.choose("end_turn")


def change_job(heroes, friend):
    heroes.asked("heroes_turn")
    heroes.open("bag")
    heroes.choose("equip:mage", "heart_eyepatch")
    heroes.close()
    heroes.choose("change_job:mage:lovely")
    friend.reads("g6", "Lovely")
    friend.choose("end_turn")
    heroes.choose("end_turn")
    assert next_prompt(heroes.page, after=10_000) is None
