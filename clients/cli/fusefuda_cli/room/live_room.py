"""Our connection to a room, kept through reconnects and rematches. All three modes are built on it."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fusefuda_cli.boards import board_of
from fusefuda_cli.credentials import PRIVATE, STUCK, Credentials, Seat
from fusefuda_cli.replay.fairness import check_dice
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.history import Event, History
from fusefuda_cli.scene import BoardFailure, Line, Scene
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import (
    AddBot,
    BotLevel,
    ClientMessage,
    Draft,
    Error,
    Hint,
    Leave,
    Patch,
    Ping,
    Pong,
    ServerMessage,
    Snapshot,
)
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.session import Session
from fusefuda_protocol.texts import Language
from fusefuda_protocol.views import PromptView

_LOG_LINES = 2000
_TIMEOUT = 10.0


class Update(NamedTuple):
    """`message` is None when only the client has something to say."""

    message: ServerMessage | Reconnecting | None
    lines: list[Line]
    events: list[Event]


class LiveRoom:
    """`open` it, read `updates` until they end, and `close` it. Closing keeps the seat."""

    scene: Scene
    pack_file: PackFile

    def __init__(
        self, api: Api, seat: Seat, credentials: Credentials, language: Language, watching: bool
    ) -> None:
        self.api = api
        self.seat = seat
        self.watching = watching
        self.words = Words(language)
        self.log: deque[Line] = deque(maxlen=_LOG_LINES)
        self.clocks = Clocks()
        self.hint: Hint | None = None
        self.passed_over: list[str] = []
        """Why resuming came here, and not to a later match."""
        self.finished = False
        """The match is over, and its dice have been checked."""
        self.fair: bool | None = None
        """Whether the revealed seed and entropy are the ones remembered; None until that is known."""
        self._credentials = credentials
        self._client = self._new_client()
        self._history = History()
        self._pack_hash = ""
        self._failure = BoardFailure()
        self._updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self._replies: dict[type, asyncio.Future[Any]] = {}
        self._listening: asyncio.Task[None] | None = None
        self._disconnected = self._leaving = False

    @property
    def prompt(self) -> PromptView | None:
        """The question to put to the player now."""
        due = self._client.session.prompt
        shown = self.scene.prompt
        return shown if due and shown and due["id"] == shown["id"] and not self._readies_itself() else None

    @property
    def pending(self) -> bool:
        return self._client.session.pending is not None

    @property
    def unconfirmed(self) -> bool:
        """Whether a move or a line of chat has not been heard back from the server."""
        return bool(self._client.session.unconfirmed())

    @property
    def drained(self) -> bool:
        """Whether every update so far has been read."""
        return self._updates.empty()

    @property
    def connected(self) -> bool:
        return self._client.connected

    @property
    def link(self) -> str:
        return f"{self.api.server}/r/{self.seat.code}"

    @property
    def resumable(self) -> bool:
        return not (self.watching or self.seat.over or self._credentials.trouble)

    @property
    def private(self) -> bool:
        return self.seat.server == PRIVATE

    async def open(self, fill_with: BotLevel | None = None) -> None:
        """Join, and seat bots of that level in the free seats. Raises Refused."""
        try:
            async for message in self._client:
                await self._handle(message)
                if isinstance(message, Snapshot):
                    break
        except BaseException:
            await self._client.close()
            raise
        if self._credentials.trouble and not self.watching:
            self.tell(Line(self.words("keyring_trouble", cause=self._credentials.trouble), "error"))
        if fill_with:
            for _ in range(len(self.scene.room["seats"]) - len(self.scene.room["members"])):
                await self._client.send(AddBot(fill_with))
        self._listening = asyncio.create_task(self._listen())

    async def updates(self) -> AsyncIterator[Update]:
        """Ends when the player leaves the seat. Raises Refused if the seat is taken away."""
        while (update := await self._updates.get()) is not None:
            if isinstance(update, Exception):
                raise update
            yield update

    async def close(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        await self._client.close()

    async def act(self, action: dict[str, Any]) -> None:
        if self.prompt:
            await self._client.act(action)

    async def answer(self, prompt_id: int, action: dict[str, Any]) -> None:
        """Act for a person: only on the question that was shown, and saying so if the action must wait."""
        if self.prompt and self.prompt["id"] == prompt_id:
            await self.act(action)
            if not self.connected:
                self.tell(Line(self.words("offline.move"), "notice"))
        elif not self.pending:
            self.tell(Line(self.words.say("error.stale_prompt"), "error"))
        elif not self.connected:
            self.tell(Line(self.words("offline.earlier_move"), "error"))

    async def chat(self, text: str, team: bool = False) -> None:
        await self._client.chat(text, "team" if team else "all")
        if not self.connected:
            self.tell(Line(self.words("offline.line", text=plain_text(text)), "notice"))

    def mark_shared(self) -> None:
        self.seat = replace(self.seat, shared=True)
        self._remember()

    def parting_lines(self) -> list[str]:
        """What a player who leaves now should know. `flush` first."""
        lines = [self.words("offline.left")] if self.unconfirmed else []
        return [*lines, self.words("seat_kept", code=self.seat.code)] if self.resumable else lines

    async def send(self, message: ClientMessage) -> None:
        if not await self._client.send(message):
            raise self.words.mistake("offline")
        self._leaving = isinstance(message, Leave)

    async def request(self, message: ClientMessage, answer: type[Hint | Draft | Pong]) -> Any:
        """Send and await the answer. None if an error came instead, which the log then shows."""
        reply = self._replies[answer] = asyncio.get_running_loop().create_future()
        await self.send(message)
        try:
            return await asyncio.wait_for(reply, 3 * _TIMEOUT)
        except TimeoutError:
            raise self.words.mistake("offline") from None

    async def flush(self) -> None:
        """Give what was sent a moment to reach the store before leaving."""
        with contextlib.suppress(Refused, TimeoutError):
            if self._listening and not self._listening.done() and not self._leaving:
                await asyncio.wait_for(self.request(Ping("flush"), Pong), _TIMEOUT)

    async def recording(self) -> Recording:
        """The replay of the finished match."""
        code = self.seat.code
        return Recording(await self.api.replay(code), code, self.words, lambda _: self.pack_file)

    def tell(self, line: Line) -> None:
        self._publish(Update(None, [line], []))

    def _publish(self, update: Update) -> None:
        self.log.extend(update.lines)
        self._updates.put_nowait(update)

    def _new_client(self) -> Client:
        seat = self.seat
        if self.watching:
            return Client(self.api.server, seat.code, Session(seat.name, "spectator"))
        profile = self._credentials.profile_key(seat.server)
        session = Session(seat.name, "player", seat.token, seat.entropy, profile)
        return Client(self.api.server, seat.code, session)

    async def _listen(self) -> None:
        try:
            while True:
                if code := self.scene.room.get("next"):
                    await self._move_to(code)
                await self._handle(await anext(aiter(self._client)))
        except Exception as error:
            if isinstance(error, Refused) and error.code in ("removed", "no_such_room"):
                self._credentials.forget(self.seat)
            if isinstance(error, Refused) and error.code in STUCK:
                self._credentials.set_aside(self.seat)
            left = self._leaving and isinstance(error, Refused) and error.code == "removed"
            self._updates.put_nowait(None if left else error)

    async def _move_to(self, code: str) -> None:
        await self._client.close()
        facts = await self.api.room(code)
        shared = self.seat.shared or self.seat.entropy is None
        # Nothing is awaited from here to `_remember`, so that two terminals on one seat agree on the entropy.
        known = None if self.watching else self._credentials.find(code, self.seat.server, self.seat.name)
        self.seat = known or replace(
            self.seat,
            code=code,
            entropy=None if self.watching else new_token(),
            commitment=facts.commitment,
            commitment_phase=facts.phase,
            shared=shared,
            entropy_raced=shared,
            over=False,
            auto_ready=True,
        )
        self._remember()
        self._client, self._history, self.clocks = self._new_client(), History(), Clocks()
        self.fair, self.finished, self._failure = None, False, BoardFailure()
        self.tell(Line(self.words("rematch.moved", code=code), "notice"))
        while not isinstance(message := await anext(aiter(self._client)), Snapshot):
            pass
        await self._handle(message)

    async def _handle(self, message: ServerMessage | Reconnecting) -> None:
        lines: list[Line] = []
        events: list[Event] = []
        if isinstance(message, Snapshot | Patch):
            events, lines = await self._update_scene(message)
        elif isinstance(message, Reconnecting):
            if not self._disconnected:
                lines = [Line(self.words("connection.lost"), "error")]
            self._disconnected = True
        elif isinstance(message, Error) and not (self.finished and message.prompt is not None):
            lines = [Line(self.words.refusal(Refused(message.code, message.message, message.facts)), "error")]
        elif isinstance(message, Hint):
            if label := board_of(self.scene).action_label(message.action):
                self.hint, lines = message, [Line(self.words("hint.is", action=label), "notice")]
        elif not isinstance(message, Draft | Pong | Error):
            return
        self._publish(Update(message, lines, events))
        self._reply_with(message)
        if "outcome" in self.scene.view and not self.finished:
            await self._finish_match()
        if self._readies_itself() and self._client.session.prompt:
            await self._client.act({"kind": "ready"})

    async def _update_scene(self, message: Snapshot | Patch) -> tuple[list[Event], list[Line]]:
        session = self._client.session
        assert session.view is not None
        view = harmless(session.view)
        room = view["room"]
        if room["pack"] != self._pack_hash:
            file = await self.api.pack(room["pack"])
            self._pack_hash = room["pack"]
            self.pack_file = replace(file, pack=harmless(file.pack), cards=harmless(file.cards))
            self.words = Words(self.words.language, file.texts)
        seated = {seat: member["name"] for seat, member in room["members"].items()}
        self.words.names = {**self.words.names, **seated}
        file = self.pack_file
        scene = Scene(
            view, session.seat, file.pack, self.words, file.cards, file.own_log_events, self._failure
        )
        whole = isinstance(message, Snapshot)
        self.clocks.follow(room.get("clocks", {}), message.clocks if isinstance(message, Snapshot) else None)
        events = (self._history.catch_up if whole else self._history.hear)(harmless(message.events))
        lines = board_of(scene).log_lines(events)
        if whole and self._disconnected:
            self._disconnected = False
            lines.insert(0, Line(self.words("connection.back"), "notice"))
        if self.hint and not (scene.prompt and scene.prompt["id"] == self.hint.prompt):
            self.hint = None
        if session.seat and not self.seat.name:
            self.seat = replace(self.seat, name=seated.get(session.seat, session.seat))
            self._remember()
        if "outcome" in view and not self.finished:
            lines.append(Line(scene.verdict(), "notice"))
        self.scene = scene
        return events, lines

    async def _finish_match(self) -> None:
        self.seat = replace(self.seat, over=True)
        self._remember()
        self.fair, finding = await check_dice(self.api, self.seat, self.scene.seat, self.words)
        self.finished = True
        self.tell(Line(finding, "notice" if self.fair else "error"))

    def _remember(self) -> None:
        if not self.watching:
            self._credentials.keep(self.seat)

    def _reply_with(self, message: object) -> None:
        for kind, reply in self._replies.items():
            refused = isinstance(message, Error) and message.prompt is None and kind is not Pong
            if not reply.done() and (refused or isinstance(message, kind)):
                reply.set_result(None if refused else message)

    def _readies_itself(self) -> bool:
        prompt = self.scene.prompt
        return self.seat.auto_ready and prompt is not None and prompt["key"] == "lobby"
