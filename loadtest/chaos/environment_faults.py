"""Faults in what surrounds the nodes: their disk, their clock, their visitors and the way to them."""

import asyncio
import time
from collections.abc import Sequence
from random import Random

import psutil

from deploy.node import Node
from deploy.proxy import Proxy
from deploy.redis_server import RedisServer
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.client import Client
from fusefuda_protocol.messages import ClockSetting, Patch, Snapshot
from fusefuda_protocol.session import Session
from loadtest.chaos.disk import full_disk
from loadtest.chaos.matches import PATIENCE, MatchRunner, comes_true
from loadtest.chaos.participant import Participant
from loadtest.chaos.transcript import Finding
from loadtest.chaos.wall_clock import WallClock
from loadtest.games import GAMES, options_for
from loadtest.greedy import visitors

GREEDY_ADDRESS = "127.0.0.2"
OWN_ADDRESS = "127.0.0.1"
HOUR = 3600
LEAST_GREED = 100
# Longer than a node's round of upkeep, so that each node tries to log that its store is away.
SHORTEST_FULL_DISK = 2


class EnvironmentFaults:
    """Each fault returns whether it struck. Those that have a promise of their own add to `findings`."""

    def __init__(self, nodes: Sequence[Node], runner: MatchRunner, random: Random, longest: float) -> None:
        self.findings: list[Finding] = []
        self.greed = visitors.Tally()
        self.detour_seconds: list[float] = []
        """How long each player behind the proxy went unanswered after a node froze."""
        self._nodes = nodes
        self._runner = runner
        self._random = random
        self._longest = longest

    async def fill_disk(self, redis: RedisServer | None) -> bool:
        """It has struck if a player was refused, and no node could write to the store."""
        refusals = self._runner.tally.refusals
        before = refusals["unavailable"]
        with full_disk([*self._nodes, *filter(None, [redis])]):
            struck = await comes_true(lambda: refusals["unavailable"] > before)
            await asyncio.sleep(max(SHORTEST_FULL_DISK, self._longest / 2))
            ready = await asyncio.gather(*(asyncio.to_thread(node.is_ready) for node in self._nodes))
        # Redis exits when it cannot write its file, and whatever supervises it starts it again.
        if redis and not redis.is_running:
            await asyncio.to_thread(redis.start)
        for node in self._nodes:
            await asyncio.to_thread(node.wait_until_ready)
        return struck and not any(ready)

    async def step_clock_back(self, clock: WallClock) -> bool:
        """The other players never wait for a timeout, so one is seated who does nothing else."""
        game = next(iter(GAMES))
        request = NewRoom(game, options_for(game, short=True), 1, "easy", clock=ClockSetting(bank=2))
        code = await self._runner.create_room(request, OWN_ADDRESS, self._random)
        session, stepped = Session("Idle"), False
        try:
            async with (
                asyncio.timeout(PATIENCE),
                Client(self._random.choice(self._nodes).url, code, session) as client,
            ):
                async for message in client:
                    if not (isinstance(message, Snapshot | Patch) and session.view):
                        continue
                    if stepped and any(event["kind"] == "timeout" for event in message.events):
                        break
                    if session.prompt and session.view["room"]["phase"] == "lobby":
                        await client.act({"kind": "ready"})
                    elif session.prompt and not stepped:
                        clock.step_back(HOUR)
                        stepped = True
        except TimeoutError:
            self.findings.append(Finding("stuck", code, "no timeout came after the clock was set back"))
        return stepped and clock.step_was_seen

    async def let_greed_in(self) -> bool:
        """It has struck if the server did its costly work. It stays until the others have been served too."""
        greed, tally = self.greed, self._runner.tally
        before = greed.done
        async with asyncio.TaskGroup() as group:
            node = self._random.choice(self._nodes)
            visit = group.create_task(visitors.press_costly_action(node.url, GREEDY_ADDRESS, greed))
            struck = await comes_true(lambda: greed.done >= before + LEAST_GREED)
            actions = tally.actions
            await asyncio.sleep(self._longest)
            if not await comes_true(lambda: tally.actions > actions):
                self.findings.append(Finding("stuck", "", "nobody could play beside the greedy address"))
            visit.cancel()
        return struck

    async def freeze_behind(self, proxy: Proxy, *, hurried: bool) -> bool:
        """The node stays frozen until every player behind the proxy has been answered by another.

        It has struck if there were such players, and nginx logged that it gave up on a node.
        If `hurried`, its players' sockets are cut instead of waiting for their pings to time out.
        """
        runner = self._runner

        def players_behind() -> list[Participant]:
            return [each for each in runner.participants if each.node == proxy.url and each.is_playing]

        await comes_true(lambda: bool(players_behind()))
        ports = [
            connection.raddr.port
            for worker in psutil.Process(proxy.pid).children()
            for connection in worker.net_connections()
            if connection.raddr
        ]
        node = max(self._nodes, key=lambda each: ports.count(each.port))
        behind = players_behind()
        timeouts = proxy.log.read_text().count("timed out")
        node.freeze()
        frozen_at = time.monotonic()
        for participant in runner.participants:
            if hurried and participant.node in (proxy.url, node.url):
                participant.cut()

        async def time_detour(participant: Participant) -> None:
            await participant.ping()
            if not await comes_true(
                lambda: participant.answered_at > frozen_at or not participant.is_playing
            ):
                self.findings.append(
                    Finding("stuck", participant.code, "a player never got past a frozen node")
                )
            elif participant.answered_at > frozen_at:
                self.detour_seconds.append(participant.answered_at - frozen_at)

        async def ask_until_passed_over() -> bool:
            """Requests without a room go to any node, so one of them soon meets the frozen one."""
            async with Api(proxy.url) as api:
                for _ in range(100):
                    try:
                        await api.listed_rooms()
                    except Refused as refusal:
                        self.findings.append(Finding("stuck", "", f"past a frozen node: {refusal.message}"))
                        return True
                    if proxy.log.read_text().count("timed out") > timeouts:
                        return True
            return False

        try:
            async with asyncio.TaskGroup() as group:
                for participant in behind:
                    group.create_task(time_detour(participant))
                return await ask_until_passed_over() and bool(behind)
        finally:
            node.wake()
