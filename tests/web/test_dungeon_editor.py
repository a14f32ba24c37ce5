"""The master builds a dungeon directly on the map."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.browser import assert_accessible
from tests.web.dungeon_hands import Mouse
from tests.web.dungeon_stage import DUNGEON, ROOM, SMALL_DESKTOP, generous_site, load_dungeon, send_file
from tests.web.steps import new_room, take_seat

site = generous_site


@pytest.fixture
def master(site, visit) -> Mouse:
    path = new_room(site.url, "dungeon-desu", bots=1, room={"side": "master"}, **ROOM)
    hands = Mouse(visit(path, viewport=SMALL_DESKTOP))
    take_seat(hands.page)
    load_dungeon(hands)
    return hands


def test_an_illegal_dungeon_says_why_and_where_and_cannot_open(master):
    master["[data-square=f7]"].drag_to(master["[data-square=f5]"])

    expect(master["[data-problem=chip_at_start]"]).to_contain_text("f5")
    master.reads("f5", "starting area")
    expect(master["[data-choice=ready]"]).to_have_count(0)
    assert_accessible(master.page)

    master.squares("f5", "f7")
    expect(master["[data-problem]"]).to_have_count(0)
    expect(master["[data-choice=ready]"]).to_be_enabled()


def test_an_edited_dungeon_is_saved_comes_back_and_outlasts_a_file_that_does_not_fit(master):
    master.choose("place:block")
    master.squares("k9", "i7")  # the second click is on a block, and takes it off
    master.press("[data-tool=sheets]")
    master.squares("j10", "j11")
    with master.page.expect_download() as download:
        master.press("[data-draft=save]")
    text = download.value.path().read_text("utf-8")

    saved = json.loads(text)
    assert saved["sheets"] == ["e5", "i5", "e9", "i10"]
    assert set(saved["blocks"]) == {"i8", "h10", "k10"}
    assert saved["master"] == "l13"

    master.choose("clear")
    expect(master["[data-problem=cores_missing]"]).to_be_visible()
    send_file(master, text)
    master.reads("k10", "block")
    master.reads("l11", "core")

    send_file(master, json.dumps(DUNGEON | {"sheets": ["e5"]}))
    expect(master[".toasts"]).to_contain_text("this room plays with 4")
    master.reads("l11", "core")


def test_redeal_asks_before_it_throws_edits_away_and_an_unfinished_dungeon_is_saved(master):
    master.choose("remove")
    master.squares("l6")
    master["[data-choice=new_dungeon]"].click()
    master.press("[data-confirm=no]")
    assert master.sent[-1]["kind"] == "remove"

    with master.page.expect_download() as download:
        master.press("[data-draft=save]")
    assert sorted(json.loads(download.value.path().read_text("utf-8"))["cores"]) == ["e12", "f7", "l10"]

    master.choose("new_dungeon")
    expect(master["[data-problem]"]).to_have_count(0)


def test_what_the_heroes_see_covers_every_chip(master):
    chips = len(DUNGEON["cores"] + DUNGEON["chests"] + DUNGEON["traps"])
    face_down = master["[data-square][aria-label*=face-down]"]
    expect(face_down).to_have_count(0)

    master.press("[data-lens=heroes]")
    expect(face_down).to_have_count(chips)
    master.press("[data-lens=heroes]")
    expect(face_down).to_have_count(0)
