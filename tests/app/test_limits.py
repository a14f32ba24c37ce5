"""Rate limits, on a server that has them on. Each test comes from an address of its own, by proxy header."""

import asyncio
import contextlib
import itertools
import socket
import sys

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from fusefuda.app import limits
from fusefuda_protocol.codes import new_code
from tests.support.player import Player, http, new_room, open_socket, seat_all
from tests.support.server import Server
from tests.support.waiting import eventually

_addresses = (f"203.0.113.{last}" for last in itertools.count(1))
ROOM = {"game": "shell-game"}
# No allowance fills up again, however long a test takes.
TIME_STANDS_STILL = """
from fusefuda.app import limits
from fusefuda.command import main
limits.monotonic = lambda: 0
main()
"""


@pytest.fixture(scope="module")
def limited():
    flags = ("--trusted-proxies", "127.0.0.1", "--allow-origin", "https://friend.example")
    with Server(*flags, rate_limits=True, command=[sys.executable, "-c", TIME_STANDS_STILL]) as it:
        yield it


@pytest.fixture
def home():
    return {"X-Forwarded-For": next(_addresses)}


def statuses_until_refused(request):
    return list(itertools.takewhile(lambda status: status != 429, (request() for _ in range(1000))))


async def test_a_classroom_behind_one_address_can_play(limited, home):
    async def pair():
        code = http(f"{limited.url}/api/rooms", ROOM, home)[1]["code"]
        players = [await Player().join(limited.url, code, additional_headers=home) for _ in range(2)]
        await asyncio.gather(*(player.play() for player in players))
        return players

    pupils = [player for players in await asyncio.gather(*(pair() for _ in range(30))) for player in players]
    assert [error for pupil in pupils for error in pupil.errors] == []


def test_one_address_can_make_only_so_many_rooms(limited, home):
    made = statuses_until_refused(lambda: http(f"{limited.url}/api/rooms", ROOM, home)[0])
    assert len(made) == limits.NEW_ROOMS.burst
    assert http(f"{limited.url}/api/rooms", ROOM, {"X-Forwarded-For": next(_addresses)})[0] == 201


async def test_a_rematch_counts_as_a_new_room(limited, home):
    code = new_room(limited.url, bots=1)
    ann = await Player().join(limited.url, code, additional_headers=home)
    await ann.act(kind="ready")
    await ann.ask(t="resign")
    statuses_until_refused(lambda: http(f"{limited.url}/api/rooms", ROOM, home)[0])
    assert await ann.ask(t="rematch") == "rate_limited"


def test_a_forwarded_address_is_believed_only_from_a_named_proxy():
    with Server(rate_limits=True) as direct:
        forged = ({"X-Forwarded-For": f"198.51.{n // 250}.{n % 250}"} for n in itertools.count())
        made = statuses_until_refused(lambda: http(f"{direct.url}/api/rooms", ROOM, next(forged))[0])
    assert len(made) < 2 * limits.NEW_ROOMS.burst


def test_an_ipv6_client_key_counts_as_one_address(limited):
    hosts = ({"X-Forwarded-For": f"2001:db8:1:2::{n:x}"} for n in itertools.count(1))
    made = statuses_until_refused(lambda: http(f"{limited.url}/api/rooms", ROOM, next(hosts))[0])
    assert len(made) < 2 * limits.NEW_ROOMS.burst


async def test_one_who_guesses_codes_finds_no_more_rooms_but_the_seated_get_back_in(limited, home):
    code = new_room(limited.url)
    seated = await Player().join(limited.url, code, additional_headers=home)
    guesses = statuses_until_refused(lambda: http(f"{limited.url}/api/rooms/{new_code()}", None, home)[0])
    assert len(guesses) == limits.WRONG_CODES.burst
    assert await Player().knock(limited.url, code, additional_headers=home) == "rate_limited"
    assert await seated.knock(limited.url, code, additional_headers=home) is None


async def test_one_address_can_hold_only_so_many_sockets(limited, home):
    code = new_room(limited.url)
    watchers = [Player("Wes", "spectator") for _ in range(limits.SOCKETS_PER_ADDRESS)]
    for watcher in watchers:
        await watcher.join(limited.url, code, additional_headers=home)
    async with open_socket(limited.url, code, additional_headers=home) as one_more:
        assert msgpack.unpackb(await one_more.recv())["code"] == "rate_limited"
    await asyncio.gather(*(watcher.leave() for watcher in watchers))
    assert await watchers[0].knock(limited.url, code, additional_headers=home) is None


async def test_a_flood_is_refused_and_then_closed_while_the_match_goes_on(limited):
    hider, seeker = await seat_all(limited.url, new_room(limited.url))
    with contextlib.suppress(ConnectionClosed):
        for number in range(5000):
            await seeker.socket.send(msgpack.packb({"t": "chat", "text": "spam", "id": number}))
    await seeker.until(lambda: seeker.closed)
    assert {error.code for error in seeker.errors} == {"rate_limited"}
    assert await hider.act(kind="ready") is None
    assert limits.TALK.burst <= len(hider.heard("chat")) < 200


@pytest.mark.parametrize(
    "frame", [b"\x89\x80\0\0\0\0", b"\x00\x80\0\0\0\0"], ids=["pings", "empty fragments"]
)
async def test_a_flood_of_frames_that_make_no_message_is_cut_off(limited, frame):
    player = await Player().join(limited.url, new_room(limited.url))
    unfinished_message = b"\x02\x80\0\0\0\0"
    player.socket.transport.write(unfinished_message + frame * 2 * int(limits.BARE_FRAMES.burst))
    await player.until(lambda: player.closed)
    assert player.socket.close_code == 1006


async def test_a_named_origin_is_let_in(limited):
    assert await Player().knock(limited.url, new_room(limited.url), origin="https://friend.example") is None


async def test_a_reader_that_stalls_is_dropped_and_slows_nobody():
    with Server() as server:
        code = new_room(server.url)
        hider, seeker = await seat_all(server.url, code)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        stalled = await Player("Wes", "spectator").join(server.url, code, sock=narrow)
        stalled.socket.transport.pause_reading()
        for speaker in (hider, seeker):
            for _ in range(40):
                for _ in range(50):
                    await speaker.socket.send(msgpack.packb({"t": "chat", "text": "🂠" * 500}))
                await speaker.sync()
        await eventually(lambda: "fusefuda_sockets 2.0" in http(f"{server.url}/metrics")[1])
        assert "fusefuda_slow_readers_total 1.0" in http(f"{server.url}/metrics")[1]
        assert len(seeker.heard("chat")) == 4000
        stalled.socket.transport.abort()
        await stalled.join(server.url, code)
        assert stalled.view["room"] == seeker.view["room"]


async def test_a_full_node_turns_new_rooms_away_and_serves_the_running_ones():
    with Server("--max-rooms", "1") as small:
        hider, _ = await seat_all(small.url, new_room(small.url))
        status, answer = http(f"{small.url}/api/rooms", ROOM)
        assert (status, answer["error"]["code"]) == (503, "unavailable")
        assert await hider.act(kind="ready") is None
