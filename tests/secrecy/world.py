"""One real server with a fixed code, seed and clock, and all that one viewer gets from it."""

import asyncio
import socket
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from unittest.mock import patch

import httpx
import msgpack
from msgspec.structs import replace
from websockets.asyncio.client import connect

from fusefuda.app.serving import Config, NodeServer
from fusefuda.engine import SPECTATOR
from fusefuda.engine.referee import ActMove
from fusefuda.library import Library
from fusefuda.matchmaking.public_rooms import listed_rooms
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.rules import play
from fusefuda.rooms.rules.live import Change
from fusefuda.rooms.rules.requests import ClockTick
from fusefuda.rooms.runtime import room_tasks
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import store_at
from tests.support.tapped import Tap

CODE = "TW1NS0"


def key_of(who):
    return f"the profile key of {who:>9}"


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


class Planted:
    """A request that makes whatever change the test says."""

    def __init__(self, change_of):
        self._change_of = change_of

    def decide(self, live, context):
        return self._change_of(live)


class World(AsyncExitStack):
    """`received` gathers (channel, bytes): the viewer's frames, a passer-by's frames, and HTTP answers."""

    def __init__(self, file, game, viewer, bot_pool, now, seed, compress=False):
        super().__init__()
        self.viewer = viewer
        self.received = []
        self.sockets = {}
        self.taps = defaultdict(Tap)
        self._compress = compress
        self._url = f"sqlite:///{file}"
        # The bots' own pause never ends, so that the test decides when and how their seats move.
        policy = Policy(bot_pause=3600, claim_after=3600, idle_after=3600, max_lag=0)
        self._node = Node(
            store_at(self._url), Library([game]), bot_pool, policy, now, lambda: CODE, lambda: seed
        )
        self._hub = Hub(self._node)

    async def __aenter__(self):
        # The room's own timer runs on real time, so its patch could pass a pong in one world alone.
        self.enter_context(patch.object(room_tasks, "_SHORTEST_TICK_SECONDS", 3600))
        await self._node.store.open()
        self.push_async_callback(self._node.store.close)
        await self._hub.start()
        self.push_async_callback(self._hub.stop)
        listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._address = f"127.0.0.1:{listener.getsockname()[1]}"
        server = NodeServer(self._hub, Config(self._url, rate_limits=False, compress=self._compress))
        server.config.load()
        server.lifespan = server.config.lifespan_class(server.config)
        await server.startup([listener])
        self.push_async_callback(server.shutdown, [listener])
        client = httpx.AsyncClient(
            base_url=f"http://{self._address}", trust_env=False, verify=False, timeout=60
        )
        self._http = await self.enter_async_context(client)
        self.push_async_callback(self._close_sockets)
        return self

    @property
    def live(self):
        return self.runner.live

    async def create_room(self, request):
        answer = await self._http.post("/api/rooms", json=request)
        assert answer.status_code == 201, answer.text
        self.runner = await self._hub.open(CODE)

    async def get(self, path):
        return self._note(path, await self._http.get(path))

    async def post(self, path, **body):
        return self._note(path, await self._http.post(path, json=body))

    async def list_games(self):
        """The viewer's own, and how many there are."""
        answer = await self._http.post("/api/profile", json={"key": key_of(self.viewer)})
        self._note("/api/profile", answer)
        await self.post("/api/profile/results", key=key_of(self.viewer))
        return len(answer.json()["matches"])

    def _note(self, path, answer):
        headers = [pair for pair in answer.headers.raw if pair[0] != b"date"]
        self.received.append((path, repr((answer.status_code, headers, answer.content)).encode()))
        return answer.status_code

    async def join(self, who, device=None):
        """With `device`, a player resumes her seat under a new token."""
        role = (
            {"role": "player", "token": who * 11, "entropy": who}
            if who.startswith("p")
            else {"role": SPECTATOR}
        )
        if device and "token" in role:
            role |= {"token": f"{who} {device:020}", "resume": True}
        self.sockets[who] = await connect(
            f"ws://{self._address}/ws/{CODE}", proxy=None, ping_interval=None, extensions=[self.taps[who]]
        )
        await self.send(who, t="hello", name=who, profile=key_of(who), ratings=True, **role)
        self.runner = await self._hub.open(CODE)
        await self.charge_clocks()

    async def leave(self, who):
        await self.send(who)
        await self.sockets.pop(who).close()
        await until(lambda: len(self.runner.broadcaster.clients()) == len(self.sockets))
        await self.charge_clocks()

    async def reload(self):
        """Everyone leaves, the node forgets the room, and they come back to what the store holds."""
        everyone = list(self.sockets)
        for who in everyone:
            await self.leave(who)
        self.runner.close()
        for who in everyone:
            await self.join(who)

    async def send(self, who, **message):
        """Send a message, if any, and return the frames due to that socket."""
        connection, frames = self.sockets[who], []
        for each in filter(None, (message, {"t": "ping", "id": 0})):
            await connection.send(msgpack.packb(each))
        while not frames or frames[-1]["t"] != "pong":
            frame = await asyncio.wait_for(connection.recv(), 120)
            frames.append(msgpack.unpackb(frame))
            if who in (self.viewer, "late"):
                self.received.append((f"{'late ' * (who == 'late')}{frames[-1]['t']}", frame))
        return frames

    async def play(self, move):
        seat = move.seat
        prompt = self.live.room.asks[seat].id
        if self.live.room.members[seat].bot:
            await self.runner.commit(Planted(partial(play.make_move, move=move)))
            return
        message = {"t": "act", "action": move.action} if isinstance(move, ActMove) else {"t": "takeback"}
        frames = await self.send(seat, prompt=prompt, **message)
        assert "error" not in [frame["t"] for frame in frames], frames

    async def store_match(self, match):
        await self.runner.commit(
            Planted(lambda live: Change(live.with_room(replace(live.room, match=match))))
        )

    async def charge_clocks(self):
        """What the room's timer would do, done now, so that both worlds do it at one point."""
        await self.runner.commit(ClockTick())

    async def wait_until_listed(self):
        async with asyncio.timeout(60):
            while not any(room.phase == "playing" for room in await listed_rooms(self._node.store)):  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    async def _close_sockets(self):
        await asyncio.gather(*(connection.close() for connection in self.sockets.values()))
