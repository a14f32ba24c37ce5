"""The JSON mode: views out and actions in, one JSON object a line. docs/terminal.md is the reference."""

import asyncio
import json
from collections.abc import Awaitable, Sequence
from typing import Any, TypeVar

import msgspec

from fusefuda_cli.line_reader import LineReader
from fusefuda_cli.room.connection import Update
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tasks import until_one_ends
from fusefuda_protocol.api import Refused
from fusefuda_protocol.client import Reconnecting
from fusefuda_protocol.codec import BadFrame, decode_client
from fusefuda_protocol.messages import (
    RETRYABLE,
    Act,
    Audience,
    Chat,
    ClientMessage,
    Error,
    Hello,
    Patch,
    Pong,
    Snapshot,
    Takeback,
)

T = TypeVar("T")


def emit(kind: str, **fields: Any) -> None:
    print(json.dumps({"t": kind, **fields}, separators=(",", ":")), flush=True)


class Unattended:
    """The Dialog of a program in the quick-match queue: it waits, and takes the bot when one is offered."""

    interactive = False

    async def choose(self, title: str, labels: Sequence[str], start: int = 0) -> int | None:
        return 0

    async def ask(self, title: str, default: str = "") -> str | None:
        return default

    async def show(self, title: str, lines: Sequence[str]) -> None:
        emit("notice", text="\n".join([title, *lines]))

    async def show_link(self, title: str, lines: Sequence[str], link: str) -> None:
        await self.show(title, [*lines, link])

    async def wait(self, title: str, work: Awaitable[T]) -> T | None:
        emit("notice", text=title)
        return await work


class JsonMatch:
    """Each `ask` line is owed exactly one action, and the next `ask` comes only after it."""

    def __init__(self, live: LiveRoom, reader: LineReader, stay: bool) -> None:
        self._live = live
        self._stay = stay
        self._input = reader
        self._follows_audience = False
        self._asked: int | None = None
        self._changed = asyncio.Event()

    async def play(self) -> None:
        for text in self._live.passed_over:
            emit("notice", text=text)
        await until_one_ends(self._report(), self._obey())

    async def _report(self) -> None:
        live, ended = self._live, None
        async for update in live.updates():
            self._relay(update)
            self._ask()
            self._changed.set()
            view = live.scene.view
            if live.finished and live.drained and ended != view["room"]["code"]:
                ended = view["room"]["code"]
                emit(
                    "over",
                    outcome=view["outcome"],
                    won=live.scene.seat in view["outcome"]["winners"],
                    fair=live.fair,
                )
                if not self._stay:
                    return
            if self._stay and live.finished and live.drained and live.may_follow:
                await live.follow_rematch()

    def _relay(self, update: Update) -> None:
        message, scene = update.message, self._live.scene
        if isinstance(message, Snapshot):
            talk = {"heard": message.heard, "chat": message.chat or []}
            emit("view", seat=scene.seat, view=scene.view, events=update.events, **talk)
        elif isinstance(message, Patch):
            emit("view", seat=scene.seat, view=scene.view, events=update.events)
        elif isinstance(message, Audience):
            self._report_audience()
        elif isinstance(message, Reconnecting):
            emit("reconnecting", attempt=message.attempt)
        elif isinstance(message, Error) and message.code in RETRYABLE and message.prompt is not None:
            emit("notice", text=message.message)
        elif message is not None and not (isinstance(message, Pong) and message.id == "flush"):
            fields = msgspec.to_builtins(message)
            emit(fields.pop("t"), **fields)

    def _report_audience(self) -> None:
        if self._follows_audience:
            emit("audience", count=self._live.audience.count, names=self._live.audience.names)

    def _ask(self) -> None:
        if self._asked is None and self._live.drained and (prompt := self._live.prompt):
            self._asked = prompt["id"]
            emit("ask", prompt=prompt)

    async def _obey(self) -> None:
        await self._changed.wait()
        while True:
            try:
                line = await self._input.read()
            except EOFError:
                return await self._live.flush()
            if line.strip():
                await self._take(line)

    async def _take(self, line: str) -> None:
        fields: dict[str, Any] = {"t": "act"}
        try:
            fields = _read_fields(line)
            if fields["t"] == "audience":
                self._follows_audience = True
                self._report_audience()
            else:
                await self._pass_on(_as_message(fields))
        except Refused as refusal:
            emit("error", code="unavailable", message=refusal.message)
        except BadFrame as error:
            emit("error", code="bad_message", message=str(error))
            if fields["t"] == "act":
                self._asked = None
                self._ask()

    async def _pass_on(self, message: ClientMessage) -> None:
        live = self._live
        if isinstance(message, Chat):
            await live.chat(message.text, message.to == "team")
        elif isinstance(message, Takeback) and not message.prompt:
            await live.send(Takeback(self._asked or 0))
        elif not isinstance(message, Act):
            await live.send(message)
        elif live.watching:
            emit("error", code="not_a_player", message="A spectator cannot act.")
        else:
            while self._asked is None or live.prompt is None:
                if "outcome" in live.scene.view:
                    self._asked = None
                    return
                self._changed.clear()
                await self._changed.wait()
            meant, self._asked = message.prompt or self._asked, None
            if meant == live.prompt["id"]:
                await live.act(message.action)
            else:
                emit("error", code="stale_prompt", message="That question has passed.", prompt=meant)
                self._ask()


def _read_fields(line: str) -> dict[str, Any]:
    """An object with no `t` is an action."""
    try:
        plain = msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadFrame(f"Each line must be one JSON object: {error}") from None
    return plain if "t" in plain else {"t": "act", "action": plain}


def _as_message(fields: dict[str, Any]) -> ClientMessage:
    """A `prompt` of 0 stands for the present one."""
    try:
        message = decode_client(msgspec.msgpack.encode({"prompt": 0} | fields))
    except (msgspec.MsgspecError, RecursionError, OverflowError) as error:
        raise BadFrame(f"That cannot be sent: {error}") from None
    if isinstance(message, Hello):
        raise BadFrame("This client has already said hello.")
    return message
