"""Chromium, behind real nginx, at a server that compresses."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.web.steps import control, resign
from tests.web.test_behind_a_proxy import proxied  # noqa: F401


@pytest.fixture(scope="module")
def site():
    with Server("--compress") as server:
        yield server


def test_a_match_is_played_over_a_compressed_socket(visit, proxied):  # noqa: F811
    page = visit(proxied, ignore_https_errors=True)
    network, handshakes = page.context.new_cdp_session(page), []
    network.on("Network.webSocketHandshakeResponseReceived", lambda seen: handshakes.append(str(seen)))
    network.send("Network.enable")
    control(page, "web.invite", "[data-game=dungeon-desu]").click()
    control(page, "web.lobby.add_bot").click()
    page.locator("[data-kind=ready]").click()
    resign(page)
    expect(control(page, "web.replay.watch", role="link")).to_be_visible()
    assert len(handshakes) == 1
    assert "permessage-deflate" in handshakes[0]
