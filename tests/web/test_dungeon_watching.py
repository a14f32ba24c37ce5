"""What the board shows to someone who is not making the moves."""

import re
import tomllib
from importlib.resources import files

from playwright.sync_api import expect

from tests.web.browser import WEB, assert_accessible
from tests.web.dungeon_hands import Mouse
from tests.web.dungeon_stage import ROOM, generous_site, load_dungeon, sit_down
from tests.web.steps import new_room

site = generous_site
GAME = files("fusefuda.games.dungeon_desu")

# Notes each place where the Warrior is drawn, and each kind of effect, in the order that they appear.
_FILM = """() => {
    window.film = [];
    new MutationObserver(() => {
        const effects = [...document.querySelectorAll("[class^=dd-fx-]")].map((each) => each.classList[0]);
        for (const shot of [document.querySelector("[data-token=warrior]").style.transform, ...effects]) {
            if (!film.includes(shot)) film.push(shot);
        }
    }).observe(document.querySelector(".dd-stage"), { subtree: true, attributes: true, childList: true });
}"""


def drawn_at(square: str) -> str:
    return f"translate({(ord(square[0]) - ord('a')) * 40 + 20}px, {int(square[1:]) * 40 - 20}px)"


def test_a_walk_into_a_trap_is_acted_out_unless_motion_is_reduced(site, visit):
    path = new_room(site.url, "dungeon-desu", master="p1", **ROOM)
    master, heroes = Mouse(visit(path, phone=True)), Mouse(visit(path, phone=True))
    sit_down(master, heroes)
    load_dungeon(master)
    master.choose("ready")
    heroes.choose("ready")
    master.choose("pray")
    master.choose("end_turn")
    heroes.asked("heroes_turn")
    spectator = Mouse(visit(f"{path}?watch", phone=True, reduced_motion="no-preference"))
    spectator.reads("f7", "face-down")
    for watcher in (spectator, master):
        watcher.page.evaluate(_FILM)

    heroes.press("[data-unit=warrior]")
    heroes.squares("g6")
    master.choose("spring:poison_arrow")

    story = [drawn_at("f6"), drawn_at("g6"), "dd-fx-flip", "dd-fx-blast", "dd-fx-hurt"]
    for watcher, seen in ((spectator, story), (master, [drawn_at("g6"), "dd-fx-hurt"])):
        watcher.reads("g6", "poisoned")
        watcher[".dd:not([data-playing])"].wait_for()
        assert [shot for shot in watcher.page.evaluate("film") if shot in story] == seen
        expect(watcher[".dd-notices"]).to_contain_text("Poison Arrow")
        expect(watcher[".dd-trail"]).to_have_count(1)
    expect(spectator["[data-mark], .dd [data-choice], [data-panel=hand]"]).to_have_count(0)


def test_the_banner_says_your_move_only_when_the_others_have_been_seen_to_move(site, visit):
    path = new_room(site.url, "dungeon-desu", master="p1", **ROOM)
    master, heroes = Mouse(visit(path, phone=True)), Mouse(visit(path, phone=True))
    sit_down(master, heroes)
    load_dungeon(master)
    master.choose("ready")
    heroes.choose("ready")
    master.choose("pray")
    master.choose("end_turn")
    heroes.asked("heroes_turn")
    master.page.emulate_media(reduced_motion="no-preference")
    master.page.evaluate(
        """() => {
            window.said = new Set();
            const text = (part) => document.querySelector(part).textContent;
            new MutationObserver(() => document.querySelector(".dd[data-playing]") && said.add(text(".turn")))
                .observe(document.body, { subtree: true, attributes: true, characterData: true });
        }"""
    )
    heroes.press("[data-unit=warrior]")
    heroes.squares("g6")
    expect(master[".turn"]).to_have_text("Your move")
    said = master.page.evaluate("[...said]")
    assert "You are next" in said
    assert "Your move" not in said


def test_every_unit_of_the_classic_pack_has_a_drawing_of_its_own(visit):
    page = visit("/", phone=True)
    page.get_by_role("button", name="Rules").first.click()
    page.get_by_role("tab", name="Cards").click()
    drawings = {}
    for group in ("Heroes", "Monsters"):
        page.get_by_role("tab", name=group).click()
        page.locator("[data-kind-of=hero]" if group == "Heroes" else "[data-kind-of=slime]").wait_for()
        # Outlines alone are compared: no two may differ only in colour.
        drawings |= dict(
            page.locator("[data-kind-of]").evaluate_all(
                """(cards) => cards.map((card) => [
                    card.dataset.kindOf,
                    [...card.querySelectorAll(".dd-portrait path")].map((p) => p.getAttribute("d")).join(),
                ])"""
            )
        )
        expect(page.locator(".dd-portrait [fill^=hsl]")).to_have_count(0)  # only stand-ins are painted so
    assert_accessible(page)

    units = tomllib.loads((GAME / "content/pack.toml").read_text("utf-8"))["units"]
    assert drawings.keys() == units.keys()
    assert len(set(drawings.values())) == len(units)


def test_every_label_that_the_board_names_is_there_in_both_languages():
    labels = tomllib.loads((GAME / "content/texts/board.toml").read_text("utf-8"))
    source = "".join(file.read_text("utf-8") for file in (WEB / "src/games/dungeon_desu").rglob("*.ts*"))
    named = set(re.findall(r'"(board\.[\w.]+)"', source))

    assert len(named) > 50
    assert named <= labels.keys()
    for key, label in labels.items():
        facts = [set(re.findall(r"\{.*?\}", label[language])) for language in ("en", "ja")]
        assert facts[0] == facts[1], key
