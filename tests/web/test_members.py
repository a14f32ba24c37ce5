"""A club's server, on plain HTTP in a LAN and under a sub-path."""

import httpx
import pytest
from playwright.sync_api import expect

from fusefuda_protocol.codes import new_token
from tests.club.club import KEY, join_link
from tests.support.server import Server
from tests.web.browser import LAN_HOST, assert_accessible
from tests.web.steps import control, take_seat, words
from tests.web.test_behind_a_proxy import proxied  # noqa: F401


@pytest.fixture(scope="module")
def site():
    with Server("--club-key", KEY) as server:
        yield server


@pytest.fixture(params=["lan", "proxied"])
def root(request, site):
    return f"http://{LAN_HOST}:{site.port}/" if request.param == "lan" else request.getfixturevalue("proxied")


def test_an_invited_stranger_pastes_the_link_and_goes_on_to_the_room(visit, root, tmp_path):
    device = {"failing_requests": True, "ignore_https_errors": True}
    host = visit(join_link(root), **device)
    # The door lets her in by loading the page again.
    host.locator("[data-game=shell-game]").wait_for()
    control(host, "web.invite", "[data-game=shell-game]").click()
    invitation = control(host, "web.lobby.link", role="textbox").input_value()
    assert "lantern" not in invitation + host.url + host.content() + host.evaluate(
        "JSON.stringify(localStorage)"
    )

    guest = visit(invitation, phone=True, locale="ja-JP", **device)
    expect(guest.get_by_role("heading")).to_have_text("メンバー専用", use_inner_text=True)
    guest.get_by_role("textbox").fill(join_link(root, "an old key"))
    guest.keyboard.press("Enter")
    expect(guest.get_by_text(words(guest, "error.bad_club_key"))).to_be_visible()
    assert_accessible(guest)
    guest.screenshot(path=tmp_path / "door.png")
    guest.get_by_role("textbox").fill(join_link(root))
    guest.keyboard.press("Enter")
    guest.locator("input[name=nickname]").wait_for()
    take_seat(guest, "Ben")
    expect(host.locator(".room")).to_contain_text("Ben")
    assert [each["path"] for each in guest.context.cookies()] == [httpx.URL(root).path.rstrip("/") or "/"]

    # The membership is the profile's, so a lost cookie costs nothing.
    host.context.clear_cookies()
    host.reload()
    expect(host.locator(".room")).to_contain_text("Ben")
    host.goto(join_link(root))
    expect(host).to_have_url(root)


def test_another_device_gets_in_by_a_pairing_link_or_a_saved_key(visit, site):
    key = new_token()
    with httpx.Client(base_url=site.url, trust_env=False) as http:
        http.post("/club", json={"key": key, "club_key": KEY})
        code = http.post("/api/profile/pair", json={"key": key}).json()["code"]
    paired = visit(f"/#pair={code}", failing_requests=True)
    expect(paired.get_by_role("dialog")).to_be_visible()
    restored = visit(failing_requests=True)
    restored.get_by_role("textbox").fill(key)
    restored.keyboard.press("Enter")
    restored.locator("[data-game=shell-game]").wait_for()
    assert key in restored.evaluate("localStorage['fusefuda.profile']")
