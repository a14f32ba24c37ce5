"""The `serve` command as an operator meets it."""

import asyncio
import json
import os
import socket
import subprocess
import sys

import psutil

from tests.support.player import Player, http, new_room, seat_all
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.waiting import eventually


def failure(*flags, **env):
    command = [sys.executable, "-m", "fusefuda", "serve", *map(str, flags)]
    ran = subprocess.run(command, capture_output=True, text=True, env=os.environ | env, timeout=120)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1), ran.stderr
    return ran.stderr


def metric(server, name):
    lines = http(f"{server.url}/metrics")[1].splitlines()
    return next((float(line.split()[-1]) for line in lines if line.startswith(f"fusefuda_{name} ")), 0)


def test_a_port_in_use_gives_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in failure(
            "--store", f"sqlite:///{tmp_path}/a.db", FUSEFUDA_PORT=str(port)
        )


def test_an_unwritable_store_gives_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in failure("--port", 0, "--store", f"sqlite:///{tmp_path}/file/a.db")


def test_workers_on_sqlite_and_a_missing_pack_folder_each_give_one_clear_line(tmp_path):
    store = ("--port", 0, "--store", f"sqlite:///{tmp_path}/a.db")
    assert "--workers needs" in failure(*store, "--workers", 2)
    assert "no such folder" in failure(*store, "--packs", tmp_path / "lost")


def test_the_greeting_says_how_a_friend_gets_in():
    with Server() as server:
        assert "--host 0.0.0.0" in server.process.stdout.readline()


def test_the_games_are_listed_with_their_options_and_packs(server):
    games = {game["id"]: game for game in http(f"{server.url}/api/games")[1]["games"]}
    assert games["dungeon-desu"]["options"]["properties"]["players"]["default"] == 2
    assert games["maidens-quest"]["options"]["properties"]["players"]["default"] == 1
    assert "$ref" not in json.dumps(games)
    served = http(f"{server.url}/api/packs/{games['maidens-quest']['packs'][0]['hash']}")[1]
    assert served["texts"]["game.name"] == games["maidens-quest"]["name"]


async def test_sigterm_fails_readiness_first_then_sends_sockets_elsewhere_and_exits_cleanly():
    with Server("--drain-seconds", "2") as server:
        hider, _ = await seat_all(server.url, new_room(server.url))
        assert http(f"{server.url}/readyz")[0] == 200
        server.process.terminate()
        await eventually(lambda: http(f"{server.url}/readyz")[0] == 503)
        assert http(f"{server.url}/healthz")[0] == 200
        await hider.until(lambda: hider.closed)
        assert hider.socket.close_code == 1012
        assert await asyncio.to_thread(server.process.wait) == 0


async def test_no_token_chat_or_seed_is_in_the_log_or_the_metrics_and_no_token_in_the_store():
    with Server() as server:
        code = new_room(server.url)
        hider, seeker = await seat_all(server.url, code)
        await hider.ask(t="chat", text="a private remark")
        await hider.ask(t="a private remark")
        await asyncio.gather(hider.play(), seeker.play())
        seed = http(f"{server.url}/api/rooms/{code}/replay")[1]["seed"]
        metrics = http(f"{server.url}/metrics")[1]
        assert metric(server, "actions_total") == metric(server, "action_seconds_count") > 10
        assert (metric(server, "sockets"), metric(server, 'refusals_total{code="bad_message"}')) == (2, 1)
        server.stop()
        assert all(json.loads(line)["level"] == "info" for line in server.log.splitlines())
        for secret in (hider.session.token, "a private remark", seed):
            assert secret not in server.log + metrics
        assert code not in metrics
        assert hider.session.token.encode() not in b"".join(
            file.read_bytes() for file in server.folder.glob("rooms.db*")
        )


async def test_a_room_leaves_memory_when_its_players_do_and_the_store_when_it_expires():
    with Server("--keep-days", 14 / 86400) as server:
        code = new_room(server.url)
        for player in await seat_all(server.url, code):
            await player.leave()
        assert metric(server, "rooms") == 1
        await eventually(lambda: metric(server, "rooms") == 0)
        await eventually(lambda: http(f"{server.url}/api/rooms/{code}")[0] == 404)


async def test_while_the_store_is_away_players_are_told_so_and_afterwards_play_resumes():
    with RedisServer() as redis, Server(store=redis.url) as server:
        code = new_room(server.url)
        hider, seeker = await seat_all(server.url, code)
        redis.kill()
        assert await hider.act(kind="ready") == "unavailable"
        assert (http(f"{server.url}/readyz")[0], http(f"{server.url}/healthz")[0]) == (503, 200)
        assert await Player("Wes", "spectator").knock(server.url, code) == "unavailable"
        assert seeker.prompt is None
        redis.start()
        await eventually(lambda: http(f"{server.url}/readyz")[0] == 200)
        while hider.session.pending:
            await hider.ask(hider.session.unconfirmed()[0])
        await seeker.until(lambda: seeker.prompt)
        assert len(seeker.heard("hidden")) == 1


async def test_workers_share_one_port_replace_a_dead_one_and_sum_their_metrics():
    with RedisServer() as redis, Server("--workers", "2", store=redis.url) as server:

        def workers():
            running = (each.info for each in psutil.process_iter(["pid", "ppid", "cmdline"]))
            return {
                each["pid"] for each in running if each["ppid"] == server.pid and "spawn_main" in str(each)
            }

        tables = [await seat_all(server.url, new_room(server.url)) for _ in range(4)]
        assert [metric(server, "sockets") for _ in range(6)] == [8] * 6
        victim, survivor = map(psutil.Process, workers())
        victim.kill()
        await eventually(lambda: len(workers() - {victim.pid}) == 2)
        for players in tables:
            for player in players:
                await player.join(server.url, player.room["code"])
            await asyncio.gather(*(player.play() for player in players))
        assert server.stop() == 0
        assert not survivor.is_running()
