"""One address cannot take the server's files, and a server that has none left says so and recovers."""

import asyncio
import contextlib
import sys

import msgpack
import pytest

from fusefuda.app.limits import SOCKETS_PER_ADDRESS
from fusefuda.app.network.connections import CEILING, Connections
from fusefuda.app.network.listening import allow_many_sockets
from tests.support.player import Player, new_room, open_socket
from tests.support.raw_http import ask, call, is_closed, read_answer, request
from tests.support.server import Server
from tests.support.waiting import eventually

HEALTH = request("/healthz")


def with_files(most):
    """Idle connections are never timed out here, so only the cap can close them."""
    return [
        sys.executable,
        "-c",
        f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({most}, {most}))\n"
        "from fusefuda.app.network import plain_http; plain_http.HEAD_SECONDS = 3600\n"
        "from fusefuda.command import main; main()",
    ]


@pytest.fixture(scope="module")
def limited():
    with Server("--trusted-proxies", "127.0.9.0/24", command=with_files(1024), rate_limits=True) as server:
        yield server


@pytest.fixture
def crowd():
    allow_many_sockets()
    with contextlib.ExitStack() as stack:
        yield lambda server, source, size: [stack.enter_context(call(server, source)) for _ in range(size)]


async def test_an_address_with_1100_idle_connections_keeps_its_newest_300_and_others_get_in(limited, crowd):
    idle = crowd(limited, "127.0.1.1", 1100)
    assert ask(crowd(limited, "127.0.1.2", 1)[0], HEALTH)[0] == 200
    await eventually(lambda: all(map(is_closed, idle[:-SOCKETS_PER_ADDRESS])))
    assert not any(map(is_closed, idle[-SOCKETS_PER_ADDRESS:]))
    assert "out_of_files" not in limited.log
    (warning,) = [line for line in limited.log.splitlines() if "too_many_connections" in line]
    assert "127.0.1.1" in warning


async def test_a_class_of_sixty_loads_the_page_at_once_and_keeps_its_sockets(limited, crowd):
    code, school = new_room(limited.url), "127.0.1.3"
    pupils = [Player("Wes", "spectator") for _ in range(60)]
    for pupil in pupils:
        await pupil.join(limited.url, code, local_addr=(school, 0))
    loading = []
    for _ in range(6 * len(pupils)):
        loading += crowd(limited, school, 1)
        loading[-1].sendall(request("/api/games"))
    for connection in loading:
        with connection.makefile("rb") as stream:
            assert read_answer(stream)[0] == 200
    await eventually(lambda: sum(map(is_closed, loading)) >= 120)
    assert not any(pupil.closed for pupil in pupils)
    await asyncio.gather(*(pupil.leave() for pupil in pupils))


async def test_a_socket_past_the_cap_hears_why_however_many_were_refused_before(limited):
    code, home = new_room(limited.url), {"local_addr": ("127.0.1.4", 0)}
    watchers = [Player("Wes", "spectator") for _ in range(SOCKETS_PER_ADDRESS)]
    for watcher in watchers:
        await watcher.join(limited.url, code, **home)
    handshake = request(
        f"/ws/{code}",
        "Connection: upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    )
    with contextlib.ExitStack() as stack:
        for _ in range(CEILING - SOCKETS_PER_ADDRESS + 5):
            mute = stack.enter_context(call(limited, "127.0.1.4"))
            assert (await asyncio.to_thread(ask, mute, handshake))[0] == 101
        async with open_socket(limited.url, code, **home) as one_more:
            assert msgpack.unpackb(await one_more.recv())["code"] == "rate_limited"
    assert not any(watcher.closed for watcher in watchers)
    await asyncio.gather(*(watcher.leave() for watcher in watchers))


def test_a_trusted_proxy_has_no_cap_and_nobody_has_one_without_rate_limits(limited, server, crowd):
    for held in (crowd(limited, "127.0.9.1", CEILING + 10), crowd(server, "127.0.1.5", CEILING + 10)):
        assert [ask(each, HEALTH)[0] for each in (held[-1], held[0])] == [200, 200]


class Line:
    closed = False

    def __init__(self, unsent=0):
        self.get_write_buffer_size = lambda: unsent

    def close(self):
        self.closed = True


async def test_an_ipv6_client_key_whose_connections_all_work_gets_no_more_until_one_ends():
    counts = Connections(True, [])
    flushing, *busy = lines = [Line(unsent=1), *(Line() for _ in range(CEILING - 1))]
    counts.count(flushing, ("2001:db8::", 1))
    for number, line in enumerate(busy):
        (last := counts.count(line, (f"2001:db8::{number:x}", 1))).busy()
    counts.count(refused := Line(), ("2001:db8::ffff", 1))
    counts.count(neighbour := Line(), ("2001:db8:0:1::1", 1))
    last.closed()
    counts.count(later := Line(), ("2001:db8::ffff", 1))
    assert [line for line in (*lines, refused, neighbour, later) if line.closed] == [refused]


@pytest.mark.parametrize("rate_limits", [True, False], ids=["idle ones are closed", "their peers hang up"])
async def test_a_server_that_runs_out_of_files_says_so_once_and_serves_those_who_waited(crowd, rate_limits):
    with Server(command=with_files(128), rate_limits=rate_limits) as small:
        idle = crowd(small, "127.0.1.1", 150)
        (waiting,) = crowd(small, "127.0.1.2", 1)
        waiting.sendall(HEALTH)
        await eventually(lambda: "out_of_files" in small.log)
        if not rate_limits:
            for each in idle:
                each.close()
        assert ask(waiting, b"")[0] == 200
        assert small.log.count("out_of_files") == 1
