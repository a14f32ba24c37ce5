"""Play through the deployment's own nginx configuration, two nodes and Redis."""

import asyncio
import http.client
import re
import ssl
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import httpx
import psutil
import pytest
import trustme

from deploy.cluster import running_cluster
from deploy.processes import free_port
from deploy.proxy import Proxy
from fusefuda.app.limits import WRONG_CODES
from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.session import Session
from loadtest.games import options_for
from tests.support.player import Player, new_room, seat_all
from tests.support.player import http as fetch
from tests.web import steps
from tests.web.browser import Visitors, chromium

ROOT = Path(__file__).parents[2]
GAME = "dungeon-desu"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster"), "--max-lag", "0") as running:
        yield running


@pytest.fixture
def tls_proxy(cluster, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with Proxy([node.port for node in cluster.nodes], certificate=tmp_path / "site.pem") as proxy:
        yield proxy


def sockets_on(node):
    return int(float(re.search(r"^fusefuda_sockets (.+)", fetch(f"{node.url}/metrics")[1], re.M)[1]))


async def play_match(url, midway=None):
    """Two real clients play to the end. Returns their outcomes, and how often they had to reconnect."""
    async with Api(url) as api:
        code = await api.create_room(NewRoom(GAME, options_for(GAME, short=True)))
    actions = reconnects = 0

    async def play(name):
        nonlocal actions, reconnects
        session, random = Session(name), Random(name)
        async with Client(url, code, session) as client:
            async for message in client:
                reconnects += isinstance(message, Reconnecting)
                if session.view and "outcome" in session.view:
                    return session.view["outcome"]
                if session.prompt:
                    await client.act(random_action(session.prompt, random))
                    actions += 1
                    if actions == 8 and midway:
                        await asyncio.to_thread(midway)
        return None

    return await asyncio.gather(play("Ann"), play("Ben")), reconnects


async def test_a_match_is_played_over_tls_under_a_sub_path(tls_proxy):
    assert re.fullmatch(r"https://127\.0\.0\.1:\d+/play", tls_proxy.url)
    (first, second), reconnects = await play_match(tls_proxy.url)
    assert first == second is not None
    assert reconnects == 0


async def test_a_page_of_the_site_may_connect_through_the_proxy_and_a_strangers_may_not(cluster, tls_proxy):
    code = new_room(cluster.proxy.url, GAME)
    visitor = Player(role="spectator")
    assert await visitor.knock(tls_proxy.url, code, origin=tls_proxy.url.removesuffix("/play")) is None
    assert await visitor.knock(tls_proxy.url, code, origin="https://stranger.example") == "bad_origin"


def test_a_browser_takes_a_seat_over_tls_under_a_sub_path(cluster, tls_proxy):
    invitation = tls_proxy.url + steps.new_room(cluster.proxy.url, GAME, bots=1)
    with chromium() as browser:
        visit = Visitors(browser, tls_proxy.url)
        page = steps.take_seat(visit(invitation, ignore_https_errors=True))
        assert steps.next_prompt(page) is not None
        assert page.url.startswith(invitation)
    assert visit.faults == []


def test_the_sub_path_without_its_slash_redirects_and_nothing_is_served_outside_it(tls_proxy):
    with httpx.Client(verify=ssl.create_default_context(), trust_env=False) as browser:
        assert browser.get(tls_proxy.url).headers["location"] == "/play/"
        assert browser.get(f"{tls_proxy.url}/readyz").status_code == 200
        for path in ("/play/metrics", "/metrics", "/readyz"):
            assert browser.get(tls_proxy.url.replace("/play", path)).status_code == 404


@pytest.mark.parametrize(
    "path",
    ["/metrics", "/metrics/", "//metrics", "/%6detrics", "/metrics%0A", "/api/../metrics", "/metrics?a"],
)
def test_the_proxy_keeps_the_metrics_private(cluster, path):
    assert "fusefuda_rooms" in fetch(f"{cluster.nodes[0].url}/metrics")[1]
    with closing(http.client.HTTPConnection("127.0.0.1", cluster.proxy.port)) as connection:
        connection.request("GET", path)
        assert connection.getresponse().status == 404


async def test_a_rooms_players_meet_on_one_node_and_rooms_spread_over_both(cluster):
    homes = set()
    for rooms in range(40):
        while any(map(sockets_on, cluster.nodes)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        players = await seat_all(cluster.proxy.url, new_room(cluster.proxy.url, GAME), ready=False)
        homes.add(tuple(map(sockets_on, cluster.nodes)))
        for player in players:
            await player.leave()
        if len(homes) > 1 and rooms > 8:
            break
    assert homes == {(2, 0), (0, 2)}


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_players_move_to_the_other_node_by_themselves(cluster, ending):
    def end_their_node():
        getattr(max(cluster.nodes, key=sockets_on), ending)()

    try:
        (first, second), reconnects = await play_match(cluster.proxy.url, end_their_node)
    finally:
        for node in cluster.nodes:
            if not node.is_running:
                node.start()
    assert first == second is not None
    assert reconnects >= 2


def test_limits_count_the_clients_own_address_whatever_it_claims(cluster):
    def guess(source, claimed):
        connection = http.client.HTTPConnection("127.0.0.1", cluster.proxy.port, source_address=(source, 0))
        with closing(connection):
            connection.request("GET", "/api/rooms/ZZZZZZ", headers={"X-Forwarded-For": claimed})
            return connection.getresponse().status

    assert 429 in (guess("127.0.0.2", f"10.0.0.{n}") for n in range(2 * int(WRONG_CODES.burst)))
    assert guess("127.0.0.3", "127.0.0.2") == 404


def test_the_command_prints_its_address_and_leaves_no_process_behind(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "deploy.cluster", "--port", str(port), "--directory", str(tmp_path)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as running:
        try:
            assert f"Open http://127.0.0.1:{port}\n" in running.stdout
            assert fetch(f"http://127.0.0.1:{port}/readyz")[0] == 200
            children = psutil.Process(running.pid).children(recursive=True)
        finally:
            running.terminate()
    assert running.returncode == 0
    assert len(children) >= 4
    assert psutil.wait_procs(children, timeout=60)[1] == []
