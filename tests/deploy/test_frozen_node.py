"""A frozen node accepts connections and answers nothing. Our nginx leads players past it."""

import asyncio
import re
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from deploy.cluster import running_cluster
from deploy.proxy import CONFIGURATION, Proxy
from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.messages import Snapshot
from fusefuda_protocol.session import Session
from tests.support.player import http as fetch

GAME = "dungeon-desu"
SETTINGS = (CONFIGURATION / "nginx.conf").read_text()
PROBE_SECONDS = int(re.search(r"proxy_read_timeout (\d+)ms", SETTINGS)[1]) / 1000


def measured(node, name):
    return float(re.search(rf"^fusefuda_{name} (.+)", fetch(f"{node.url}/metrics")[1], re.M)[1])


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster"), "--max-lag", "0") as running:
        yield running


@contextmanager
def frozen(node):
    node.freeze()
    try:
        yield
    finally:
        node.wake()
        node.wait_until_ready()


async def test_a_player_whose_node_freezes_is_back_in_her_seat_at_the_first_try(cluster):
    """The client takes up to 26 s to give its socket up, which leaves time for one try within 30 s."""
    session, tries = Session("Ann"), []
    async with Api(cluster.proxy.url) as api:
        code = await api.create_room(NewRoom(GAME))
        async with Client(cluster.proxy.url, code, session) as client:
            async for message in client:
                if isinstance(message, Snapshot):
                    break
            with frozen(max(cluster.nodes, key=lambda node: measured(node, "sockets"))):
                assert (await api.room(code)).code == code
                async for message in client:
                    if isinstance(message, Reconnecting):
                        tries.append(message.attempt)
                    elif isinstance(message, Snapshot):
                        break
    assert (tries, session.seat) == ([1], "p1")
    assert 26 + PROBE_SECONDS < 30


async def test_rooms_are_made_past_a_frozen_node_and_it_makes_none_when_it_wakes(cluster):
    node = cluster.nodes[0]
    rooms_made = node.log.read_text().count("room_created")
    timeouts = cluster.proxy.log.read_text().count("timed out")
    with frozen(node):
        async with Api(cluster.proxy.url) as api:
            codes = await asyncio.gather(*(api.create_room(NewRoom(GAME)) for _ in range(30)))
    assert len(set(codes)) == 30
    assert cluster.proxy.log.read_text().count("timed out") > timeouts
    node.stop()
    assert node.log.read_text().count("room_created") == rooms_made
    node.start()


@contextmanager
def slow_nodes(slow_probes):
    """A proxy before two stand-ins that take their time, and the list of the requests that they get."""
    requests = []

    class Slow(BaseHTTPRequestHandler):
        def answer(self):
            if self.path != "/healthz":
                requests.append((self.command, self.path))
            if self.path != "/healthz" or slow_probes:
                time.sleep(PROBE_SECONDS * 1.5)
            self.send_response(200)
            self.end_headers()

        do_GET = do_HEAD = do_POST = answer

    with ExitStack() as stack:
        servers = [stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Slow)) for _ in range(2)]
        for server in servers:
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            stack.callback(server.shutdown)
        yield stack.enter_context(Proxy([server.server_port for server in servers])), requests


async def test_a_slow_replay_is_waited_for():
    with slow_nodes(slow_probes=False) as (proxy, requests):
        async with Api(proxy.url) as api:
            await api.replay("ABCDEF")
    assert requests == [("GET", "/api/rooms/ABCDEF/replay")]


async def test_when_every_node_is_slow_a_post_still_reaches_one_and_only_once():
    with slow_nodes(slow_probes=True) as (proxy, requests):
        async with httpx.AsyncClient(trust_env=False, timeout=60) as browser:
            assert (await browser.post(f"{proxy.url}/api/rooms", json={})).status_code == 200
    assert requests == [("POST", "/api/rooms")]
