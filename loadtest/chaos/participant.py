"""A player or spectator on the real client, who moves between nodes and notes all that they are told."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from websockets.asyncio.client import connect

from fusefuda_protocol.api import Refused
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.messages import RETRYABLE, Error, Patch, Ping, Pong, ServerMessage, Snapshot
from fusefuda_protocol.session import Session
from loadtest.chaos.transcript import SeenFrame, Transcript, event_hashes, view_hash

CHAT_CHANCE = 0.03
SNAPSHOTS_BEFORE_DRIFT = 30
TEMPORARY_ERRORS = RETRYABLE | {"unreachable"}


@dataclass
class Tally:
    """What all the participants of a run count together."""

    actions: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    resume_seconds: list[float] = field(default_factory=list)


class _FragileClient(Client):
    def __init__(self, server: str, code: str, session: Session, address: str) -> None:
        super().__init__(server, code, session)
        self._address = address

    def _handshake(self, url: str, proxy: str | None) -> connect:
        connecting = super()._handshake(url, proxy)
        connecting.create_connection_kwargs["local_addr"] = (self._address, 0)
        return connecting

    def cut(self) -> None:
        if self._socket:
            self._socket.transport.abort()


class Participant:
    def __init__(
        self,
        code: str,
        session: Session,
        address: str,
        route: Callable[[str | None], str],
        think: float,
        random: Random,
        tally: Tally,
    ) -> None:
        """It calls from `address`. `route` gives the node to try after the one that has just failed."""
        self.transcript = Transcript()
        self.heard_at = time.monotonic()
        self.answered_at = 0.0
        """When the last snapshot or pong came."""
        self.code = code
        self._address = address
        self._session = session
        self._route = route
        self.think = think
        self._random = random
        self._tally = tally
        self._client = _FragileClient(route(None), code, session, address)
        self._changed = asyncio.Event()
        self._node_died_at: float | None = None
        self._rejoined = False

    @property
    def node(self) -> str | None:
        return self._client.server if self._client.connected else None

    @property
    def is_playing(self) -> bool:
        return self._session.role == "player" and not self.transcript.saw_the_end

    @property
    def asked(self) -> int | None:
        """The id of the prompt in its view. It stays until the server has stored what comes next."""
        prompt = self._session.view.get("prompt") if self._session.view else None
        return prompt["id"] if prompt else None

    def cut(self) -> None:
        self._client.cut()

    async def ping(self) -> None:
        await self._client.send(Ping(0))

    def note_death_of_node(self) -> None:
        """Time from now until there is a snapshot from another node, and any action in flight is settled."""
        if self.is_playing:
            self._node_died_at = self._node_died_at or time.monotonic()
            self._rejoined = False

    async def listen(self) -> None:
        """Until cancelled, or refused for good."""
        while True:
            try:
                async with self._client:
                    async for message in self._client:
                        if isinstance(message, Reconnecting):
                            self._client.server = self._route(self._client.server)
                        else:
                            self._note(message)
            except Refused as refusal:
                self._tally.refusals[refusal.code] += 1
                if refusal.code not in TEMPORARY_ERRORS:
                    return
            await asyncio.sleep(0.1)
            node = self._route(self._client.server)
            self._client = _FragileClient(node, self.code, self._session, self._address)

    async def play(self) -> None:
        """Until the match is over and the last view has been compared with a fresh one."""
        session = self._session
        while not (session.view and "outcome" in session.view and not session.pending):
            if not session.prompt:
                self._changed.clear()
                await self._changed.wait()
                continue
            await asyncio.sleep(self.think * self._random.uniform(0, 2))
            if self._random.random() < CHAT_CHANCE:
                await self._client.chat("Still there? まだいる?")
            if prompt := session.prompt:
                action = random_action(prompt, self._random)
                self.transcript.sent.setdefault(prompt["id"], []).append(action)
                await self._client.act(action)
        self.transcript.saw_the_end = True
        self.transcript.equals_fresh_snapshot = await self._compare_with_fresh_snapshot()

    def _note(self, message: ServerMessage) -> None:
        transcript, session = self.transcript, self._session
        transcript.seat = session.seat
        if isinstance(message, Snapshot | Pong):
            self.answered_at = time.monotonic()
        if isinstance(message, Error):
            self._tally.refusals[message.code] += 1
        elif isinstance(message, Snapshot | Patch) and session.view:
            is_snapshot = isinstance(message, Snapshot)
            transcript.frames.append(
                SeenFrame(is_snapshot, view_hash(session.view), event_hashes(message.events))
            )
            if isinstance(message, Patch) and message.ack is not None:
                self._tally.actions += message.ack not in transcript.acknowledged
                transcript.acknowledged.add(message.ack)
            if (prompt := session.view.get("prompt")) and prompt["id"] in transcript.acknowledged:
                transcript.asked_again.add(prompt["id"])
            self._rejoined |= is_snapshot
            if message.events or (isinstance(message, Patch) and message.ack):
                self.heard_at = time.monotonic()
        if self._node_died_at and self._rejoined and not session.pending:
            self._tally.resume_seconds.append(time.monotonic() - self._node_died_at)
            self._node_died_at = None
        self._changed.set()

    async def _compare_with_fresh_snapshot(self) -> bool:
        """Presence takes some seconds to settle after a fault, so only a lasting difference counts."""
        session, node, differences = self._session, None, 0
        while differences < SNAPSHOTS_BEFORE_DRIFT:
            twin = Session(session.name, session.role, session.token)
            node = self._route(node)
            with suppress(Refused):
                async with _FragileClient(node, self.code, twin, self._address) as client:
                    async for message in client:
                        if isinstance(message, Snapshot | Reconnecting):
                            break
            if twin.view:
                self.heard_at = time.monotonic()
                if twin.view == session.view:
                    return True
                differences += 1
            await asyncio.sleep(0.5)
        return False
