"""The master leaves standing orders from a phone, and the heroes meet them without waiting."""

from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.dungeon_hands import Finger, Mouse
from tests.web.dungeon_stage import ORDER_KINDS, ROOM, SMALL_DESKTOP, generous_site, load_dungeon, sit_down
from tests.web.steps import new_room

site = generous_site


def order(master, hero, choice, value):
    master.press(f"[data-hero={hero}] [data-choice={choice}][data-value={value}]")


def meets(master, hero, card):
    expect(master[f"[data-hero={hero}] [data-next-trap]"]).to_have_attribute("data-next-trap", card)


def test_orders_given_on_a_phone_answer_the_traps(site, visit):
    path = new_room(site.url, "dungeon-desu", room={"side": "master", "pace": 1}, **ROOM)
    master = Finger(visit(path, phone=True, locale="ja-JP"))
    heroes = Mouse(visit(path, viewport=SMALL_DESKTOP))
    sit_down(master, heroes)
    load_dungeon(master)
    master.choose("ready")
    heroes.asked("deploy")
    heroes.press("[data-unit=warrior]")
    heroes.squares("g5")
    heroes.choose("ready")

    master.asked("altar")
    assert faults_on(master.page) == []
    master.open("orders")
    meets(master, "warrior", "bomb")
    order(master, "party", "unlist_trap", "bomb")
    meets(master, "warrior", "boulder")
    order(master, "warrior", "list_trap", "poison_arrow")
    meets(master, "warrior", "poison_arrow")
    order(master, "mage", "reset_orders", "none")
    meets(master, "mage", "")
    order(master, "priest", "reset_orders", "default")
    meets(master, "priest", "bomb")
    assert {action["kind"] for action in master.sent} >= ORDER_KINDS
    assert faults_on(master.page) == []
    assert_accessible(master.page)
    master.close()
    master.choose("pray")
    master.choose("end_turn")

    heroes.asked("heroes_turn")
    heroes.press("[data-unit=warrior]")
    heroes.squares("h5")
    expect(heroes[".room"]).to_contain_text("The trap springs: Poison Arrow")
    heroes.asked("heroes_turn")
    expect(heroes["[data-panel=orders]"]).to_have_count(0)
    expect(heroes[".room"]).not_to_contain_text("In secret")

    expect(master["[role=tabpanel]:visible"]).to_contain_text("（秘密）")
    master.open("orders")
    meets(master, "warrior", "poison_arrow")
    expect(master["dialog [data-choice]"]).to_have_count(0)
    master.close()
    master.press("[data-lens=heroes]")
    expect(master["[data-panel=orders]"]).to_have_count(0)
    expect(master["[role=tabpanel]:visible"]).not_to_contain_text("（秘密）")
