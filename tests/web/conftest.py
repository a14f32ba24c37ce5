"""Playwright's blocking API holds the thread's event loop, so the browser does not outlive its module."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser

from tests.support.server import Server
from tests.web.browser import Visitors, chromium
from tests.web.steady_server import STEADY


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site() -> Iterator[Server]:
    with Server("--claim-after", "1", command=STEADY) as server:
        yield server


@pytest.fixture
def visit(browser: Browser, site: Server) -> Iterator[Visitors]:
    """Fails the test on a console error, an uncaught exception, a missing text or a third-party request."""
    visitors = Visitors(browser, site.url)
    yield visitors
    visitors.close()
    assert not visitors.faults, "\n".join(visitors.faults)
