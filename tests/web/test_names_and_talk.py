"""Names can be changed at any time, nothing that was said is lost, and an open tab follows an upgrade."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import msgpack
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

import fusefuda
from fusefuda_protocol.codes import new_token
from tests.support.server import Server
from tests.sweep.checks import faults_on
from tests.web.browser import assert_accessible
from tests.web.steps import control, new_room, say, seat_all, take_seat, until, words
from tests.web.test_healing import Wire

LAPTOP = {"width": 1366, "height": 768}
LINES_ON_A_SOCKET = 15


@contextmanager
def visitor(site, path, name, token=None):
    """Someone at a plain socket. Gives a function that sends a message and waits until it is dealt with."""
    address = f"ws{site.url[4:]}/ws/{path[-6:]}"
    with connect(address, subprotocols=["fusefuda.v1"], proxy=None, max_queue=None) as socket:

        def send(**message):
            socket.send(msgpack.packb(message))
            socket.send(msgpack.packb({"t": "ping", "id": 1}))
            while (answer := msgpack.unpackb(socket.recv(60)))["t"] != "pong":
                assert answer["t"] != "error", answer

        send(t="hello", name=name, role="player" if token else "spectator", token=token)
        yield send


def count_aloud(site, path, token, numbers):
    for at in range(0, len(numbers), LINES_ON_A_SOCKET):
        with visitor(site, path, "Ben", token) as send:
            for number in numbers[at : at + LINES_ON_A_SOCKET]:
                send(t="chat", text=str(number))


def rename(page, name, within="body"):
    field = page.locator(within).locator("input[name=nickname]")
    field.fill(name)
    field.press("Enter")


def open_tab(page, key):
    page.get_by_role("tab", name=words(page, key)).click()


def button(page, key, **facts):
    return page.get_by_role("button", name=words(page, key, **facts), exact=True)


def test_players_and_spectators_change_their_names_in_mid_match_and_see_when_one_is_numbered(visit, site):
    path = new_room(site.url, "shell-game")
    ann, ben = seat_all(visit, path, "Ann", "Ben")
    watcher = visit(f"{path}?watch", phone=True, locale="ja-JP")

    control(ben, "web.settings").click()
    ben.locator("dialog input[name=nickname]").fill("Benedict")
    ben.keyboard.press("Escape")
    expect(ann.locator("[data-event=renamed]")).to_have_text(["Ben is now called Benedict."])

    for page, given in ((ben, "ann 2"), (watcher, "ann 3")):
        open_tab(page, "web.people")
        rename(page, "ann")
        expect(page.locator(".name-taken")).to_have_text(
            words(page, "web.name.taken", wish="ann", name=given)
        )
        expect(page.locator("input[name=nickname]")).to_have_value(given)
    open_tab(ann, "web.people")
    expect(ann.locator(".people li bdi")).to_have_text(["Ann", "ann 2", "ann 3"])
    assert not faults_on(watcher)
    assert_accessible(watcher)


def test_a_second_device_or_a_reconnect_never_renames_a_seat(visit, site):
    path = new_room(site.url, "shell-game")
    first = visit(path)
    wire = Wire(first)
    take_seat(first, "Ann")
    second = visit("/")
    second.locator("input[name=nickname]").fill("Zed")
    second.goto(f"{site.url}{path}#seat={wire.sent[0]['token']}")
    expect(second.locator(".lobby input[name=nickname]")).to_have_value("Ann")

    wire.swallowing = {"down"}
    rename(second, "Anna")
    expect(second.locator(".seat strong")).to_have_text("Anna")
    wire.sockets[-1].close()
    expect(first.locator("input[name=nickname]")).to_have_value("Anna")

    wire.swallowing = {"up"}
    rename(first, "Annie")
    say(first, "lost too")
    first.locator(".unsent").wait_for()
    wire.sockets[-1].close()
    expect(second.locator(".seat strong")).to_have_text("Annie")
    assert [message["name"] for message in wire.sent if message["t"] == "hello"] == ["Ann", "", ""]


def test_a_newcomer_is_told_that_her_name_was_numbered(visit, site):
    path = new_room(site.url, "shell-game")
    with visitor(site, path, "Ann", new_token()):
        twin = take_seat(visit(path), "ANN")
        expect(twin.locator(".name-taken")).to_have_text("“ANN” is taken in this room, so you are “ANN 2”.")
        rename(twin, "Bea")
        expect(twin.locator("[data-seat=p2] strong")).to_have_text("Bea")
        expect(twin.locator(".name-taken")).to_have_count(0)


def test_a_returning_player_sees_where_she_left_off_and_can_page_back_to_the_start(visit, site):
    path, token = new_room(site.url, "shell-game"), new_token()
    ann = take_seat(visit(path, viewport=LAPTOP))
    lines, first_missed = ann.locator("[data-event=chat]"), ann.locator(".left-off + p")
    count_aloud(site, path, token, range(40))
    expect(lines).to_have_count(40)
    expect(first_missed).to_have_count(0)

    ann.goto("about:blank")
    count_aloud(site, path, token, range(40, 170))
    ann.goto(site.url + path)
    expect(first_missed).to_have_text("Ben: 40")
    ann.locator(".log").scroll_into_view_if_needed()
    expect(first_missed).to_be_in_viewport()
    expect(lines).to_have_count(160)
    assert not faults_on(ann)

    control(ann, "web.log.earlier").click()
    expect(lines).to_have_text([f"Ben: {number}" for number in range(170)])
    expect(ann.locator("[data-event=joined]")).to_have_count(2)
    expect(control(ann, "web.log.earlier")).to_have_count(0)


def test_chat_outlasts_a_busy_log_and_a_reconnect_neither_doubles_nor_drops_lines_that_look_alike(
    visit, site
):
    path, token = new_room(site.url, "shell-game"), new_token()
    ann = take_seat(visit(path))
    say(ann, "hello")
    ann.locator("[data-event=chat]").wait_for()
    for visits in range(5):
        with visitor(site, path, "", token) as ben:
            for number in range(LINES_ON_A_SOCKET):
                ben(t="rename", name=f"Ben {visits}-{number}")
    expect(ann.locator("[data-event=renamed]")).to_have_count(75)
    wire = Wire(ann)
    expect(ann.locator("[data-event=renamed]")).to_have_count(60)
    expect(ann.locator("[data-event=chat]")).to_have_text(["Ann: hello"])

    with visitor(site, path, "Ben", token) as ben:
        ben(t="chat", text="ha")
        expect(ann.locator("[data-event=chat]")).to_have_count(2)
        wire.swallowing = {"down"}
        ben(t="chat", text="ha")
        until(ann, lambda: wire.swallowed)
        wire.sockets[-1].close()
        expect(ann.locator(".left-off + p")).to_have_text("Ben: ha")
        expect(ann.locator("[data-event=chat]")).to_have_text(["Ann: hello", "Ben: ha", "Ben: ha"])


def test_spectators_are_counted_and_one_whom_the_host_removes_stays_out(visit, site):
    path = new_room(site.url, "shell-game")
    ann, pest = take_seat(visit(path, phone=True)), visit(f"{path}?watch")
    pest.locator("[data-people]").click()
    rename(pest, "Pest")
    with visitor(site, path, "Cho"):
        expect(ann.locator("[data-people]")).to_have_accessible_name("People Watching: 2")
        ann.locator("[data-people]").click()
        expect(ann.locator(".spectators bdi")).to_have_text(["Cho", "Pest"])
        expect(pest.locator(".spectators bdi")).to_have_count(2)
        expect(button(pest, "web.people.remove", name="Cho")).to_have_count(0)
        assert not faults_on(ann)
        button(ann, "web.people.remove", name="Pest").click()
        control(ann, "web.people.remove.yes").click()
        expect(ann.locator(".spectators bdi")).to_have_text(["Cho"])
    pest.evaluate("localStorage.removeItem('fusefuda.name')")
    pest.reload()
    expect(pest.locator("main")).to_contain_text(words(pest, "error.removed.by_host"))


def test_a_mute_hides_chat_and_pointing_outlasts_a_rename_and_a_reload_and_can_be_undone(visit, site):
    path = new_room(site.url, "maidens-quest", mode="coop", players=2)
    ann, ben = take_seat(visit(path), "Ann"), visit(path)
    wire = Wire(ben)
    take_seat(ben, "Ben")
    for page in (ann, ben):
        page.locator(".lobby [data-kind=ready]").click()
    open_tab(ann, "web.people")
    button(ann, "web.people.mute", name="Ben").click()
    open_tab(ann, "web.log")
    with visitor(site, path, "", wire.sent[0]["token"]) as send:
        send(t="point", at="here")
        send(t="chat", text="psst")
        send(t="rename", name="Benedict")
        send(t="chat", text="again")
        send(t="rename", name="Benny")
    expect(ann.locator("[data-event=renamed]")).to_have_count(2)
    assert ann.locator("[data-event=point], .toasts p, [role=tab] .badge").count() == 0
    assert not {"psst", "again", "points"} & set(ann.locator("[role=log]").text_content().split())

    ann.reload()
    say(ann, "quiet")
    expect(ann.locator("[data-event=chat]")).to_have_text(["Ann: quiet"])
    open_tab(ann, "web.people")
    button(ann, "web.people.mute", name="Benny").click()
    open_tab(ann, "web.chat")
    expect(ann.locator("[data-event=chat]")).to_have_text(["Ben: psst", "Benedict: again", "Ann: quiet"])
    open_tab(ann, "web.log")
    expect(ann.locator("[data-event=point]")).to_have_count(1)


def test_a_mute_does_not_fall_on_the_next_person_in_the_seat(visit, site):
    path = new_room(site.url, "shell-game")
    ann = take_seat(visit(path))
    with visitor(site, path, "Ben", new_token()) as ben:
        ann.locator("[data-people]").click()
        button(ann, "web.people.mute", name="Ben").click()
        ben(t="chat", text="psst")
        ann.keyboard.press("Escape")
    with visitor(site, path, "", ann.evaluate("JSON.parse(localStorage['fusefuda.seats'])[0].token")) as host:
        expect(ann.locator("[data-seat=p2]")).to_contain_text("Away")
        host(t="free_seat", seat="p2")
    with visitor(site, path, "Cho", new_token()) as cho:
        cho(t="chat", text="hello")
    expect(ann.locator("[data-event=chat]")).to_have_text(["Cho: hello"])


@pytest.fixture
def installed(tmp_path):
    """A server that runs from a copy of the package, and that copy."""
    package = shutil.copytree(Path(fusefuda.__file__).parent, tmp_path / "fusefuda")
    with Server(env={"PYTHONPATH": str(tmp_path)}) as server:
        yield server, package


def release_client(package, version):
    static = package / "app/static"
    old = (static / "version.txt").read_text()
    for path in (*static.glob("*.js"), static / "version.txt"):
        path.write_text(path.read_text("utf-8").replace(old, version), "utf-8")


def stays(page):
    """Lets twice the quiet time pass on the page's own clock, and says whether the page is still the same."""
    under_way = set()
    page.on("request", lambda request: under_way.add(request))
    page.on("requestfinished", lambda request: under_way.discard(request))
    page.on("requestfailed", lambda request: under_way.discard(request))
    page.evaluate("window.same = true")
    for _ in range(2):
        page.clock.fast_forward(3100)
        page.wait_for_timeout(100)
        while under_way:
            page.wait_for_timeout(100)
    return page.evaluate("window.same === true")


