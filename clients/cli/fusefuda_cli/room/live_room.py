"""Our connection to a room, kept through reconnects and rematches. All three modes are built on it."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fusefuda_cli.boards import board_of
from fusefuda_cli.credentials import PRIVATE, SEATLESS, STUCK, Bookmark, Credentials, Seat
from fusefuda_cli.replay.fairness import check_dice
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.room import roster
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.history import Event, History
from fusefuda_cli.room.mutes import Mutes
from fusefuda_cli.scene import BoardFailure, Line, Scene
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import (
    AddBot,
    Audience,
    BotLevel,
    ClientMessage,
    Draft,
    Earlier,
    Error,
    Hint,
    Leave,
    Patch,
    Ping,
    Pong,
    Rename,
    ServerMessage,
    Snapshot,
    Welcome,
)
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.session import Session
from fusefuda_protocol.texts import Language
from fusefuda_protocol.views import PromptView

_LOG_LINES = 2000
_TIMEOUT = 10.0
_BOOKMARK_SECONDS = 2.0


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
        self.called_off = False
        """The stranger from quick match did not come, so we have left to search again."""
        self.audience = Audience(0, [])
        self.name = seat.name
        """What the others see."""
        self._bookmark, self._bookmarked_at = credentials.bookmark(seat), 0.0
        self.mutes = Mutes(self._bookmark.muted)
        # A seat that was stored, or carried from another device, has its name already.
        self._client = self._new_client(seat, watching, seated=bool(seat.used) or seat.entropy is None)
        self._introduced = self._client.session.seated
        self._history = History(self._bookmark.heard)
        self._shown_seat: str | None = None
        self._pack_hash = ""
        self._failure = BoardFailure()
        self._updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self._replies: dict[type, asyncio.Future[Any]] = {}
        self._listening: asyncio.Task[None] | None = None
        self._disconnected = self._leaving = False
        self._stays = False
        """Following the rematch has failed, and is not tried again unasked."""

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
    def heard(self) -> int:
        """The number of the last event."""
        return self._history.heard

    @property
    def may_follow(self) -> bool:
        """Whether there is a rematch to which we do not move by ourselves."""
        return "next" in self.scene.room and (self._stays or not self._has_place_in_rematch())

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
        await self._stop_listening()
        self._keep_bookmark()
        await self._client.close()

    def shows(self, line: Line) -> bool:
        """Whether a line is meant for this viewer, and not muted."""
        return (self.watching or line.whose in (None, self.scene.seat)) and not self.mutes.hides(line.speaker)

    def set_muted(self, name: str, muted: bool) -> None:
        if muted:
            self.mutes.seats[name] = ""
            self.mutes.follow(self.scene.room, [])
        else:
            self.mutes.seats.pop(name, None)
        self._keep_bookmark()

    async def rename(self, name: str) -> None:
        before = self.audience.names
        await self.send(Rename(name))
        await self.flush()
        if self.watching:
            # Only the list of spectators tells whether the name was taken as it is, numbered or refused.
            unlisted = self.audience.count > len(self.audience.names)
            new = [each for each in self.audience.names if each not in before]
            self.name = name if unlisted or name in new else new[0] if new else self.name
            self._client.session.name = self.name
            self.tell(Line(self.words("name.now", name=self.name), "notice"))
        elif self.name != self.seat.name:
            self.seat = replace(
                self.seat, name=self.name, other_names=(*self.seat.other_names, self.seat.name)
            )
            self._remember()

    async def sit_down(self) -> None:
        """Go from watching to a free seat. Raises Refused, and goes on watching, if there is none."""
        seat = replace(self.seat, name=self.name, token=new_token(), entropy=new_token())
        await self._switch(seat, watching=False, seated=False)

    async def follow_rematch(self) -> None:
        """Raises Refused, and stays here, if the rematch has no place for us."""
        room = self.scene.room
        code, shared = room["next"], self.seat.shared or self.seat.entropy is None
        facts = await self.api.room(code)
        # Nothing is awaited until the seat is stored, so that two terminals on one seat agree on the entropy.
        known = None if self.watching else self._credentials.find(code, self.seat.server, self.seat.name)
        seat = known or replace(
            self.seat,
            code=code,
            name=self.name if self.watching else self.seat.name,
            entropy=None if self.watching else new_token(),
            commitment=facts.commitment,
            commitment_phase=facts.phase,
            shared=shared,
            entropy_raced=shared,
            over=False,
            auto_ready=self.scene.seat in room.get("rematch", ()),
        )
        await self._switch(seat, self.watching, seated=known is not None or self._has_place_in_rematch())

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

    async def request(self, message: ClientMessage, answer: type[Hint | Draft | Earlier | Pong]) -> Any:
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

    def _new_client(self, seat: Seat, watching: bool, seated: bool) -> Client:
        profile = self._credentials.profile_key(seat.server)
        if watching:
            session = Session(seat.name, "spectator", profile=profile, audience=True)
        else:
            session = Session(
                seat.name, "player", seat.token, seat.entropy, profile, audience=True, seated=seated
            )
        return Client(self.api.server, seat.code, session)

    async def _listen(self) -> None:
        try:
            while True:
                if "next" in self.scene.room and not self.may_follow:
                    await self._follow_or_stay()
                else:
                    await self._handle(await anext(aiter(self._client)))
        except Exception as error:
            if isinstance(error, Refused) and error.code in SEATLESS:
                self._credentials.forget(self.seat)
            if isinstance(error, Refused) and error.code in STUCK:
                self._credentials.set_aside(self.seat)
            left = (
                (self._leaving or self.called_off) and isinstance(error, Refused) and error.code == "removed"
            )
            self._updates.put_nowait(None if left else error)

    async def _stop_listening(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])

    def _has_place_in_rematch(self) -> bool:
        """A player who did not ask was gone when it was agreed, and chooses whether to follow."""
        return self.scene.seat is None or self.scene.seat in self.scene.room.get("rematch", ())

    async def _follow_or_stay(self) -> None:
        try:
            await self.follow_rematch()
        except Refused as refusal:
            self._stays = True
            self.tell(Line(self.words.refusal(refusal), "error"))

    async def _switch(self, seat: Seat, watching: bool, seated: bool) -> None:
        """Take up another place, and give up the present one only once that has worked."""
        if not watching:
            self._credentials.keep(seat)
        client = self._new_client(seat, watching, seated)
        try:
            while not isinstance(snapshot := await anext(aiter(client)), Snapshot):
                pass
        except BaseException as error:
            await client.close()
            if isinstance(error, Refused) and error.code in SEATLESS:
                self._credentials.forget(seat)
            raise
        by_command = asyncio.current_task() is not self._listening
        if by_command:
            await self._stop_listening()
        self._keep_bookmark()
        old, self._client, self._bookmark = self._client, client, Bookmark()
        if seat.code != self.seat.code:
            self._history, self.clocks = History(), Clocks()
            self.fair, self.finished, self._failure = None, False, BoardFailure()
            self._stays = False
            self.tell(Line(self.words("rematch.moved", code=seat.code), "notice"))
        self.seat, self.watching = seat, watching
        try:
            await self._handle(snapshot)
        finally:
            if by_command:
                self._listening = asyncio.create_task(self._listen())
            await old.close()

    async def _handle(self, message: ServerMessage | Reconnecting) -> None:
        lines: list[Line] = []
        events: list[Event] = []
        if isinstance(message, Snapshot | Patch):
            events, lines = await self._update_scene(message)
        elif isinstance(message, Reconnecting):
            # The server closes the socket of a seat that moves in the lobby, which is nothing to report.
            if not self._disconnected and (message.attempt > 1 or self.scene.room["phase"] != "lobby"):
                lines, self._disconnected = [Line(self.words("connection.lost"), "error")], True
        elif isinstance(message, Audience):
            self.audience = Audience(message.count, harmless(message.names))
        elif isinstance(message, Welcome):
            if self.watching:
                self.name = harmless(message.name or self._client.session.name)
            return
        elif isinstance(message, Error) and not (self.finished and message.prompt is not None):
            lines = [Line(self.words.refusal(Refused(message.code, message.message, message.facts)), "error")]
        elif isinstance(message, Hint):
            if label := board_of(self.scene).action_label(message.action):
                self.hint, lines = message, [Line(self.words("hint.is", action=label), "notice")]
        elif not isinstance(message, Draft | Earlier | Pong | Error):
            return
        self._publish(Update(message, lines, events))
        self._reply_with(message)
        if "outcome" in self.scene.view and not self.finished:
            await self._finish_match()
        if isinstance(message, Snapshot | Patch) and self.scene.room.get("requeue") and not self.watching:
            if not self._leaving and (isinstance(message, Snapshot) or not self.called_off):
                self.called_off = True
                await self._client.send(Leave())
        elif self._readies_itself() and self._client.session.prompt:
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
        self.clocks.follow(room.get("clocks", {}), message.clocks if isinstance(message, Snapshot) else None)
        if isinstance(message, Snapshot):
            moved, self._shown_seat = session.seat != self._shown_seat, session.seat
            news = self._history.catch_up(
                harmless(message.events), message.heard, harmless(message.chat or []), moved
            )
            events, lines = news.events, news.lines(scene)
            if self._disconnected:
                self._disconnected = False
                lines.insert(0, Line(self.words("connection.back"), "notice"))
        else:
            events = self._history.hear(harmless(message.events))
            lines = board_of(scene).log_lines(events)
        self.mutes.follow(room, events)
        if time.monotonic() > self._bookmarked_at + _BOOKMARK_SECONDS:
            self._keep_bookmark()
        if self.hint and not (scene.prompt and scene.prompt["id"] == self.hint.prompt):
            self.hint = None
        if session.seat in seated:
            self._note_name(seated[session.seat])
        if not self._introduced:
            self._introduced = True
            lines += self._introduction(scene)
        if "outcome" in view and not self.finished:
            lines.append(Line(scene.verdict(), "notice"))
        self.scene = scene
        return events, lines

    def _introduction(self, scene: Scene) -> list[Line]:
        """What someone who comes to the room for the first time should know."""
        texts = [self.words("name.taken", name=self.name)] if self.name != self.seat.name else []
        if self.seat.auto_ready and (clock := scene.room.get("clock")):
            texts.append(self.words("setting.clock", value=roster.clock_value(self.words, clock)))
        return [Line(text, "notice") for text in texts]

    def _note_name(self, name: str) -> None:
        self.name, seat = name, self.seat
        if not seat.answers_to(name):
            self.seat = (
                replace(seat, other_names=(*seat.other_names, name))
                if seat.name
                else replace(seat, name=name)
            )
            self._remember()

    def _keep_bookmark(self) -> None:
        if (bookmark := Bookmark(self.heard, dict(self.mutes.seats))) != self._bookmark:
            self._bookmark, self._bookmarked_at = bookmark, time.monotonic()
            self._credentials.keep_bookmark(self.seat, bookmark)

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
