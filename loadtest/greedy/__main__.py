"""`make fairness`: an honest match alone, and then beside each greedy visitor."""

import argparse
import asyncio
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from deploy.node import Node
from deploy.processes import StartFailure
from deploy.redis_server import RedisServer
from loadtest.greedy.caller import Caller
from loadtest.greedy.case import measure
from loadtest.greedy.figures import HEADING, Figures, misses, row
from loadtest.greedy.long_match import play_long_match
from loadtest.greedy.visitors import VISITORS

_NEED_LONG_MATCH: Final = {"unread-downloads", "long-replay"}
_WITH_FEW_FILES: Final = ("sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh")
_PREPARING_SOURCE: Final = "127.0.0.4"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="make fairness", description=__doc__)
    parser.add_argument("--only", action="append", choices=VISITORS, help="a visitor; may be repeated")
    parser.add_argument(
        "--store", choices=("sqlite", "redis"), help="default: SQLite, and Redis too for the spectators"
    )
    parser.add_argument("--seconds", type=float, default=12.5, help="of a case, at 80 honest moves a second")
    parser.add_argument("--long-moves", type=int, default=20_000, help="of the match with the long replay")
    parser.add_argument(
        "--server-command",
        type=shlex.split,
        default=[sys.executable, "-m", "fusefuda"],
        help="what stands before `serve`, with absolute paths; it may name another checkout",
    )
    options = parser.parse_args(arguments)
    if not options.seconds > 0:
        parser.error("--seconds must be above 0.")
    names = options.only or list(VISITORS)
    plan = {options.store or "sqlite": names}
    if not options.store and "spectators" in names:
        plan["redis"] = ["spectators"]

    print(HEADING, flush=True)
    missed = []
    try:
        for store, names in plan.items():
            alone = None
            for name, figures in _run_cases(store, names, options):
                alone = alone or figures
                print(row(name, store, figures, alone), flush=True)
                missed += [f"Beside {name}, on {store}: {miss}" for miss in misses(figures, alone)]
    except StartFailure as failure:
        sys.exit(str(failure))
    print("", *missed, "MISSED" if missed else "Every target is met.", sep="\n")
    return 1 if missed else 0


def _run_cases(kind: str, names: Sequence[str], options: argparse.Namespace) -> Iterator[tuple[str, Figures]]:
    """The honest address alone comes first."""

    def server(*flags: str, under: Sequence[str] = ()) -> Node:
        node = Node(store, *flags)
        node.program = [*under, *options.server_command]
        return node

    with _store(kind) as store:
        long_match = None
        if _NEED_LONG_MATCH.intersection(names):
            with server("--no-rate-limits") as node:
                long_match = asyncio.run(_prepare(node, options.long_moves))
        with server() as node:
            yield "nobody", asyncio.run(measure(node, options.seconds, None))
        for name in names:
            with server(under=_WITH_FEW_FILES if name == "idle-connections" else ()) as node:
                aim = long_match if name in _NEED_LONG_MATCH else None
                if aim and name == "unread-downloads":
                    # Building it is the other case. Here the downloads are to last for the whole time.
                    asyncio.run(_build_replay(node, aim))
                yield name, asyncio.run(measure(node, options.seconds, name, aim))


@contextmanager
def _store(kind: str) -> Iterator[str]:
    if kind == "redis":
        with RedisServer() as redis:
            yield redis.url
    else:
        with TemporaryDirectory(prefix="fusefuda-") as folder:
            yield f"sqlite:///{Path(folder) / 'rooms.db'}"


async def _prepare(node: Node, moves: int) -> str:
    async with Caller(node.url, _PREPARING_SOURCE, paced=False) as caller:
        return await play_long_match(caller, moves)


async def _build_replay(node: Node, code: str) -> None:
    async with Caller(node.url, _PREPARING_SOURCE) as caller:
        await caller.replay(code)


if __name__ == "__main__":
    sys.exit(main())
