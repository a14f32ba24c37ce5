"""A person at a real socket, for tests: nothing is hidden or retried unless the test asks for it."""

import asyncio
import json
import urllib.error
import urllib.request
from contextlib import suppress
from random import Random

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from fusefuda_protocol.choices import random_action
from fusefuda_protocol.codec import encode
from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.messages import Error, Ping, Pong
from fusefuda_protocol.session import Session

PATIENCE = 60
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def http(url, body=None, headers=None, method=None):
    """The status, and the answer: parsed if it is JSON. A body that is not bytes is sent as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        response = _direct.open(
            urllib.request.Request(url, data, headers or {}, method=method), timeout=PATIENCE
        )
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        content = response.read()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(content) if is_json else content.decode(errors="replace")


def new_room(url, game="shell-game", options=None, **fields):
    status, answer = http(f"{url}/api/rooms", {"game": game, "options": options or {}, **fields})
    assert status == 201, answer
    return answer["code"]


def open_socket(url, code, **more):
    more.setdefault("subprotocols", [SUBPROTOCOL])
    return connect(f"ws{url[4:]}/ws/{code}", proxy=None, open_timeout=PATIENCE, close_timeout=1, **more)


class Player:
    """`frames` has every frame received, `messages` the same decoded, and `events` all that was heard."""

    def __init__(self, name="Ann", role="player", **secrets):
        self.session = Session(name, role, **secrets)
        self.frames, self.messages, self.events = [], [], []
        self.socket = None
        self._reader = None
        self._news = asyncio.Event()
        self._pings = 0

    @property
    def view(self):
        return self.session.view

    @property
    def room(self):
        return self.view["room"]

    @property
    def seat(self):
        return self.session.seat

    @property
    def prompt(self):
        return self.session.prompt

    @property
    def closed(self):
        return self._reader.done()

    @property
    def errors(self):
        return [message for message in self.messages if isinstance(message, Error)]

    def heard(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    async def knock(self, url, code, **more):
        """Say hello on a new socket. Returns the error's code, or None once the snapshot is in."""
        await self.leave()
        self.socket = await open_socket(url, code, **more)
        seen = len(self.messages)
        self._reader = asyncio.create_task(self._read(self.socket))
        # A server may refuse and close before the hello.
        with suppress(ConnectionClosed):
            await self.socket.send(self.session.hello())
        await self.until(lambda: len(self.messages) >= seen + 2 or self.closed)
        first = self.messages[seen]
        return first.code if isinstance(first, Error) else None

    async def join(self, url, code, **more):
        refusal = await self.knock(url, code, **more)
        assert refusal is None, refusal
        return self

    async def leave(self):
        if self.socket:
            await self.socket.close()
            await self._reader

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (met := condition()):
                assert not self.closed, f"the socket closed with {self.socket.close_code}: {self.errors}"
                self._news.clear()
                await self._news.wait()
        return met

    async def sync(self):
        """Return once every frame that was due has come."""
        self._pings += 1
        pong = Pong(f"sync {self._pings}")
        seen = len(self.messages)
        await self.socket.send(encode(Ping(pong.id)))
        await self.until(lambda: pong in self.messages[seen:])

    async def ask(self, frame=None, **message):
        """Send a raw frame, or a message given by its fields. Returns the error's code, or None."""
        seen = len(self.errors)
        await self.socket.send(msgpack.packb(message) if frame is None else frame)
        await self.sync()
        return next((error.code for error in self.errors[seen:]), None)

    async def act(self, **action):
        """Answer the prompt, once there is one. Returns the error's code, or None once acknowledged."""
        await self.until(lambda: self.prompt)
        seen = len(self.messages)
        await self.socket.send(self.session.act(action))

        def refusal():
            return next((each.code for each in self.messages[seen:] if isinstance(each, Error)), None)

        await self.until(lambda: self.session.pending is None or refusal())
        return refusal()

    async def play(self, seed=0, stop=lambda: False):
        """Play at random until the match is over or `stop` says so."""
        random = Random(f"{seed} {self.seat}")
        while True:
            await self.until(lambda: self.prompt or "outcome" in self.view or stop())
            if "outcome" in self.view or stop():
                return self.view.get("outcome")
            assert await self.act(**random_action(self.prompt, random)) in (
                None,
                "illegal_action",
                "stale_prompt",
            )

    async def _read(self, socket):
        try:
            async for frame in socket:
                message, replies = self.session.receive(frame)
                self.frames.append(frame)
                self.messages.append(message)
                self.events += getattr(message, "events", [])
                for reply in replies:
                    await socket.send(reply)
                self._news.set()
        except ConnectionClosed:
            pass
        finally:
            self._news.set()


async def seat_all(urls, code, count=2, ready=True):
    """Players in the seats p1, p2 and so on, spread over the given servers."""
    urls = [urls] if isinstance(urls, str) else urls
    names = ("Ann", "Ben", "Cho", "Dee", "Eli")[:count]
    players = [await Player(name).join(urls[at % len(urls)], code) for at, name in enumerate(names)]
    if ready:
        for player in players:
            if player.room["phase"] == "lobby":
                assert await player.act(kind="ready") is None
        for player in players:
            await player.until(lambda player=player: player.room["phase"] != "lobby")
    return players
