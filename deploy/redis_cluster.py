"""A Redis Cluster as local processes, whose slots can be moved."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import combinations
from pathlib import Path

from redis.exceptions import BusyLoadingError

from deploy.processes import LOOPBACK, free_port, wait_for
from deploy.redis_server import PROMPT_REPLICATION, RedisServer

SLOTS = 16384
SETTINGS = {
    "cluster-enabled": "yes",
    # One shard's failure leaves the rooms of the others in play.
    "cluster-require-full-coverage": "no",
    "cluster-allow-replica-migration": "no",
    "cluster-replica-validity-factor": "0",
}


class RedisCluster:
    """`shards` holds each shard's servers, with its first primary first."""

    def __init__(self, shards: list[list[RedisServer]]) -> None:
        self.shards = shards
        self.servers = [server for shard in shards for server in shard]
        self.url = "redis+cluster://" + ",".join(f"{LOOPBACK}:{server.port}" for server in self.servers)

    def primary(self, shard: int) -> RedisServer:
        return next(server for server in self.shards[shard] if server.is_primary)

    def shard_of(self, slot: int) -> int:
        asked = next(server for server in self.servers if server.is_running)
        port = next(owner[1] for low, high, owner, *_ in asked.ask("CLUSTER", "SLOTS") if low <= slot <= high)
        return next(number for number, shard in enumerate(self.shards) if port in [s.port for s in shard])

    def move_slots(self, slots: Iterable[int], to_shard: int) -> None:
        """Move slots as `redis-cli --cluster reshard` does, but one key at a time: the hardest way."""
        primaries = [self.primary(shard) for shard in range(len(self.shards))]
        target = primaries[to_shard]
        target_id = target.ask("CLUSTER", "MYID")
        for slot in slots:
            source = primaries[self.shard_of(slot)]
            if source is target:
                continue
            target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.ask("CLUSTER", "MYID"))
            source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
            login = ("AUTH", target.password) if target.password else ()
            while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
                source.ask("MIGRATE", LOOPBACK, target.port, keys[0], 0, 10000, *login)
            for server in dict.fromkeys((target, source, *primaries)):
                server.ask("CLUSTER", "SETSLOT", slot, "NODE", target_id)

    def wait_until_sound(self) -> None:
        """Wait until all servers agree on the slots, and every replica follows its primary."""

        def is_sound() -> bool:
            try:
                return self._is_sound()
            except BusyLoadingError:
                return False

        wait_for(is_sound, "a sound Redis Cluster")

    def _is_sound(self) -> bool:
        views = set()
        for server in self.servers:
            ranges = server.ask("CLUSTER", "SLOTS")
            views.add(tuple(sorted((low, high, owner[1]) for low, high, owner, *_ in ranges)))
            nodes = server.ask("CLUSTER", "NODES")
            if (
                "cluster_state:ok" not in server.ask("CLUSTER", "INFO")
                or sum(high - low + 1 for low, high, *_ in ranges) != SLOTS
                or nodes.count("slave") != len(self.servers) - len(self.shards)
                or "fail" in nodes
                or not (server.is_primary or server.ask("ROLE")[3] == "connected")
            ):
                return False
        return len(views) == 1


@contextmanager
def running_redis_cluster(
    *options: str,
    shards: int = 3,
    replicas: int = 0,
    node_timeout: float = 1.0,
    directory: Path | None = None,
) -> Iterator[RedisCluster]:
    """`replicas` is the number for each shard. `options` are redis-server's own."""
    with ExitStack() as stack:
        settings = [word for name, value in SETTINGS.items() for word in (f"--{name}", value)]
        settings += ["--cluster-node-timeout", str(int(node_timeout * 1000)), *PROMPT_REPLICATION, *options]
        buses: dict[RedisServer, int] = {}

        def launch(name: str) -> RedisServer:
            bus = free_port()
            place = directory / name if directory else None
            server = RedisServer(*settings, "--cluster-port", str(bus), name=name, directory=place)
            stack.enter_context(closing(server)).start()
            buses[server] = bus
            return server

        names = [
            [f"redis{n + 1}{chr(ord('a') + copy)}" for copy in range(replicas + 1)] for n in range(shards)
        ]
        cluster = RedisCluster([[launch(name) for name in shard] for shard in names])
        _join(cluster, buses)
        cluster.wait_until_sound()
        yield cluster


def _join(cluster: RedisCluster, buses: dict[RedisServer, int]) -> None:
    count = len(cluster.shards)
    for number, (primary, *_) in enumerate(cluster.shards):
        primary.ask("CLUSTER", "ADDSLOTSRANGE", SLOTS * number // count, SLOTS * (number + 1) // count - 1)
    for number, server in enumerate(cluster.servers, 1):
        server.ask("CLUSTER", "SET-CONFIG-EPOCH", number)
    for server, other in combinations(cluster.servers, 2):
        server.ask("CLUSTER", "MEET", LOOPBACK, other.port, buses[other])
    for primary, *replicas in cluster.shards:
        for replica in replicas:
            _follow(replica, primary.ask("CLUSTER", "MYID"))


def _follow(replica: RedisServer, primary_id: str) -> None:
    wait_for(lambda: primary_id in replica.ask("CLUSTER", "NODES"), "a replica to meet its primary")
    replica.ask("CLUSTER", "REPLICATE", primary_id)
