"""A download costs the server a few pieces of it, however large it is and however slowly it is read."""

import asyncio
import contextlib
import gzip
import sys
from random import Random

import psutil
import pytest
from starlette.requests import Request

from fusefuda import shares
from fusefuda.app.assets import Asset
from fusefuda.app.downloads import PIECE_BYTES
from fusefuda.app.network.connections import CEILING
from tests.support.raw_http import ask, call, read_answer, request
from tests.support.server import Server

LARGE = Random(1).randbytes(2 * 2**20).hex().encode()
GZIP = "Accept-Encoding: gzip"
WITH_OTHER_FILES = """
import pathlib, sys
from fusefuda.app.assets import WebClient
from fusefuda.command import main
WebClient.__init__.__defaults__ = (pathlib.Path(sys.argv.pop(1)),)
main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("static")
    (folder / "large.txt").write_bytes(LARGE)
    command = [sys.executable, "-c", WITH_OTHER_FILES, str(folder)]
    with Server("--trusted-proxies", "127.0.0.9", command=command, rate_limits=True) as server:
        with call(server) as first:
            assert ask(first, request("/static/large.txt"))[2] == LARGE
        yield server
        assert '"error"' not in server.log


@pytest.mark.parametrize(
    ("source", "headers", "pipelined"),
    [("127.0.1.1", [], 1), ("127.0.1.2", [GZIP], 1), ("127.0.1.3", [], 1000)],
    ids=["plain", "gzip", "pipelined"],
)
def test_two_hundred_downloads_that_nobody_reads_hold_little_memory(site, source, headers, pipelined):
    process = psutil.Process(site.pid)
    before = process.memory_info().rss
    with contextlib.ExitStack() as stack:
        idlers = [stack.enter_context(call(site, source)) for _ in range(200)]
        for idler in idlers:
            idler.sendall(request("/static/large.txt", *headers) * pipelined)
        assert {idler.recv(12) for idler in idlers} == {b"HTTP/1.1 200"}
        # An address takes turns with itself, so after this the others have gone as far as they can.
        with call(site, source) as reader:
            assert ask(reader, request("/static/large.txt"))[2] == LARGE
        assert process.memory_info().rss - before < 80 * 2**20


def test_pipelined_requests_are_answered_whole_and_in_order(site):
    large, small = request("/static/large.txt"), request("/healthz")
    with call(site) as connection, connection.makefile("rb") as stream:
        connection.sendall(large + small * 200 + request("/static/large.txt", GZIP))
        first, *between, last = [read_answer(stream)[2] for _ in range(202)]
    assert first == gzip.decompress(last) == LARGE
    assert set(between) == {b'{"status":"ok"}'}


def test_a_pipeline_without_end_is_cut_off(site):
    with call(site, "127.0.1.4") as connection, pytest.raises(ConnectionError):
        connection.sendall(request("/healthz") * 1_000_000)


def test_behind_a_proxy_an_address_may_leave_only_so_many_downloads_unread(site):
    greedy = request("/static/large.txt", GZIP, "X-Forwarded-For: 203.0.113.1")
    with contextlib.ExitStack() as stack:
        for _ in range(CEILING + 1):
            idler = stack.enter_context(call(site, "127.0.0.9"))
            idler.sendall(greedy)
            status = idler.recv(12)
        assert status == b"HTTP/1.1 429"
        with call(site, "127.0.0.9") as other:
            assert ask(other, request("/api/games", "X-Forwarded-For: 203.0.113.2"))[0] == 200


async def sent_by(asset, method="GET", peer_stays=True):
    scope, sent = {"type": "http", "method": method, "headers": []}, []

    async def receive():
        return await asyncio.Future() if peer_stays else {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    await asset.response(Request(scope))(scope, receive, send)
    return dict(sent[0]["headers"]), [each["body"] for each in sent[1:]]


@pytest.mark.parametrize("size", [0, 1, PIECE_BYTES, PIECE_BYTES + 1, 3 * PIECE_BYTES])
async def test_an_asset_made_from_gzip_arrives_whole_at_any_size(size):
    headers, pieces = await sent_by(Asset.from_gzip(gzip.compress(LARGE[:size]), "text/plain"))
    assert b"".join(pieces) == LARGE[:size]
    assert int(headers[b"content-length"]) == size


async def test_nothing_is_unpacked_for_a_head_request_and_little_for_a_peer_that_has_gone():
    asset = Asset(LARGE[: 20 * PIECE_BYTES], "text/plain")
    assert (await sent_by(asset, "HEAD"))[1] == [b""]
    assert len((await sent_by(asset, peer_stays=False))[1]) == 1


async def test_a_download_waits_while_its_address_is_in_debt():
    share = shares.Share("203.0.113.1")
    share.charge(3600)
    shares.current.set(share)
    download = asyncio.create_task(sent_by(Asset(LARGE[: 2 * PIECE_BYTES], "text/plain")))
    for _ in range(20):
        await asyncio.sleep(0)
    assert share.waiting == 1
    download.cancel()
