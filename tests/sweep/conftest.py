import sys
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.sweep.screen import KINDS, Screen
from tests.web.browser import Visitors, chromium


@pytest.fixture(scope="module")
def site():
    command = [sys.executable, str(Path(__file__).with_name("fixed_seed.py"))]
    with Server("--claim-after", "1", command=command) as server:
        yield server


@pytest.fixture(scope="module")
def visitors(site):
    with chromium() as browser:
        yield Visitors(browser, site.url)


@pytest.fixture(scope="module")
def open_screens(visitors):
    return {kind: Screen(visitors, kind) for kind in KINDS}


@pytest.fixture
def screens(open_screens, visitors):
    """The four screens by kind. A console error in any of them fails the test."""
    visitors.faults.clear()
    for screen in open_screens.values():
        screen.faults.clear()
    yield open_screens
    assert not visitors.faults, "\n".join(visitors.faults)
