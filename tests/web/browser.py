"""Pages in the system's Chromium that keep a list of what went wrong in them."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, expect, sync_playwright

WEB = Path(__file__).parents[2] / "clients" / "web"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1366, "height": 820}
PATIENCE_MS = 60_000
# A name for the loopback address that is not a secure context, as a host's address on a LAN is not.
LAN_HOST = "table.test"

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The address bar's pop-ups and a spare renderer, started for every visitor, would double the tests' work.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,LensOverlay,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
# Chromium itself logs every failed request; the client has no way to keep these out of the console.
_FAILED_REQUEST = re.compile(r"Failed to load resource|WebSocket connection to .* failed")


def chromium_program() -> str:
    """The headless shell is the same engine without the browser's own windows, and far cheaper to run."""
    names = (
        os.environ.get("CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or name it in the variable CHROMIUM."
    return program


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = [
            *_QUIET,
            f"--disable-features={_UNUSED}",
            f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
        ]
        browser = playwright.chromium.launch(executable_path=chromium_program(), args=arguments)
        yield browser
        browser.close()


class Visitors:
    """Opens pages, each as another person on another device."""

    def __init__(self, browser: Browser, server_url: str) -> None:
        self.faults: list[str] = []
        self._browser = browser
        self._server_url = server_url
        self._contexts: list[BrowserContext] = []

    def __call__(
        self, path: str = "/", *, phone: bool = False, failing_requests: bool = False, **context: Any
    ) -> Page:
        """Open `path`, or a whole URL. `failing_requests` is for tests that cause a refusal or an outage.

        `context` goes to Playwright: `locale="ja-JP"`, `color_scheme="dark"`, `reduced_motion=None`.
        """
        url = path if "://" in path else self._server_url + path
        device = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}
        visitor = self._browser.new_context(
            **{"locale": "en-GB", "reduced_motion": "reduce"} | device | context
        )
        visitor.set_default_timeout(PATIENCE_MS)
        self._contexts.append(visitor)

        def hear(message: ConsoleMessage) -> None:
            excused = failing_requests and _FAILED_REQUEST.search(message.text)
            if (message.type == "error" and not excused) or message.text.startswith("No text for"):
                self.faults.append(message.text)

        def watch(address: str) -> None:
            if (
                urlsplit(address).scheme.startswith("http")
                and urlsplit(address).netloc != urlsplit(url).netloc
            ):
                self.faults.append(f"A request to a third party: {address}")

        visitor.on("console", hear)
        visitor.on("weberror", lambda error: self.faults.append(error.error.stack or error.error.message))
        visitor.on("request", lambda request: watch(request.url))
        page = visitor.new_page()
        page.goto(url)
        return page

    def close(self) -> None:
        while self._contexts:
            self._contexts.pop().close()


def assert_accessible(page: Page) -> None:
    """No serious or critical axe-core finding, and nothing that makes the page scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then((result) => result.violations)"
    )
    findings = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not findings, "\n".join(findings)
    assert page.viewport_size
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
