"""One chaos run from start to verdict."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from deploy.node import Node
from deploy.processes import LOOPBACK, StartFailure
from deploy.proxy import Proxy
from deploy.redis_cluster import running_redis_cluster
from fusefuda import __main__ as fusefuda_script
from fusefuda.store import store_at
from loadtest.chaos.checker import check_store
from loadtest.chaos.disk import FillableRedis
from loadtest.chaos.environment_faults import EnvironmentFaults
from loadtest.chaos.faults import Fault, FaultInjector
from loadtest.chaos.matches import PATIENCE, MatchRunner
from loadtest.chaos.relay import Relay
from loadtest.chaos.shard_faults import ShardFaults
from loadtest.chaos.transcript import Finding
from loadtest.chaos.wall_clock import WallClock
from loadtest.greedy import visitors

NODES = 3
QUICK_FAULTS = ("kill", "freeze", "drop-sockets")
"""Those that join a cluster's own faults."""
SERVER = Path(fusefuda_script.__file__)
HASTY_SERVER = Path(__file__).with_name("hasty_server.py")


@dataclass(frozen=True)
class Plan:
    """The run goes on until it has had both its `faults` and its `actions`. `only` narrows the kinds."""

    store: str = "redis"
    replicas: int = 1
    matches: int = 200
    faults: int = 100
    actions: int = 100_000
    seed: int = 1
    think: float = 0.4
    longest: float = 7.0
    stall: float = PATIENCE
    short: bool = False
    hasty: bool = False
    only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    findings: list[Finding]
    faults: Counter[str]
    actions: int
    matches: int
    records: int
    refusals: Counter[str]
    resume_seconds: list[float]
    detour_seconds: list[float] = field(default_factory=list)
    greed: visitors.Tally = field(default_factory=visitors.Tally)
    failover_seconds: list[float] = field(default_factory=list)


async def run_trial(plan: Plan, directory: Path, say: Callable[[str], None] = lambda line: None) -> Verdict:
    """`directory` is empty, and receives the store and the logs."""
    random = Random(plan.seed)
    async with AsyncExitStack() as stack:
        clock, redis, proxy, cluster, shards = WallClock(directory / "seconds-behind"), None, None, None, None
        url = node_url = f"sqlite:///{directory}/rooms.db"
        if plan.store == "redis":
            redis = stack.enter_context(FillableRedis(directory=directory))
            relay = await stack.enter_async_context(Relay(redis.port))
            url, node_url = redis.url, relay.url
        elif plan.store == "cluster":
            # Two replicas, so that a shard which has lost its primary still has one to acknowledge.
            cluster = stack.enter_context(running_redis_cluster(replicas=2, directory=directory))
            url = node_url = f"{cluster.url}?replicas={plan.replicas}"
        nodes = await _start_nodes(stack, plan, node_url, directory, clock)
        # On a shared SQLite file a frozen node may hold the lock, and no proxy leads past that.
        if redis:
            proxy = stack.enter_context(Proxy([node.port for node in nodes], directory=directory))
        runner = MatchRunner(
            [node.url for node in nodes],
            plan.seed,
            plan.think,
            short=plan.short,
            stall=plan.stall,
            proxy=proxy.url if proxy else None,
        )
        injector = FaultInjector(nodes, runner, random, plan.longest)
        environment = EnvironmentFaults(nodes, runner, random, plan.longest)
        kinds: dict[str, Fault] = {
            **injector.on_any_store(),
            "full-disk": partial(environment.fill_disk, redis),
            "clock-back": partial(environment.step_clock_back, clock),
            "greedy": environment.let_greed_in,
        }
        if redis and proxy:
            kinds |= injector.on_redis(redis, relay)
            kinds["freeze-behind-nginx"] = partial(environment.freeze_behind, proxy, hurried=plan.short)
        elif cluster:
            shards = ShardFaults(cluster, runner, random)
            kinds = {name: kinds[name] for name in QUICK_FAULTS} | shards.kinds()
            kinds |= injector.on_subscriptions(cluster.servers)
        else:
            kinds |= injector.on_sqlite(directory / "rooms.db")
        if unknown := set(plan.only) - kinds.keys():
            raise StartFailure(f"No fault {min(unknown)} on {plan.store}. There are: {', '.join(kinds)}.")
        async with asyncio.TaskGroup() as group:
            group.create_task(runner.run(plan.matches))
            faults, missed = await _strike(
                plan, {name: kinds[name] for name in plan.only or kinds}, runner, random, say
            )
            say("The faults are over; playing the last matches out.")
            runner.finish()
        say("Checking the journals.")
        findings, records = await _check(url, runner)
    tally = runner.tally
    findings += environment.findings + missed + (shards.findings if shards else [])
    if limited := tally.refusals["rate_limited"]:
        findings.append(Finding("limited", "", f"{limited} requests got rate_limited"))
    if errors := tally.refusals["server_error"]:
        findings.append(Finding("faulted", "", f"{errors} requests got server_error; see the nodes' logs"))
    matches = len(runner.transcripts)
    return Verdict(
        findings,
        faults,
        tally.actions,
        matches,
        records,
        tally.refusals,
        sorted(tally.resume_seconds),
        sorted(environment.detour_seconds),
        environment.greed,
        sorted(shards.failover_seconds) if shards else [],
    )


async def _start_nodes(
    stack: AsyncExitStack, plan: Plan, url: str, directory: Path, clock: WallClock
) -> list[Node]:
    # Turning rooms away under lag is the server's right, but here it would only thin out the run.
    flags = ("--trusted-proxies", LOOPBACK, "--bot-pause", str(min(plan.think, 0.4)), "--max-lag", "0")
    nodes = [Node(url, *flags, name=f"node{number + 1}", directory=directory) for number in range(NODES)]
    for node in nodes:
        node.program = clock.program(HASTY_SERVER if plan.hasty else SERVER)
        # On a thread, since a node that is stopping still needs the relay.
        stack.push_async_callback(asyncio.to_thread, node.close)
        node.launch()
    for node in nodes:
        await asyncio.to_thread(node.wait_until_ready)
    return nodes


async def _strike(
    plan: Plan, kinds: dict[str, Fault], runner: MatchRunner, random: Random, say: Callable[[str], None]
) -> tuple[Counter[str], list[Finding]]:
    """The faults that struck. The first that misses ends them, and is a finding."""
    struck: Counter[str] = Counter()
    deck: list[str] = []
    while struck.total() < plan.faults or runner.tally.actions < plan.actions:
        if not await _play_goes_on(runner, plan.matches * 2):
            break
        # Dealt from a deck, so that even a short run has every kind.
        deck = deck or random.sample(list(kinds), len(kinds))
        name = deck.pop()
        began = time.monotonic()
        if not await kinds[name]():
            return struck, [Finding("missed", "", f"{name} had no effect")]
        struck[name] += 1
        seconds = time.monotonic() - began
        say(f"fault {struck.total():3}: {name:20}{seconds:5.1f} s{runner.tally.actions:8,} actions")
    return struck, []


async def _play_goes_on(runner: MatchRunner, actions: int) -> bool:
    """Wait for that many more actions, so that each fault meets matches in full swing."""
    goal, deadline = runner.tally.actions + actions, time.monotonic() + PATIENCE
    while runner.tally.actions < goal and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return runner.tally.actions >= goal


async def _check(url: str, runner: MatchRunner) -> tuple[list[Finding], int]:
    store = store_at(url)
    await store.open()
    try:
        return await check_store(store, runner.transcripts)
    finally:
        await store.close()
