"""The Compose file's cluster as local processes, on loopback: `python -m deploy.cluster`."""

import argparse
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from deploy.node import Node
from deploy.processes import LOOPBACK, StartFailure
from deploy.proxy import Proxy
from deploy.redis_cluster import running_redis_cluster
from deploy.redis_server import RedisServer


class Cluster(NamedTuple):
    proxy: Proxy
    nodes: list[Node]
    redis: list[RedisServer]


@contextmanager
def running_cluster(
    directory: Path, *flags: str, port: int | None = None, shards: int = 0, replicas: int = 0
) -> Iterator[Cluster]:
    """nginx, two nodes and Redis, with their data and logs in `directory`. `flags` go to the nodes.

    With `shards`, Redis is a new, empty Redis Cluster in which each shard has that many `replicas`.
    """
    with ExitStack() as stack:
        if shards:
            directory.mkdir(parents=True, exist_ok=True)
            # A Redis Cluster's files name its ports, which differ from run to run.
            folder = Path(tempfile.mkdtemp(prefix="shards-", dir=directory))
            sharded = stack.enter_context(
                running_redis_cluster(shards=shards, replicas=replicas, directory=folder)
            )
            # Waiting for a replica takes two of them, since a failover uses one up.
            url, redis = f"{sharded.url}?replicas={int(replicas > 1)}", sharded.servers
        else:
            single = stack.enter_context(RedisServer(directory=directory))
            url, redis = single.url, [single]
        flags = ("--trusted-proxies", LOOPBACK, *flags)
        nodes = [Node(url, *flags, name=f"node{number}", directory=directory) for number in (1, 2)]
        for node in nodes:
            stack.enter_context(closing(node)).launch()
        proxy = stack.enter_context(Proxy([node.port for node in nodes], directory=directory, port=port))
        for node in nodes:
            node.wait_until_ready()
        yield Cluster(proxy, nodes, redis)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m deploy.cluster",
        description="Run nginx, two nodes and Redis on loopback. Other flags go to `fusefuda serve`.",
    )
    parser.add_argument("--port", type=int, default=8080, help="the proxy's port (8080)")
    parser.add_argument("--directory", type=Path, default=Path("build/cluster"), help="for data and logs")
    parser.add_argument(
        "--shards", type=int, choices=range(3, 10), metavar="3..9", help="use a Redis Cluster"
    )
    parser.add_argument("--replicas", type=int, choices=range(3), help="for each shard (2)")
    arguments, flags = parser.parse_known_args()
    if not 0 < arguments.port < 65536:
        parser.error("--port is a number from 1 to 65535")
    if arguments.replicas is not None and not arguments.shards:
        parser.error("--replicas needs --shards")
    shape = {
        "shards": arguments.shards or 0,
        "replicas": 2 if arguments.replicas is None else arguments.replicas,
    }
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        with (
            suppress(KeyboardInterrupt),
            running_cluster(arguments.directory, *flags, port=arguments.port, **shape) as up,
        ):
            for service in (*up.nodes, *up.redis):
                print(f"{service.name}: port {service.port}, process {service.pid}")
            print(f"The store is {up.nodes[0].store}")
            print(f"Data and logs are in {arguments.directory}. Ctrl-C stops everything.")
            print(f"Open {up.proxy.url}", flush=True)
            threading.Event().wait()
    except (StartFailure, OSError) as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
