"""The switch, the service worker and the manifest.

A browser's own push service is on the internet, so `PushManager` is stood in for, and DevTools hands the
worker its push.
"""

import json

import pytest
from playwright.sync_api import expect

from fusefuda.notices.message import Message, push_json
from tests.notices.receivers import Device
from tests.support.server import Server
from tests.web.browser import LAN_HOST, assert_accessible
from tests.web.steps import control, new_room, take_seat, words

LISTED = "127.0.0.1:9"
"""No turn falls due in these tests, so nothing is sent there."""
STAND_IN = """(json) => {
    let held = null;
    Object.defineProperty(Notification, "permission", {get: () => "granted"});
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => held;
    PushManager.prototype.subscribe = async ({applicationServerKey}) => {
        window.serverKey = applicationServerKey;
        return held = {...json, options: {}, toJSON: () => json, unsubscribe: async () => (held = null)};
    };
}"""


@pytest.fixture(scope="module")
def site():
    with Server("--push-services", LISTED) as server:
        yield server


def in_a_slow_lobby(visit, site, device, **context):
    page = visit(**context)
    page.add_init_script(f"({STAND_IN})({json.dumps(device.subscription)})")
    page.goto(site.url + new_room(site.url, "shell-game", room={"pace": 2}))
    return take_seat(page)


def switch(page):
    return control(page, "web.notices", role="checkbox")


def test_the_switch_subscribes_renews_at_the_next_visit_and_unsubscribes(visit, site):
    device = Device(f"https://{LISTED}")
    page = in_a_slow_lobby(visit, site, device, locale="ja-JP", phone=True)
    with page.expect_response("**/api/push/subscribe") as subscribed:
        switch(page).click()
    sent = subscribed.value.request.post_data_json
    assert subscribed.value.ok and (sent["subscription"], sent["language"]) == (device.subscription, "ja")
    assert page.evaluate("serverKey") == page.request.get(f"{site.url}/api/push").json()["key"]
    expect(page.locator("[data-notices]")).to_contain_text(words(page, "web.notices.about"))
    assert_accessible(page)

    with page.expect_response("**/api/push/subscribe"):
        page.reload()
    expect(switch(page)).to_be_checked()
    with page.expect_response("**/api/push/unsubscribe") as ended:
        switch(page).click()
    assert ended.value.ok
    assert ended.value.request.post_data_json == {"key": sent["key"], "endpoint": device.endpoint}


def test_the_switch_stays_off_and_says_why_if_the_server_refuses(visit, site):
    page = in_a_slow_lobby(visit, site, Device("https://127.0.0.1:10"), failing_requests=True)
    switch(page).click()
    expect(page.locator("[data-notices]")).to_contain_text(words(page, "error.bad_request.push_service"))
    expect(switch(page)).not_to_be_checked()


def test_over_plain_http_the_switch_says_that_https_is_needed(visit, site):
    page = visit(f"http://{LAN_HOST}:{site.port}/")
    control(page, "web.settings").click()
    expect(switch(page)).to_be_disabled()
    expect(page.locator("[data-notices]")).to_contain_text(words(page, "web.notices.insecure"))


def test_the_worker_shows_a_push_with_its_deadline_in_the_devices_time(visit, site):
    page = visit()
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('service-worker.js')")
    page.evaluate("navigator.serviceWorker.ready")
    worker, deadline = started.value, 1_900_000_000_000
    # The headless shell has no notification centre.
    worker.evaluate("""() => {
        self.shown = new Promise((done) => (registration.showNotification = async (...all) => done(all)));
    }""")
    message = Message("turn", "shell-game", {"en": "Shells"}, "p1", "Ann", ("<b>Ben",), "ABC123", deadline)
    push = {"origin": site.url, "data": push_json(message, "en").decode()}
    tools, known = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: known.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    while not known:
        page.wait_for_timeout(20)
    tools.send("ServiceWorker.deliverPushMessage", {**push, "registrationId": known[0]["registrationId"]})
    title, options = worker.evaluate("shown")
    assert (title, options["data"]) == ("Your move", f"{site.url}/r/ABC123")
    assert options["body"].startswith("Shells with <b>Ben\nMove by ")
    assert f":{worker.evaluate('(at) => new Date(at).getMinutes()', deadline):02}" in options["body"]


def test_the_manifest_starts_the_app_at_the_root_with_icons_that_exist(visit, site):
    page = visit(new_room(site.url, "shell-game"))
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = read["manifest"]
    assert not read["errors"] and manifest["startUrl"] == manifest["scope"] == f"{site.url}/"
    for icon in json.loads(read["data"])["icons"]:
        answer = page.request.get(f"{site.url}/static/{icon['src']}")
        assert answer.headers["content-type"] == icon["type"]
        assert icon["sizes"].startswith(f"{int.from_bytes(answer.body()[16:20])}x")
