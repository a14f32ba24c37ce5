import contextlib
import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from fusefuda_cli.scene import Scene
from tests.support.redis_server import RedisServer
from tests.support.server import Server

_UNHURRIED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=100, **_UNHURRIED)
settings.register_profile("long", max_examples=5000, **_UNHURRIED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A worker holds every collected test, and Python's own schedule would walk them all again and again.
gc.set_threshold(50_000)

# A shell's background job ignores interrupts, and so would the clients that tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

_LONG_FILES_FIRST = (
    "tests/loadtest/",
    "tests/sweep/",
    "tests/web/",
    "tests/games/",
    "tests/secrecy/",
    "tests/whole/",
    "tests/app/",
    "tests/deploy/",
    "tests/rooms/test_comings",
    "tests/rooms/test_stateful",
)


def pytest_collection_modifyitems(items):
    """So that no worker is left alone with a long file at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(_LONG_FILES_FIRST))


@pytest.fixture(scope="session")
def server():
    """One server for all the tests that leave it running."""
    with Server() as running:
        yield running


@pytest.fixture(autouse=True)
def board_errors(monkeypatch):
    """The terminal hides a board's errors, so fail the test here. A test that expects some clears them."""
    errors, report = [], Scene.report_failure
    monkeypatch.setattr(
        Scene, "report_failure", lambda scene, error: (errors.append(error), report(scene, error))
    )
    yield errors
    if errors:
        raise errors[0]


class Nodes:
    """Where two players sit: one process on SQLite, or one node each on Redis."""

    def __init__(self, servers):
        self.servers = servers
        self.urls = [servers[0].url, servers[-1].url]

    def restart(self):
        for each in self.servers:
            each.kill()
        for each in self.servers:
            each.start()


@contextlib.contextmanager
def running_nodes(store, *flags):
    with contextlib.ExitStack() as stack:
        if store == "sqlite":
            yield Nodes([stack.enter_context(Server(*flags))])
        else:
            url = stack.enter_context(RedisServer()).url
            yield Nodes([stack.enter_context(Server(*flags, store=url)) for _ in range(2)])


@pytest.fixture(scope="session", params=["sqlite", "redis"])
def nodes(request):
    """Tests that use it run on both stores. A seat can be claimed after a second."""
    with running_nodes(request.param, "--claim-after", "1") as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def hasty_nodes(request):
    """As `nodes`, but nobody is waited for longer than a second."""
    with running_nodes(request.param, "--claim-after", "1", "--away-after", "1") as running:
        yield running
