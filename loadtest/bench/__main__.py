"""python -m loadtest.bench [--quick] [MEASUREMENT ...]"""

import argparse
import gc
import json
import platform
import resource
import sys
from pathlib import Path

import apsw
import uvloop

if sys.platform != "linux":
    sys.exit("The benchmark needs Linux, to pin processes to cores and to read their CPU clocks.")

from deploy.processes import StartFailure
from loadtest.bench import comparing, crowds, servers
from loadtest.bench.chart import chart
from loadtest.bench.load import Stalled
from loadtest.bench.plan import FULL, QUICK
from loadtest.bench.report import report
from loadtest.bench.targets import Results
from loadtest.bench.wire import Refused

MEASUREMENTS = {
    "compare": comparing.compare,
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
    parser.add_argument("--quick", action="store_true", help="one short round of each, with small crowds")
    parser.add_argument("--out", type=Path, default=servers.PEERS.parent, help="the folder for the results")
    given = parser.parse_args()
    names, plan = given.names or list(MEASUREMENTS), QUICK if given.quick else FULL
    if unknown := [name for name in names if name not in MEASUREMENTS]:
        parser.error(f"there is no measurement {unknown[0]!r}; choose from {', '.join(MEASUREMENTS)}")
    if servers.SERVER_CORE == servers.LOAD_CORE:
        parser.error("it takes two cores: one for the server, and one for the load")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if most_files < (needed := 2 * plan.crowd_steps[-1] + 2500):
        parser.error(f"it takes {needed} open files, and `ulimit -Hn` allows {most_files}")

    versions = {"python": platform.python_version(), "sqlite": apsw.sqlite_lib_version()}
    if _WITH_PEERS.intersection(names):
        versions |= servers.install_peers()
        for name in ("boardgame", "colyseus"):
            with servers.Peer(name) as peer:
                peer.check()
    given.out.mkdir(parents=True, exist_ok=True)
    results: Results = {}
    # A collection in this process would be timed as the server's latency.
    gc.disable()
    for name in names:
        print(f"Measuring {name}", file=sys.stderr, flush=True)
        try:
            with servers.pinned(servers.LOAD_CORE):
                results[name] = uvloop.run(MEASUREMENTS[name](plan))
        except (Stalled, Refused, OSError) as error:
            print(f"{name} failed: {error!r}", file=sys.stderr)
        gc.collect()
        (given.out / "results.json").write_text(json.dumps({"versions": versions, **results}, indent=1))
    if "compare" in results:
        (given.out / "performance.svg").write_text(chart(results["compare"]), "utf-8")
    (given.out / "report.md").write_text(text := report(results), "utf-8")
    print(text)
    if failed := [name for name in names if name not in results]:
        sys.exit(f"These measurements failed: {', '.join(failed)}.")


if __name__ == "__main__":
    try:
        main()
    except StartFailure as error:
        sys.exit(str(error))
