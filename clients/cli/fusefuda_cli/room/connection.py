"""Our connection to a room, kept through reconnects and rematches."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fusefuda_cli.boards import board_of
from fusefuda_cli.credentials import PRIVATE, SEATLESS, Credentials, Seat
from fusefuda_cli.replay.fairness import check_dice
from fusefuda_cli.room import deadlines, lesson, roster
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.history import Event
from fusefuda_cli.room.mutes import Mutes
from fusefuda_cli.room.place import Place
from fusefuda_cli.room.rated import is_rated, rating_lines
from fusefuda_cli.room.replies import Replies
from fusefuda_cli.room.scenery import Scenery
from fusefuda_cli.scene import Line, Scene
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.messages import (
    AddBot,
    Audience,
    Banner,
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
    Recap,
    ServerMessage,
    Snapshot,
    Welcome,
)
from fusefuda_protocol.texts import Language
from fusefuda_protocol.views import PromptView, RoomView

_LOG_LINES = 2000
_TIMEOUT = 10.0


class Update(NamedTuple):
    """`message` is None when only the client has something to say."""

    message: ServerMessage | Reconnecting | None
    lines: list[Line]
    events: list[Event]


class Connection:
    """`open` it, read `updates` until they end, and `close` it. Closing keeps the seat."""

    scene: Scene

    def __init__(
        self,
        api: Api,
        seat: Seat,
        credentials: Credentials,
        language: Language,
        watching: bool,
        shows_ratings: bool = True,
    ) -> None:
        self.api = api
        self.words = Words(language)
        self.log: deque[Line] = deque(maxlen=_LOG_LINES)
        self.hint: Hint | None = None
        self.passed_over: list[str] = []
        """Why resuming came here, and not to a later match."""
        self.finished = False
        """The match is over, and its dice have been checked."""
        self.fair: bool | None = None
        """Whether the revealed seed and entropy are the ones remembered; None until that is known."""
        self.called_off = False
        """The stranger from quick match did not come, so we have left to search again."""
        self.audience = Audience(0, [])
        self._shows_ratings = shows_ratings
        self.banner = ""
        """The operator's notice, as a line to show."""
        self._place = Place(seat, watching, credentials)
        # A seat that was stored, or carried from another device, has its name already.
        seated = bool(seat.used) or seat.entropy is None or seat.by_key is not None
        self._client = self._new_client(seat, watching, seated)
        self._introduced = self._client.session.seated
        self._scenery = Scenery(api, self.words, self._place.bookmark.heard)
        self._updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self._replies = Replies()
        self._known_room: RoomView | None = None
        self._listening: asyncio.Task[None] | None = None
        self._disconnected = self._leaving = False
        self._welcomed = False
        """The next snapshot is the first on its socket."""
        self._stays = False
        """Following the rematch has failed, and is not tried again unasked."""

    @property
    def seat(self) -> Seat:
        return self._place.seat

    @property
    def watching(self) -> bool:
        return self._place.watching

    @property
    def name(self) -> str:
        return self._place.name

    @property
    def mutes(self) -> Mutes:
        return self._place.mutes

    @property
    def clocks(self) -> Clocks:
        return self._scenery.clocks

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
        return self._scenery.history.heard

    @property
    def may_follow(self) -> bool:
        """Whether there is a rematch to which we do not move by ourselves."""
        return "next" in self.scene.room and (self._stays or not self._has_place_in_rematch())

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
        if self._place.credentials.trouble and not self.watching:
            self.tell(Line(self.words("keyring_trouble", cause=self._place.credentials.trouble), "error"))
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
        self._place.keep_bookmark(self.heard)
        await self._client.close()

    async def follow_rematch(self) -> None:
        """Raises Refused, and stays here, if the rematch has no place for us."""
        room = self.scene.room
        code = room["next"]
        facts = await self.api.room(code)
        # Nothing is awaited until the seat is stored, so that two terminals on one seat agree on the entropy.
        known = self._place.stored_seat(code)
        seat = known or self._place.rematch_seat(
            code, facts, asked=self.scene.seat in room.get("rematch", ())
        )
        await self._switch(seat, self.watching, seated=known is not None or self._has_place_in_rematch())

    async def send(self, message: ClientMessage) -> None:
        if not await self._client.send(message):
            raise self.words.mistake("offline")
        self._leaving = isinstance(message, Leave)

    async def request(
        self, message: ClientMessage, answer: type[Hint | Draft | Earlier | Pong | Recap]
    ) -> Any:
        """Send and await the answer. None if an error came instead, which the log then shows."""
        reply = self._replies.expect(answer)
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

    def tell(self, line: Line) -> None:
        self._publish(Update(None, [line], []))

    def _publish(self, update: Update) -> None:
        self.log.extend(update.lines)
        self._updates.put_nowait(update)

    def _new_client(self, seat: Seat, watching: bool, seated: bool) -> Client:
        session = self._place.session_for(seat, watching, seated)
        session.ratings = self._shows_ratings
        return Client(self.api.server, seat.code, session)

    async def _listen(self) -> None:
        try:
            while True:
                if "next" in self.scene.room and not self.may_follow:
                    await self._follow_or_stay()
                else:
                    await self._handle(await anext(aiter(self._client)))
        except Exception as error:
            if isinstance(error, Refused):
                self._place.give_up(error)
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
            self._place.credentials.keep(seat)
        client = self._new_client(seat, watching, seated)
        try:
            while not isinstance(snapshot := await anext(aiter(client)), Snapshot):
                pass
        except BaseException as error:
            await client.close()
            if isinstance(error, Refused) and error.code in SEATLESS:
                self._place.credentials.forget(seat)
            raise
        by_command = asyncio.current_task() is not self._listening
        if by_command:
            await self._stop_listening()
        self._place.keep_bookmark(self.heard)
        old, self._client = self._client, client
        if seat.code != self.seat.code:
            self._scenery.start_over()
            self.fair, self.finished, self._stays = None, False, False
            moved = "review.moved" if snapshot.view["room"].get("practice") else "rematch.moved"
            self.tell(Line(self.words(moved, code=seat.code), "notice"))
        self._place.move_to(seat, watching)
        self._welcomed = True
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
            rewritten = isinstance(message, Snapshot) and self._follows_rewriting(message)
            events, lines = await self._update_scene(message)
        elif isinstance(message, Reconnecting):
            # The server closes the socket of a seat that moves in the lobby, which is nothing to report.
            if not self._disconnected and (message.attempt > 1 or self.scene.room["phase"] != "lobby"):
                lines, self._disconnected = [Line(self.words("connection.lost"), "error")], True
        elif isinstance(message, Audience):
            self.audience = Audience(message.count, harmless(message.names))
        elif isinstance(message, Banner):
            self.banner = message.text and self.words.say("server_notice", {"text": harmless(message.text)})
            lines = [Line(self.banner, "notice")] if self.banner else []
        elif isinstance(message, Welcome):
            self.banner, self._welcomed = "", True
            if self.watching:
                self._place.name = harmless(message.name or self._client.session.name)
            return
        elif isinstance(message, Error) and not (self.finished and message.prompt is not None):
            lines = [Line(self.words.refusal(Refused(message.code, message.message, message.facts)), "error")]
        elif isinstance(message, Hint):
            if label := board_of(self.scene).action_label(message.action):
                self.hint, lines = message, [Line(self.words("hint.is", action=label), "notice")]
                if reason := self.words.line("hint", harmless(message.reason or {}), self.scene.seat):
                    lines.append(Line(reason, "notice"))
        elif not isinstance(message, Draft | Earlier | Pong | Recap | Error):
            return
        self._publish(Update(message, lines, events))
        if isinstance(message, Snapshot) and rewritten:
            self.log.clear()
            self.log.extend(self._scenery.log_of(message, self.scene))
            self.log.extend(line for line in lines if line.tone == "notice")
        self._replies.deliver(message)
        if "outcome" in self.scene.view and not self.finished:
            await self._finish_match()
        if isinstance(message, Snapshot | Patch) and self.scene.room.get("requeue") and not self.watching:
            if not self._leaving and (isinstance(message, Snapshot) or not self.called_off):
                self.called_off = True
                await self._client.send(Leave())
        elif self._readies_itself() and self._client.session.prompt:
            await self._client.act({"kind": "ready"})

    def _follows_rewriting(self, snapshot: Snapshot) -> bool:
        """Whether the operator may have erased someone, whose name and words must then leave the log."""
        unasked, self._welcomed = not self._welcomed, False
        known = self._known_room["members"] if self._known_room else {}
        return unasked or any(
            member["name"] == seat.upper() != known[seat]["name"]
            for seat, member in snapshot.view["room"]["members"].items()
            if seat in known
        )

    async def _update_scene(self, message: Snapshot | Patch) -> tuple[list[Event], list[Line]]:
        scene, events, lines = await self._scenery.follow(message, self._client.session)
        self.words = scene.words
        if isinstance(message, Snapshot) and self._disconnected:
            self._disconnected = False
            lines.insert(0, Line(self.words("connection.back"), "notice"))
        self.mutes.follow(scene.room, events)
        if self._place.bookmark_is_due:
            self._place.keep_bookmark(self.heard)
        if self.hint and not (scene.prompt and scene.prompt["id"] == self.hint.prompt):
            self.hint = None
        if member := scene.room["members"].get(scene.seat or ""):
            self._place.note_name(member["name"])
        if scene.room.get("practice") and not self.seat.practice:
            self._place.keep(replace(self.seat, practice=True))
        if lesson.is_done(scene):
            self._place.credentials.finish_lesson(scene.room["game"], scene.view["lesson"]["id"])
        if not self._introduced:
            self._introduced = True
            lines += self._introduction(scene)
        lines += [Line(text, "notice") for text in deadlines.deadline_lines(scene, self._known_room)]
        if "outcome" in scene.view and not self.finished:
            lines += [Line(text, "notice") for text in (*scene.standings(), scene.verdict())]
        lines += [Line(text, "notice") for text in rating_lines(scene, self._known_room)]
        self._known_room = scene.room
        self.scene = scene
        return events, lines

    def _introduction(self, scene: Scene) -> list[Line]:
        """What someone who comes to the room for the first time should know."""
        texts = [self.words("name.taken", name=self.name)] if self.name != self.seat.name else []
        if self.seat.auto_ready and (clock := scene.room.get("clock")):
            texts.append(self.words("setting.clock", value=roster.clock_value(self.words, clock)))
        if "pace" in scene.room and not (self.watching or self.seat.server == PRIVATE):
            texts.append(self.words("pace.welcome"))
        return [Line(text, "notice") for text in texts]

    async def _finish_match(self) -> None:
        self._place.keep(replace(self.seat, over=True, agreed_to_rating=is_rated(self.scene.room)))
        if "practice" in self.scene.room:
            self.finished = True
            self._publish(Update(None, [], []))
            return
        self.fair, finding = await check_dice(self.api, self.seat, self.scene.seat, self.words)
        self.finished = True
        self.tell(Line(finding, "notice" if self.fair else "error"))

    def _readies_itself(self) -> bool:
        prompt = self.scene.prompt
        agreed = self.seat.agreed_to_rating or not self.scene.room.get("rated")
        return self.seat.auto_ready and agreed and prompt is not None and prompt["key"] == "lobby"
