"""What an action of the real game costs on a Redis Cluster, for the sizing."""

from contextlib import ExitStack
from functools import partial

from deploy.redis_cluster import running_redis_cluster
from loadtest.bench.comparing import Samples, interleaved
from loadtest.bench.load import Sample
from loadtest.bench.matches.fusefuda import RealGameMatch
from loadtest.bench.plan import Plan
from loadtest.bench.servers import LOAD_CORE, Fusefuda, cpu_seconds_of, data_bytes, pinned
from loadtest.bench.subjects import Subject


class FusefudaOnCluster(Fusefuda):
    """Three shards with a replica each. They run on the load's core, so that neither core is full."""

    def __init__(self, query: str) -> None:
        self._stack = ExitStack()
        with pinned(LOAD_CORE):
            # Redis's own default. With a shorter one, the nodes' gossip would count as the cost of play.
            running = self._stack.enter_context(running_redis_cluster(replicas=1, node_timeout=15))
        self._primaries, self._replicas = zip(*running.shards, strict=True)
        super().__init__(store=running.url + query)

    def store_cpu_seconds(self) -> float:
        return sum(cpu_seconds_of(each.pid) for each in self._primaries)

    def replica_cpu_seconds(self) -> float:
        return sum(cpu_seconds_of(each.pid) for each in self._replicas)

    def stored_bytes(self) -> int:
        return sum(map(data_bytes, self._primaries))

    def close(self) -> None:
        with self._stack:
            super().close()


async def cluster(plan: Plan) -> Samples:
    queries = {"the default": "", "replicas=1": "?replicas=1"}
    runs = {name: partial(_costs, plan, query) for name, query in queries.items()}
    return await interleaved(plan, min(plan.rounds, 3), runs)


async def _costs(plan: Plan, query: str) -> Sample:
    async with Subject("", partial(FusefudaOnCluster, query), RealGameMatch).loaded(plan.rooms) as load:
        server = load.server
        assert isinstance(server, FusefudaOnCluster)
        await load.play(plan.rate, plan.rooms * plan.crowd_head_start / plan.rate)
        stored, replica_cpu = server.stored_bytes(), server.replica_cpu_seconds()
        sample = await load.play(plan.crowd_rate, plan.cluster_seconds)
        return sample | {
            "replica_cpu_us": (server.replica_cpu_seconds() - replica_cpu) / sample["moves"] * 1e6,
            "stored_bytes": (server.stored_bytes() - stored) / sample["moves"],
        }
