"""python -m loadtest.bench [--python PYTHON] [--rounds N] [--quick] [MEASUREMENT ...]"""

import argparse
import gc
import json
import os
import resource
import signal
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import apsw
import uvloop

if sys.platform != "linux":
    sys.exit("The benchmark needs Linux, to pin processes to cores and to read their CPU clocks.")

from deploy.processes import StartFailure
from loadtest.bench import cluster, comparing, crowds, environments, servers
from loadtest.bench.chart import chart
from loadtest.bench.load import Stalled
from loadtest.bench.plan import FULL, QUICK, Plan
from loadtest.bench.report import report
from loadtest.bench.targets import Results
from loadtest.bench.wire import Refused

MEASUREMENTS = {
    "compare": comparing.compare,
    "cluster": cluster.cluster,
    "grouping": comparing.grouping,
    "flat_out": comparing.flat_out,
    "long_turns": comparing.long_turns,
    "memory": comparing.memory,
    "growth": comparing.growth,
    "spectators": crowds.spectators,
    "crowd": crowds.crowd,
    "crowd_on_redis": crowds.crowd_on_redis,
    "overload": crowds.overload,
}
_WITH_PEERS = {"compare", "flat_out", "long_turns", "memory"}


def main() -> None:
    parser = argparse.ArgumentParser("python -m loadtest.bench", description="See docs/performance.md.")
    parser.add_argument(
        "names", nargs="*", metavar="MEASUREMENT", help=f"{', '.join(MEASUREMENTS)}; all if none"
    )
    parser.add_argument("--python", help="the Python to run on, by name or path; this one if none")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), metavar="N", help="from 1 to 9")
    parser.add_argument("--quick", action="store_true", help="one short round of each, with small crowds")
    parser.add_argument("--out", type=Path, default=environments.BUILD, help="the folder for the results")
    given = parser.parse_args()
    names, plan = given.names or list(MEASUREMENTS), QUICK if given.quick else FULL
    plan = replace(plan, rounds=given.rounds or plan.rounds)
    if unknown := [name for name in names if name not in MEASUREMENTS]:
        parser.error(f"there is no measurement {unknown[0]!r}; choose from {', '.join(MEASUREMENTS)}")
    if servers.SERVER_CORE == servers.LOAD_CORE:
        parser.error("it takes two cores: one for the server, and one for the load")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if most_files < (needed := 2 * plan.crowd_steps[-1] + 2500):
        parser.error(f"it takes {needed} open files, and `ulimit -Hn` allows {most_files}")

    if given.python and (python := environments.checkout_on(given.python)) != Path(sys.executable):
        os.execv(python, [str(python), "-m", "loadtest.bench", *sys.argv[1:]])
    if failed := _measure(names, plan, given.out):
        sys.exit(f"These measurements failed: {', '.join(failed)}.")


def _prepare(names: list[str]) -> dict[str, str]:
    """Install and check what these measurements run. Returns the versions."""
    python = f"{sys.version}, at {Path(sys.executable).resolve()}"
    versions = {"python": python, "sqlite": apsw.sqlite_lib_version()}
    if "compare" in names:
        environments.release()
        versions["release"] = environments.RELEASE
    if _WITH_PEERS.intersection(names):
        versions |= servers.install_peers()
        for peer in (servers.Peer("boardgame"), servers.Peer("colyseus"), servers.StoringColyseus()):
            with peer:
                peer.check()
    return versions


def _measure(names: list[str], plan: Plan, out: Path) -> list[str]:
    """Returns the names of those that failed."""
    versions, failed = _prepare(names), []
    results: Results = {}
    out.mkdir(parents=True, exist_ok=True)

    def text() -> str:
        return f"Python {versions['python']}\n\n{report(results)}"

    def keep(name: str, samples: comparing.Samples) -> None:
        results[name] = samples
        (out / "results.json").write_text(json.dumps({"versions": versions, **results}, indent=1))
        (out / "report.md").write_text(text(), "utf-8")
        if name == "compare":
            (out / "performance.svg").write_text(chart(samples), "utf-8")

    # A collection in this process would be timed as the server's latency.
    gc.disable()
    for name in names:
        print(f"Measuring {name}", file=sys.stderr, flush=True)
        try:
            with servers.pinned(servers.LOAD_CORE):
                keep(name, uvloop.run(MEASUREMENTS[name](replace(plan, after_round=partial(keep, name)))))
        except (Stalled, Refused, StartFailure, OSError) as error:
            print(f"{name} failed: {error!r}", file=sys.stderr)
            failed.append(name)
        gc.collect()
    print(text())
    return failed


if __name__ == "__main__":
    # The servers are in process groups of their own, and would outlive a plain termination.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except StartFailure as error:
        sys.exit(str(error))
