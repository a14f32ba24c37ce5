"""The server starts, or says why not, in the places where it is deployed."""

import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from typer.testing import CliRunner

from deploy.node import Node
from deploy.processes import free_port
from deploy.redis_server import RedisServer
from fusefuda.command import app
from fusefuda_protocol.client import Client
from fusefuda_protocol.messages import ERROR_CODES
from fusefuda_protocol.session import Session
from loadtest.games import options_for
from tests.support.player import http, new_room
from tests.support.server import Server

CONFINED = [sys.executable, str(Path(__file__).with_name("confined.py"))]


def test_the_units_filter_refuses_netlink_and_kills_for_an_unlisted_call():
    def run(code):
        return subprocess.run([*CONFINED, "-c", code], capture_output=True, text=True)

    assert "[Errno 97]" in run("import psutil; psutil.net_if_addrs()").stderr
    no_core_file = "import os, resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    assert run(f"{no_core_file}; os.chroot('/')").returncode == -signal.SIGSYS


@pytest.mark.parametrize("workers", [1, 2], ids=["sqlite", "workers-on-redis"])
async def test_under_the_units_filter_the_server_starts_and_its_bots_think(workers):
    with RedisServer() as redis:
        store = redis.url if workers > 1 else None
        with Server("--workers", workers, store=store, command=[*CONFINED, "-m", "fusefuda"]) as server:
            options = options_for("dungeon-desu", short=True)
            code = new_room(server.url, "dungeon-desu", options=options, bots=2, bot_level="normal")
            session = Session("Fan", "spectator")
            async with Client(server.url, code, session) as client:
                async for _ in client:
                    if session.view and "outcome" in session.view:
                        break
            children = psutil.Process(server.pid).children(recursive=True)
            assert any("fusefuda.bots" in " ".join(child.cmdline()) for child in children)
            assert server.stop() == 0
            assert "bot_fell_back" not in server.log
            assert "worker_died" not in server.log


@pytest.mark.parametrize("workers", [1, 2])
def test_every_refusal_has_a_series_at_zero_before_the_first_one(workers):
    with RedisServer() as redis, Server("--workers", workers, store=redis.url) as server:
        lines = http(f"{server.url}/metrics")[1].splitlines()
    series = {line for line in lines if line.startswith("fusefuda_refusals_total")}
    assert 'fusefuda_refusals_total{code="unavailable"} 0.0' in series
    assert series == {f'fusefuda_refusals_total{{code="{code}"}} 0.0' for code in ERROR_CODES}


def test_a_greeting_that_cannot_be_written_stops_nothing(tmp_path):
    with closing(Node(f"sqlite:///{tmp_path}/rooms.db", "--max-lag", "0")) as node:
        node.program = ["sh", "-c", 'exec "$@" >/dev/full', "sh", *node.program]
        node.start()
        assert new_room(node.url, "dungeon-desu")


def test_a_port_that_is_not_yet_in_use_is_given_out_only_once(monkeypatch):
    draws = (number.to_bytes(2) for number in range(1000) for _ in range(2))
    monkeypatch.setattr("deploy.processes.os", SimpleNamespace(urandom=lambda _: next(draws)))
    assert len({free_port() for _ in range(4)}) == 4


def test_workers_are_refused_on_windows(monkeypatch):
    monkeypatch.setattr(sys.modules["fusefuda.command.serve"], "sys", SimpleNamespace(platform="win32"))
    result = CliRunner().invoke(app, ["serve", "--workers", "2", "--store", "redis://127.0.0.1:1"])
    assert result.exit_code == 1
    assert result.output.startswith("--workers does not work on Windows.")
    assert result.output.count("\n") == 1
