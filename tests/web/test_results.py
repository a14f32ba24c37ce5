"""Rated play, a player's results and the leaderboard, through the page."""

import re

from playwright.sync_api import expect
from websockets.sync.client import connect

from fusefuda_protocol.codes import new_token
from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.session import Session
from tests.web.browser import assert_accessible
from tests.web.steps import control, new_room, resign, take_seat, words

GAME = "dungeon-desu"
CARD = f"[data-game={GAME}]"


def tick_rated(page):
    control(page, "rated.choose", role="checkbox").click()


def test_a_rated_match_is_agreed_to_counted_and_listed_only_by_choice(visit, site):
    path, name = new_room(site.url, GAME, room={"side": "heroes"}), "<b>Ann"
    ann, ben = (take_seat(visit(path, phone=True, locale="ja-JP"), each) for each in (name, "Ben"))
    tick_rated(ann)
    expect(ben.locator("[data-rated]")).to_have_text(words(ben, "rated.terms"))
    assert_accessible(ben)
    for page in (ann, ben):
        control(page, "rated.ready").click()
    expect(ben.locator(".table .badge.gold")).to_have_text(words(ben, "rated.mark"))
    resign(ben)
    changes = ann.locator(".rating-changes strong")
    expect(changes).to_have_text([re.compile(rf"^{name}.*\d+\?.*\+\d+"), re.compile(r"^Ben.*\d+\?.*-\d+")])
    rating = re.search(r"\d+\?", changes.first.inner_text())[0]
    assert_accessible(ann)

    control(ann, "results.link", role="link").click()
    expect(ann.locator(".rating")).to_have_text(words(ann, "results.rating.is", rating=rating, count=1))
    expect(ann.locator(CARD)).to_contain_text(words(ann, "results.provisional"))
    expect(ann.locator(".figures td")).to_have_text(["勇者側", "1", "0", "0"])
    expect(ann.locator(".room-row")).to_contain_text("Ben")
    expect(control(ann, "results.open", role="link")).to_have_attribute("href", site.url + path)
    assert_accessible(ann)

    control(ann, "results.board", role="tab").click()
    row = ann.locator(f"{CARD} tr", has_text=name)
    expect(ann.locator(CARD)).not_to_contain_text(words(ann, "web.loading"))
    expect(row).to_have_count(0)
    assert_accessible(ann)
    control(ann, "results.board.join").dblclick()
    expect(row).to_contain_text(rating)
    assert_accessible(ann)
    control(ann, "results.board.leave").click()
    expect(ann.locator(CARD)).to_contain_text(words(ann, "results.board.empty"))


def test_the_lobby_and_the_table_say_why_a_match_cannot_be_rated(visit, site):
    path = new_room(site.url, GAME, room={"rated": True})
    page = take_seat(visit(path))
    with connect(
        site.url.replace("http", "ws") + path.replace("/r/", "/ws/"), proxy=None, subprotocols=[SUBPROTOCOL]
    ) as socket:
        old = Session("Ben", profile=new_token())
        socket.send(old.hello())
        expect(page.locator("[data-rated]")).to_contain_text(words(page, "rated.why.old_client"))
        while not old.prompt:
            old.receive(socket.recv(10))
        socket.send(old.act({"kind": "ready"}))
        control(page, "choice.ready").click()
        expect(page.locator(".beside")).to_contain_text(words(page, "rated.not", why="old_client"))
        expect(page.locator(".table .badge.gold")).to_have_count(0)


def test_two_who_ask_for_a_rated_quick_match_get_one_with_no_further_question(visit):
    pages = [visit(), visit()]
    for page in pages:
        control(page, "web.quick", CARD).click()
        tick_rated(page)
        control(page, "web.quick.find").click()
    for page in pages:
        expect(page.locator(".table .badge.gold")).to_have_text("Rated")


def test_a_newcomer_is_told_how_results_come(visit):
    page = visit()
    control(page, "results.link", role="link").click()
    expect(page.locator(".results")).to_contain_text(words(page, "results.none"))
    control(page, "results.board", role="tab").click()
    expect(page.locator(CARD)).to_contain_text(words(page, "results.board.first"))
