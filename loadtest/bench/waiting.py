"""What waiting slow matches cost a node: `make waiting`. See docs/performance.md."""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack
from typing import Final

import httpx

from fusefuda.bots import BotPool
from fusefuda.engine import replace
from fusefuda.library import Library
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import notices, options
from fusefuda.rooms.rules.deadlines import DAY_MS
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Member, Settings
from fusefuda.rooms.storage.creation import create_room
from fusefuda.rooms.storage.journal import Journal
from fusefuda.store import store_at
from loadtest.bench.servers import Fusefuda, FusefudaOnRedis
from loadtest.games import GAMES

PHASE_SECONDS: Final = 60
BURST: Final = 1000


async def plant(node: Node, model: LiveRoom, deadline: int) -> str:
    """Store a copy of `model` under a new code, with that deadline and its alarm."""
    while True:
        deadlines = {seat: replace(each, at=deadline) for seat, each in model.room.deadlines.items()}
        room = replace(model.room, code=node.new_code(), seed=node.new_seed().hex(), deadlines=deadlines)
        live = model.with_room(room)
        if await Journal.create(node, live, Change(live)):
            await node.alarms.set(room.code, notices.next_look(live, node.now()) or 0, node.now())
            return room.code


async def plant_all(node: Node, model: LiveRoom, deadlines: list[int]) -> dict[str, int]:
    codes: list[str] = []
    for first in range(0, len(deadlines), 500):
        codes += await asyncio.gather(*(plant(node, model, at) for at in deadlines[first : first + 500]))
    return dict(zip(codes, deadlines, strict=True))


async def watch(server: Fusefuda, label: str, due: dict[str, int], node: Node, seconds: int) -> None:
    cpu, started = server.cpu_seconds(), time.monotonic()
    await asyncio.sleep(seconds)
    share = (server.cpu_seconds() - cpu) / (time.monotonic() - started)
    async with httpx.AsyncClient(trust_env=False) as client:
        metrics = (await client.get(f"http://127.0.0.1:{server.port}/metrics")).text
    held = next(line.split()[1] for line in metrics.splitlines() if line.startswith("fusefuda_rooms "))
    late = []
    for code, deadline in due.items():
        # The new deadline is a day after the moment at which the old one was enforced.
        enforced = max(each.at for each in (await Journal.load(node, code)).live.room.deadlines.values())
        late.append((enforced - DAY_MS - deadline) / 1000 if enforced > deadline else float("inf"))
    memory, latest = server.resident_bytes() >> 20, f"{max(late):.1f}" if late else ""
    print(f"| {label} | {share:.1%} | {float(held):.0f} | {memory} | {latest} |", flush=True)


async def measure(server: Fusefuda, matches: int) -> None:
    async with AsyncExitStack() as stack:
        stack.enter_context(server)
        node = Node(store_at(server.store), Library.installed(), BotPool(1))
        await node.store.open()
        stack.push_async_callback(node.store.close)
        values, pack = options.resolve(node.library, next(iter(GAMES)), {"players": 2})
        members = {seat: Member(seat, seat, ready=True) for seat in ("p1", "p2")}
        model = (await create_room(node, Settings(values, pack, pace=1), members)).live

        await plant_all(node, model, [node.now() + DAY_MS + number for number in range(matches)])
        await asyncio.sleep(30)
        print("| | core used | rooms in memory | resident MB | latest, in seconds |\n|---|---|---|---|---|")
        await watch(server, "none is due", {}, node, PHASE_SECONDS)
        gap, first = DAY_MS // matches, node.now() + 2000
        due = await plant_all(node, model, list(range(first, first + PHASE_SECONDS * 1000, gap)))
        await watch(server, "all miss their deadlines, spread over a day", due, node, PHASE_SECONDS + 5)
        due = await plant_all(node, model, [node.now() + 5000] * BURST)
        await watch(server, f"{BURST:,} at one moment", due, node, PHASE_SECONDS + 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--redis", action="store_true", help="on Redis instead of SQLite")
    asked = parser.parse_args()
    asyncio.run(measure(FusefudaOnRedis() if asked.redis else Fusefuda(), asked.matches))


if __name__ == "__main__":
    main()
