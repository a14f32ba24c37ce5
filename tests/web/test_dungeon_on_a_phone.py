"""A dungeon that is larger than the screen, worked by a finger."""

import json

from playwright.sync_api import expect

from tests.sweep.checks import faults_on
from tests.web.dungeon_hands import Finger
from tests.web.dungeon_stage import DUNGEON, ROOM, generous_site, send_file, sit_down
from tests.web.steps import new_room, take_seat

site = generous_site

# Four sheets in one column, with the entrance at the top and the master at the bottom.
TALL = DUNGEON | {
    "sheets": ["e5", "e9", "e13", "e17"],
    "master": "h20",
    "portals": ["h8", "f10", "e14", "e19"],
    "cores": ["f7", "e12", "h13", "f15"],
    "chests": ["e8", "h12", "g14"],
    "traps": ["h5", "g6", "g11"],
    "blocks": ["h10"],
}


def in_the_editor(site, visit, **device) -> Finger:
    path = new_room(site.url, "dungeon-desu", bots=1, room={"side": "master", "bot_level": "easy"}, **ROOM)
    master = Finger(visit(path, phone=True, **device))
    take_seat(master.page)
    master.asked("build")
    send_file(master, json.dumps(TALL))
    master.reads("h20", "HP")
    master["[role=row]:first-child > [data-square=e5]:first-child"].wait_for()
    expect(master["[data-square=e5]"]).to_be_in_viewport(ratio=1)
    return master


def scrolled(hands: Finger) -> int:
    return hands[".dd-cave"].evaluate("(frame) => frame.scrollTop")


def test_a_finger_drags_a_piece_and_scrolls_by_the_bare_floor(site, visit):
    master = in_the_editor(site, visit)
    before = scrolled(master)

    master.drag("e8", "g7")
    master.reads("g7", "chest")
    assert master.sent[-1] == {"kind": "move_piece", "from": "e8", "to": "g7"}
    assert scrolled(master) == before

    sent = len(master.sent)
    with master.sliding(master.middle("f9"), master.middle("f5")):
        master.page.wait_for_function(f"document.querySelector('.dd-cave').scrollTop > {before + 80}")
    assert len(master.sent) == sent


def test_a_piece_held_at_the_edge_scrolls_the_map(site, visit):
    master = in_the_editor(site, visit)
    frame = master[".dd-cave"].bounding_box()
    x, y = master.middle("e8")

    with master.sliding((x, y), (x, frame["y"] + frame["height"] - 12)):
        master.page.wait_for_function(
            "(frame) => frame.scrollTop + frame.clientHeight > frame.scrollHeight - 1",
            arg=master[".dd-cave"].element_handle(),
        )

    master.reads("e20", "chest")


def test_the_map_follows_the_selected_unit_which_a_finger_then_drags(site, visit):
    master = in_the_editor(site, visit)
    expect(master["[data-square=h20]"]).not_to_be_in_viewport()

    master.choose("ready")
    master.choose("pray")
    master.asked("master_turn")

    expect(master["[data-square=h20]"]).to_be_in_viewport(ratio=1)
    master.drag("h20", "g20")
    master.reads("g20", "HP")
    assert master.sent[-1] == {"kind": "move", "unit": "master", "to": "g20"}


def test_the_map_follows_the_other_side(site, visit):
    path = new_room(site.url, "dungeon-desu", master="p1", **ROOM)
    master = Finger(visit(path, phone=True))
    heroes = Finger(visit(path, phone=True, reduced_motion="no-preference"))
    sit_down(master, heroes)
    master.asked("build")
    send_file(master, json.dumps(TALL))
    master.reads("h20", "HP")
    master.choose("ready")
    heroes.choose("ready")
    master.choose("pray")
    expect(heroes["[data-square=g20]"]).not_to_be_in_viewport()

    master.squares("g20")
    expect(heroes["[data-square=g20]"]).to_be_in_viewport(ratio=1)

    master.choose("end_turn")
    expect(heroes["[data-square][aria-selected=true]"]).to_be_in_viewport(ratio=1)


def test_the_signpost_and_the_whole_map_lead_to_far_squares(site, visit):
    master = in_the_editor(site, visit)

    master.press(".dd-stage [data-signpost]")
    expect(master["[data-square=h20]"]).to_be_in_viewport(ratio=1)

    master.press("[data-lens=zoom]")
    for corner in ("e5", "h20"):
        expect(master[f"[data-square={corner}]"]).to_be_in_viewport(ratio=1)
    master["[data-square=f7]"].tap()
    expect(master["[data-lens=zoom]"]).to_have_attribute("aria-pressed", "false")
    expect(master["[data-square=f7]"]).to_be_in_viewport(ratio=1)


def test_a_tall_dungeon_keeps_its_sizes_and_its_choices_in_reach(site, visit):
    master = in_the_editor(site, visit, locale="ja-JP")
    assert not faults_on(master.page)

    master.choose("ready")
    master.open("summon")
    assert not faults_on(master.page)
    master.choose("summon", "slime")
    assert not faults_on(master.page)
    master.squares("e19")
    master.press("[data-cancel]")
    assert not faults_on(master.page)
    master.open("market")
    assert not faults_on(master.page)
