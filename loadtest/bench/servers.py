"""Each server under test as a child process, pinned to a core that the load stays off."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Final, cast

import psutil
from redis import Redis

from deploy.processes import LOOPBACK, Service, StartFailure, program
from deploy.redis_server import RedisServer
from loadtest.bench.environments import BUILD, ROOT, release

PEERS: Final = BUILD / "peers"
NODE: Final = PEERS / "node_modules" / ".bin" / "node"

_CORES: Final = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = _CORES[0], _CORES[-1]


@contextmanager
def pinned(core: int) -> Iterator[None]:
    """Pins this thread, and with it any process that it starts."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def cpu_seconds_of(pid: int) -> float:
    """User and system time of all threads, to the nanosecond: this is clock_getcpuclockid's clock."""
    return time.clock_gettime(~pid << 3 | 2)


def data_bytes(redis: RedisServer) -> int:
    """The memory that its keys take, without buffers."""
    with Redis(LOOPBACK, redis.port) as client:
        return int(cast(dict[str, Any], client.info("memory"))["used_memory_dataset"])


class Server(Service):
    def launch(self) -> None:
        with pinned(SERVER_CORE):
            super().launch()

    def stop(self) -> None:
        self.kill()

    def cpu_seconds(self) -> float:
        return cpu_seconds_of(self.pid)

    def store_cpu_seconds(self) -> float:
        """The time of a store that is a process of its own."""
        return 0

    def stored_bytes(self) -> int:
        return 0

    def collections(self) -> list[float]:
        """The seconds of each garbage collection that it has logged."""
        lines = [line for line in self.log.read_text().splitlines() if '"collected"' in line]
        return [json.loads(line)["seconds"] for line in lines]

    def resident_bytes(self) -> int:
        return int(psutil.Process(self.pid).memory_info().rss)

    def environment(self) -> dict[str, str]:
        # Without bytecode, each fresh process would compile the sources again.
        dropped = ("FUSEFUDA_", "PYTHONDONTWRITEBYTECODE")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        paths = [str(ROOT), str(self.directory), *filter(None, [kept.get("PYTHONPATH")])]
        return kept | {"NODE_ENV": "production", "PYTHONPATH": os.pathsep.join(paths)}


class Floor(Server):
    def __init__(self) -> None:
        super().__init__("floor")

    def command(self) -> Sequence[str]:
        return [sys.executable, "-m", "loadtest.bench.floor", str(self.port)]


class Fusefuda(Server):
    """`fusefuda serve` with the reference game installed. The players share one address, so no limits."""

    module = "fusefuda"

    def __init__(self, *flags: str, store: str = "", max_lag: float | None = 0) -> None:
        super().__init__("fusefuda")
        self.database = self.directory / "rooms.db"
        self.store = store if "://" in store else f"sqlite:///{self.database}{store}"
        self._flags = [*flags] if max_lag is None else [*flags, "--max-lag", str(max_lag)]
        self._install_reference_game()

    def _install_reference_game(self) -> None:
        record = self.directory / "skirmish-1.dist-info"
        record.mkdir()
        (record / "METADATA").write_text("Metadata-Version: 2.1\nName: skirmish\nVersion: 1\n")
        (record / "entry_points.txt").write_text(
            "[fusefuda.games]\nskirmish = loadtest.bench.skirmish:Skirmish"
        )

    def command(self) -> Sequence[str]:
        place = ["--host", LOOPBACK, "--port", str(self.port), "--store", self.store]
        return [sys.executable, "-m", self.module, "serve", *place, "--no-rate-limits", *self._flags]

    def stored_bytes(self) -> int:
        """The journals' records, without the store's own overhead."""
        with closing(sqlite3.connect(self.database)) as database:
            return int(
                database.execute("SELECT total(length(op) + length(record)) FROM records").fetchone()[0]
            )


class Release(Fusefuda):
    def _install_reference_game(self) -> None:
        """It is written for today's engine, and the release plays only the real game here."""

    def command(self) -> Sequence[str]:
        return [str(release()), *super().command()[1:]]


class CountingFusefuda(Fusefuda):
    module = "loadtest.bench.counting"

    def counts(self) -> dict[str, float]:
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=60)) as connection:
            connection.request("GET", "/metrics")
            text = connection.getresponse().read().decode()
        return {name: float(count) for name, count in re.findall(r"^bench_(\w+)_total (.+)$", text, re.M)}


class FusefudaOnRedis(Fusefuda):
    """Redis has the deployment's settings, and shares the server's core."""

    def __init__(self) -> None:
        self.redis = RedisServer()
        super().__init__(store=self.redis.url)

    def launch(self) -> None:
        with pinned(SERVER_CORE):
            self.redis.start()
        super().launch()

    def store_cpu_seconds(self) -> float:
        return cpu_seconds_of(self.redis.pid)

    def stored_bytes(self) -> int:
        return data_bytes(self.redis)

    def close(self) -> None:
        super().close()
        self.redis.close()


class Peer(Server):
    """`name` is boardgame or colyseus."""

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name)
        self._settings = json.dumps(settings)

    def command(self) -> Sequence[str]:
        return [str(NODE), str(PEERS / f"{self.name}-server.js"), str(self.port), self._settings]

    def check(self) -> None:
        subprocess.run([NODE, PEERS / "check.js", self.name, str(self.port)], check=True, timeout=120)


class StoringColyseus(Peer):
    def __init__(self) -> None:
        super().__init__("colyseus", database="moves.db")

    def check(self) -> None:
        super().check()
        with closing(sqlite3.connect(self.directory / "moves.db")) as database:
            if (stored := database.execute("SELECT count(*) FROM moves").fetchone()[0]) != 2:
                raise StartFailure(f"Colyseus told of 2 moves, and stored {stored}.")


def install_peers() -> dict[str, str]:
    """Fetch the peers, and a Node new enough for them, unless that is done. Returns their versions."""
    source, stamp = Path(__file__).with_name("peers"), PEERS / "installed.json"
    shutil.copytree(source, PEERS, dirs_exist_ok=True)
    wanted = (source / "package.json").read_text()
    if not stamp.exists() or stamp.read_text() != wanted:
        subprocess.run([program("npm"), "install", "--no-audit", "--no-fund"], cwd=PEERS, check=True)
        stamp.write_text(wanted)
    return {
        name: json.loads((PEERS / "node_modules" / name / "package.json").read_text())["version"]
        for name in json.loads(wanted)["dependencies"]
    }