def test_after_an_upgrade_a_tab_says_so_and_reloads_once_nothing_would_be_lost(visit, installed):
    server, package = installed
    page = visit(server.url + new_room(server.url, "shell-game", 1), failing_requests=True, viewport=LAPTOP)
    page.clock.install()
    wire = Wire(page)
    take_seat(page).locator("[data-prompt-key=hide]").wait_for()
    notice = page.locator(".upgrade:visible")
    control(page, "web.rules").click()
    release_client(package, "new")
    server.restart()
    expect(notice).to_contain_text(words(page, "web.upgrade"))
    assert stays(page), "a dialog is open"

    page.keyboard.press("Escape")
    open_tab(page, "web.chat")
    page.locator("input[name=chat]").fill("half a li")
    assert stays(page), "she is typing"
    assert not faults_on(page)

    page.locator(".board h2").click()
    assert stays(page), "she has touched the board since her last answer"

    # Pongs still come, or the page would give the socket up and get its answer through on another.
    wire.swallowing = {"patch"}
    page.locator("[data-kind=slide]").first.click()
    assert stays(page), "her answer is on its way"

    with page.expect_event("load"):
        wire.sockets[-1].close()
    expect(page.locator("input[name=chat]")).to_have_value("half a li")
    assert stays(page)
    expect(notice).to_have_count(0)


