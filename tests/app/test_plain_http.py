"""What browsers, curl and Prometheus really send."""

import json
import re
from pathlib import Path

import pytest

from fusefuda.app.network.plain_http import MAX_HEAD_BYTES
from fusefuda_protocol.messages import ERROR_CODES
from tests.support.player import Player, http, new_room
from tests.support.raw_http import ask, call, read_answer, request
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
ROOM = b'{"game": "shell-game"}'
FRIEND = "https://friend.example"
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")


@pytest.fixture(scope="module")
def shared():
    with Server("--allow-origin", "https://Friend.example/,*") as server:
        yield server


def answer(server, *arguments, **named):
    with call(server) as connection:
        return ask(connection, request(*arguments, **named))


def preflight(server, origin):
    asked = ("Access-Control-Request-Method: POST", "Access-Control-Request-Headers: content-type")
    return answer(server, "/api/rooms", f"Origin: {origin}", *asked, method="OPTIONS")


def test_a_preflight_is_allowed_for_the_named_origin_alone(shared, server):
    status, headers, _ = preflight(shared, FRIEND)
    assert (status, headers["access-control-allow-origin"]) == (200, FRIEND)
    for status, headers, _ in (preflight(shared, "https://other.example"), preflight(server, FRIEND)):
        assert status >= 400 and "access-control-allow-origin" not in headers


@pytest.mark.parametrize(("path", "status"), [("/api/games", 200), ("/api/rooms/ZZZZZZ", 404), ("/no", 404)])
def test_the_named_origin_alone_may_read_answers_and_refusals(shared, path, status):
    got, headers, _ = answer(shared, path, f"Origin: {FRIEND}")
    assert (got, headers["access-control-allow-origin"]) == (status, FRIEND)
    assert "access-control-allow-origin" not in answer(shared, path, "Origin: https://other.example")[1]


@pytest.mark.parametrize(
    ("framing", "body"),
    [
        (f"Content-Length: {len(ROOM)}", ROOM),
        ("Transfer-Encoding: chunked", b"%x\r\n%b\r\n0\r\n\r\n" % (len(ROOM), ROOM)),
    ],
)
def test_an_offer_of_http2_is_passed_over_and_the_body_is_read(server, framing, body):
    with call(server) as connection, connection.makefile("rb") as stream:
        connection.sendall(request("/api/rooms", *H2C, framing, method="POST", body=body) * 2)
        made = [read_answer(stream) for _ in range(2)]
        connection.sendall(request("/api/rooms", *H2C, framing, "Expect: 100-continue", method="POST"))
        assert read_answer(stream)[0] == 100
        connection.sendall(body)
        made.append(read_answer(stream))
    assert [status for status, _, _ in made] == [201] * 3
    assert len({json.loads(body)["code"] for _, _, body in made}) == 3


def test_the_server_is_no_proxy(server):
    assert answer(server, f"127.0.0.1:{server.port}", method="CONNECT")[0] == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": "a=" + "b" * 9000},
        {"Cookie": "a=" + "b" * (MAX_HEAD_BYTES - 1000)},
        {f"X-{number}": "y" for number in range(200)},
    ],
    ids=["9 KB of cookies", "63 KiB of cookies", "200 headers"],
)
async def test_a_head_within_the_limit_works_for_a_page_and_for_the_socket(server, headers):
    assert http(f"{server.url}/api/games", headers=headers)[0] == 200
    assert await Player().knock(server.url, new_room(server.url), additional_headers=headers) is None


def test_the_list_of_codes_has_all_that_the_server_raises_and_the_manual_has_the_same():
    source = "".join(file.read_text() for file in ROOT.glob("server/**/*.py"))
    assert set(re.findall(r'Refusal\(\s*"(\w+)"', source)) <= set(ERROR_CODES)
    table = (ROOT / "docs/protocol.md").read_text().split("| error code |")[1].split("\n\n")[0]
    documented = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]+", table, re.M)))
    assert sorted(documented) == sorted(ERROR_CODES)
