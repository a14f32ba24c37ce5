"""Runs Locust without its web page, and writes its report: `python -m loadtest.run`."""

import argparse
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.node import Node
from deploy.processes import LOOPBACK, StartFailure, free_port
from deploy.redis_server import RedisServer
from fusefuda_protocol.api import Refused, server_url

LOCUSTFILE = Path(__file__).with_name("locustfile.py")

# Each scenario's Locust users, and how many it starts.
SCENARIOS = {
    "steady": (["Steady"], 100),
    "rush": (["Rush"], 200),
    "storm": (["Storm"], 200),
    "bots": (["Bots"], 50),
    "spectators": (["Stage", "Audience"], 501),
    "all": (["Steady", "Rush", "Storm", "Bots", "Stage", "Audience"], 101),
}


def parse() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="python -m loadtest.run",
        description="Play whole matches under Locust. Other flags, such as --games, go to Locust.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--scenario", choices=list(SCENARIOS), type=str.lower, default="steady")
    add("--users", type=int, help="how many Locust users; each scenario has its own default")
    add("--time", default="60s", help="how long to run (60s)")
    add("--think", default="1", help="mean seconds before an action, also for a local server's bots (1)")
    add("--workers", type=int, default=0, help="spread the users over this many Locust processes")
    add("--report", type=Path, default=Path("build/loadtest"), help="the folder for the HTML and CSV files")
    add("--max-lag", help="for a local server: the lag at which it refuses new rooms, or 0 for never")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--host", help="your own deployment; without it, a server is started on loopback")
    target.add_argument("--store", choices=["sqlite", "redis"], type=str.lower, help="for that server")
    return parser.parse_known_args()


@contextmanager
def local_server(arguments: argparse.Namespace) -> Iterator[str]:
    with ExitStack() as stack:
        if arguments.store == "redis":
            url = stack.enter_context(RedisServer()).url
        else:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory())}/rooms.db"
        flags = ["--no-rate-limits", "--bot-pause", arguments.think]
        if arguments.max_lag:
            flags += ["--max-lag", arguments.max_lag]
        yield stack.enter_context(Node(url, *flags, name="server", directory=arguments.report)).url


def locust(arguments: argparse.Namespace, host: str, more: list[str]) -> int:
    classes, users = SCENARIOS[arguments.scenario]
    users = arguments.users or users
    report = arguments.report / arguments.scenario
    command = [sys.executable, "-m", "locust", "--locustfile", str(LOCUSTFILE), *classes]
    command += ["--headless", "--only-summary", "--host", host, "--run-time", arguments.time]
    command += ["--users", str(users), "--spawn-rate", str(users if arguments.scenario == "rush" else 100)]
    command += ["--think", arguments.think, "--html", f"{report}.html", "--csv", str(report)]
    if arguments.workers:
        port = str(free_port())
        command += ["--processes", str(arguments.workers), "--master-bind-host", LOOPBACK]
        command += ["--master-bind-port", port, "--master-port", port]
    with subprocess.Popen([*command, *more]) as process:
        try:
            process.wait()
        except KeyboardInterrupt:
            process.terminate()
    if Path(f"{report}.html").exists():
        print(f"The report is {report}.html")
    return process.wait()


def main() -> None:
    arguments, more = parse()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        arguments.report.mkdir(parents=True, exist_ok=True)
        if arguments.host is not None:
            sys.exit(locust(arguments, server_url(arguments.host), more))
        with local_server(arguments) as host:
            sys.exit(locust(arguments, host, more))
    except (StartFailure, Refused, OSError) as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