def test_a_new_board_counts_too_and_old_and_new_nodes_cause_no_loop(visit, installed):
    server, package = installed
    page = visit(server.url + new_room(server.url, "dungeon-desu"), failing_requests=True, phone=True)
    page.clock.install()
    page.reload()
    take_seat(page)
    board = package / "games/dungeon_desu/board/board.js"
    old = board.read_bytes()
    with page.expect_event("load"):
        board.write_bytes(old + b"\n// newer")
        server.restart()
    page.locator(".lobby").wait_for()

    board.write_bytes(old)
    server.restart()
    expect(page.locator(".upgrade")).to_contain_text(words(page, "web.upgrade.manual"))
    assert stays(page)
    assert not faults_on(page)
    with page.expect_event("load"):
        control(page, "web.upgrade.reload").click()
    page.locator(".lobby").wait_for()

    release_client(package, "new")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".upgrade")).to_contain_text(words(page, "web.upgrade"))


def test_a_bot_is_named_in_the_language_of_the_page(visit, site):
    page = take_seat(visit(new_room(site.url, "shell-game", bots=1), locale="ja-JP"), "花子")
    expect(page.locator(".table .seats")).to_contain_text("ボット2")
    expect(page.locator(".room")).not_to_contain_text("Bot")
    page.goto(site.url)
    expect(page.locator("main")).to_contain_text("ボット2")


def test_a_chat_that_only_a_muted_person_spoke_in_does_not_claim_to_be_empty(visit, site):
    ann, ben = seat_all(visit, new_room(site.url, "shell-game"), "Ann", "Ben")
    say(ben, "Hello")
    ann.get_by_role("tab", name="People").click()
    ann.get_by_role("button", name="Mute Ben").click()
    ann.get_by_role("tab", name="Chat").click()
    expect(ann.locator(".tab-panel")).to_contain_text(words(ann, "web.chat.hidden"))
