"""`python -m loadtest.chaos`: exits with 1 if a promise was broken or a target missed."""

import argparse
import asyncio
import gc
import math
import signal
import statistics
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import uvloop

from deploy.processes import StartFailure
from loadtest.chaos.transcript import KINDS
from loadtest.chaos.trial import Plan, Verdict, run_trial

RESUME_TARGET = 2.0
DETOUR_TARGET = 30.0
FAILOVER_TARGET = 5.0


def parse() -> Plan:
    parser = argparse.ArgumentParser(
        prog="python -m loadtest.chaos",
        description="Play matches on three local nodes while faults strike, then check the journals.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add, usual = parser.add_argument, Plan()
    add(
        "--store",
        choices=["redis", "cluster", "sqlite"],
        type=str.lower,
        default=usual.store,
        help="what the nodes share",
    )
    add("--replicas", type=int, choices=[0, 1], default=usual.replicas, help="the cluster's store setting")
    add("--matches", type=int, default=usual.matches, help="matches kept going at once")
    add("--faults", type=int, default=usual.faults, help="the least number of faults")
    add("--actions", type=int, default=usual.actions, help="the least number of acknowledged actions")
    add("--seed", type=int, default=usual.seed, help="for the order of faults and the players' choices")
    add("--think", type=float, default=usual.think, help="mean seconds before an action")
    add("--longest", type=float, default=usual.longest, help="most seconds that a freeze lasts")
    add("--short", action="store_true", help="small boards, few turns, and no waiting for pings to time out")
    add("--hasty", action="store_true", help="plant a store that acknowledges too early; the run must fail")
    add("--only", action="append", default=[], metavar="FAULT", help="use this kind alone; may be repeated")
    arguments = vars(parser.parse_args())
    if not 0 < arguments["matches"] <= 2000:
        parser.error("--matches is a number from 1 to 2000")
    arguments["only"] = tuple(arguments["only"])
    return Plan(**arguments)


def report(plan: Plan, verdict: Verdict) -> bool:
    """Print the verdict, and say whether the run passed."""
    print(f"\n{verdict.faults.total()} faults: {_listed(verdict.faults)}")
    print(
        f"{verdict.actions:,} acknowledged actions, {verdict.records:,} records, {verdict.matches:,} matches"
    )
    print(f"refusals: {_listed(verdict.refusals)}")
    if verdict.faults["greedy"]:
        print(
            f"the greedy address: {verdict.greed.done:,} actions; refusals: {_listed(verdict.greed.refused)}"
        )
    counts = Counter(finding.kind for finding in verdict.findings)
    for kind, meaning in KINDS.items():
        print(f"{counts[kind]:6} {meaning}")
    for finding in verdict.findings[:20]:
        place = f" in room {finding.room}" if finding.room else ""
        print(f"  {finding.kind}{place}: {finding.detail}")
    passed = (
        not verdict.findings and verdict.faults.total() >= plan.faults and verdict.actions >= plan.actions
    )
    if times := verdict.resume_seconds:
        median, p99 = (times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.99))
        print(
            f"{len(times):,} players resumed after a node's death: median {median:.2f} s, "
            f"p99 {p99:.2f} s (target {RESUME_TARGET:.0f} s), slowest {times[-1]:.2f} s"
        )
        passed &= p99 <= RESUME_TARGET
    if times := verdict.detour_seconds:
        print(
            f"{len(times):,} players behind nginx were answered while a node was frozen: "
            f"slowest {times[-1]:.1f} s (target {DETOUR_TARGET:.0f} s)"
        )
        passed &= times[-1] <= DETOUR_TARGET
    if times := verdict.failover_seconds:
        print(
            f"{len(times):,} promotions until the last player played on: "
            f"median {statistics.median(times):.2f} s, "
            f"slowest {times[-1]:.2f} s (target {FAILOVER_TARGET:.0f} s)"
        )
        passed &= times[-1] <= FAILOVER_TARGET
    print("PASSED" if passed else "FAILED")
    return passed


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items())) or "none"


async def _until_stopped(plan: Plan, directory: Path) -> Verdict:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    return await run_trial(plan, directory, partial(print, flush=True))


def main() -> None:
    plan = parse()
    # All the players live in this process. Its collections would stall them, and be charged to the resume.
    gc.set_threshold(50_000, 50, 1000)
    Path("build/chaos").mkdir(parents=True, exist_ok=True)
    directory = Path(tempfile.mkdtemp(prefix="run-", dir="build/chaos")).absolute()
    print(f"The store and the logs are in {directory}")
    try:
        sys.exit(not report(plan, uvloop.run(_until_stopped(plan, directory))))
    except StartFailure as failure:
        sys.exit(str(failure))
    except (KeyboardInterrupt, asyncio.CancelledError):
        sys.exit("Stopped before the verdict.")


if __name__ == "__main__":
    main()
