"""A match in the line mode."""

import asyncio
import contextlib
from collections.abc import Hashable
from typing import Any

from fusefuda_cli.attention import Attention
from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import pick
from fusefuda_cli.plain.console import Console
from fusefuda_cli.plain.question import Question
from fusefuda_cli.plain.replay import view_replay
from fusefuda_cli.plain.review import view_review
from fusefuda_cli.room import lesson, roster
from fusefuda_cli.room.caution import confirmed
from fusefuda_cli.room.commands import commands_at, people_commands_at
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.room.rated import is_rated
from fusefuda_cli.room.terms import goal_lines
from fusefuda_cli.room.waits import wait_lines
from fusefuda_cli.tasks import until_one_ends
from fusefuda_cli.words import folded
from fusefuda_protocol.api import Refused
from fusefuda_protocol.messages import Error

_RECENT_LINES = 30

_RATINGS_PATIENCE = 10.0


class PlainMatch:
    """Piped input may arrive early: an answer waits for its question, and a command for the last ack."""

    def __init__(
        self, live: LiveRoom, console: Console, stay: bool, attention: Attention | None = None
    ) -> None:
        self._attention = attention
        self._live = live
        self._console = console
        self._stay = stay or console.input.interactive
        self._question = Question(live.scene, console)
        self._changed = asyncio.Event()
        self._scene = live.scene
        self._said: dict[str, Hashable] = {}

    async def play(self) -> None:
        await until_one_ends(self._hear(), self._converse(), self._live.until_next_round())

    async def _hear(self) -> None:
        live, write = self._live, self._console.write
        async for update in live.updates():
            scene, words = live.scene, live.words
            if self._is_news("room", scene.room["code"]):
                write([f"{words.say('game.name')} - {words('room.title', code=scene.room['code'])}"])
                write([words("room.link", link=live.link)] if live.invites else [])
                write([words("lesson.welcome")] if "lesson" in scene.view else [])
                write([words("plain.watching" if live.watching else "plain.welcome")])
                write([words("recap.offer")] if live.offers_recap else [])
                self._question = Question(scene, self._console)
            write(line.text for line in update.lines if live.shows(line))
            if isinstance(update.message, Error) and update.message.prompt is not None:
                self._question.withdraw()
            if self._attention:
                self._attention.follow(scene)
            self._scene = scene
            self._changed.set()

    async def _converse(self) -> None:
        live, keyboard = self._live, self._console.input
        await self._changed.wait()
        try:
            while not live.onward and (self._stay or self._learning or not (live.finished and live.drained)):
                self._changed.clear()
                if lesson.is_done(self._scene):
                    return await self._graduate()
                self._present()
                line = keyboard.upcoming()
                if line.done() and self._can_take(line.result()):
                    await self._take(await keyboard.read())
                else:
                    changed = asyncio.create_task(self._changed.wait())
                    awaited: list[asyncio.Future[Any]] = [changed] if line.done() else [changed, line]
                    await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                    changed.cancel()
            await self._await_ratings()
        except EOFError:
            await live.flush()
            self._console.write(live.parting_lines())

    async def _await_ratings(self) -> None:
        """They come a moment after the outcome, at which a pipe would otherwise end."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_RATINGS_PATIENCE):
                while is_rated(self._scene.room) and "ratings" not in self._scene.room:
                    self._changed.clear()
                    await self._changed.wait()

    @property
    def _learning(self) -> bool:
        return "lesson" in self._live.scene.view

    async def _graduate(self) -> None:
        """Ask where to go from a finished lesson. A number answers, and so does the command."""
        live, console, words = self._live, self._console, self._live.words
        ways = [way for way in ("easy", "next", "stop") if way in commands_at(live)]
        answers = {f"/{way}": way for way in ways} | {str(number): way for number, way in enumerate(ways, 1)}
        listing = console.numbered([words(f"command.{way}") for way in ways])
        console.write(["", lesson.caption(self._scene), words.say("learn.done"), *listing])
        while not live.onward:
            console.write([words("plain.choose", count=len(ways))])
            if (typed := folded(await console.input.read())) == "/quit":
                raise EOFError
            live.onward = answers.get(typed)

    def _can_take(self, line: str | None) -> bool:
        # A person who is offline must still be able to talk or quit.
        held_up = self._live.pending and self._live.connected
        if line is None or (self._console.input.interactive and not held_up):
            return True
        if _is_command(line) and not folded(line).startswith("//"):
            # While news is still to be shown, the answer to a question for a text could pass for a command.
            return not self._live.pending and (self._asking or self._live.prompt is None)
        return self._asking or self._live.finished or self._live.watching

    @property
    def _asking(self) -> bool:
        return self._live.prompt is not None and self._scene is self._live.scene

    def _is_news(self, topic: str, state: Hashable) -> bool:
        news, self._said[topic] = self._said.get(topic) != state, state
        return news

    def _present(self) -> None:
        live, scene, write = self._live, self._scene, self._console.write
        words, board, over = scene.words, board_of(scene), "outcome" in scene.view
        if live.pending or scene is not live.scene:
            return
        self._question.follow(scene)
        self._report_presence()
        if self._is_news("goal", goal := tuple(goal_lines(scene))):
            write(goal)
        if scene.game and (self._asking or live.watching) and self._is_news("board", board.moment()):
            write(["", *board.lines()])
        if self._asking:
            if (
                scene.seat
                and (left := live.clocks.reading(scene.seat))
                and self._is_news("clock", self._said.get("board"))
            ):
                write([words("plain.time_left", time=left)])
            self._said.pop("waiting", None)
            self._question.pose()
        elif lesson.point_in(scene).get("retry"):
            if self._is_news("astray", live.heard):
                write(
                    [
                        lesson.caption(scene),
                        words("lesson.type", answer="/retry", action=words("command.retry")),
                    ]
                )
        elif over:
            if live.finished and self._is_news("over", scene.room["code"]):
                offer = "plain.over" if live.has_review else "plain.over.no_review"
                offer = "tournament.over" if "event" in scene.room else offer
                write([words(offer)] if live.has_replay else [])
        else:
            self._question.withdraw()
            starting = live.seat.auto_ready and not scene.game
            if scene.prompt is None and not starting and self._is_news("waiting", scene.waiting_for()):
                write([scene.waiting_for()])

    def _report_presence(self) -> None:
        scene, write = self._scene, self._console.write
        for seat, member in scene.room["members"].items():
            away = not member["connected"] and "bot" not in member and seat != scene.seat
            if self._is_news(f"away {seat}", away or None):
                write([scene.words("presence.away" if away else "presence.back", seat=seat)])
        audience = self._live.audience
        if self._is_news("audience", (audience.count, *audience.names) if audience.count else None):
            write([roster.audience_line(scene.words, audience)])
        claims = tuple(scene.view.get("can", {}).get("claim", ()))
        if self._is_news("claims", claims) and claims:
            write([scene.words("plain.may_claim", seats=claims)])
        if self._is_news("waits", waits := () if claims else tuple(wait_lines(scene))):
            write(waits)
        offered = people_commands_at(self._live)
        for name in ("sit", "free", "follow", "standings"):
            if self._is_news(name, name in offered) and name in offered:
                write([f"/{name}: {scene.words(f'command.{name}')}"])

    async def _take(self, line: str) -> None:
        live = self._live
        is_command = _is_command(line)
        if self._asking and self._question.wants_text:
            # Only a slash begins a command here, and a doubled one stands for itself.
            doubled = folded(line).startswith("//")
            is_command = folded(line).startswith("/") and not doubled
            line = line.strip()[1:] if doubled else line
        if is_command:
            name, *rest = [*line.strip()[1:].split(None, 1), ""] if len(line.strip()) > 1 else ["help", ""]
            try:
                await self._run(folded(name), rest[0])
            except Refused as refusal:
                self._console.write([live.words.refusal(refusal)])
                self._question.withdraw()
        elif self._asking:
            scene, asked = self._scene, live.prompt
            if not (action := self._question.answer(line)) or asked is None:
                return
            # Piped answers were written in advance, and another question would put them out of step.
            if not self._console.input.interactive or await confirmed(scene, action, self._console):
                await live.answer(asked["id"], action)
        elif live.pending and line.strip():
            self._console.write([live.words("offline.earlier_move")])
        elif line.strip() and (self._console.input.interactive or self._is_news("unasked", True)):
            self._console.write([live.words("plain.not_asked")])

    async def _run(self, name: str, typed: str) -> None:
        live, console, words = self._live, self._console, self._live.words
        commands, about_people = commands_at(live), people_commands_at(live)
        own = ["replay"] * live.has_replay + ["board", "log", "menu", "quit"]
        labels = {each: words(f"command.{each}") for each in (*commands, *own, *about_people)}
        if live.has_recaps:
            labels["recap"] = words("command.recap")
        if live.has_review:
            labels["review"] = words("command.review")
        if name == "menu":
            entries = [(label, each) for each, label in labels.items() if each != "menu"]
            name = await pick(console, labels["menu"], entries) or "board"
        if name == "quit":
            raise EOFError
        if command := (commands | about_people).get(name):
            await command(live, console, typed)
            await live.flush()
        elif name == "board":
            lines = board_of(live.scene).lines() if live.scene.game else []
            console.write([*roster.member_lines(live.scene, live.clocks), *lines])
        elif name == "log":
            console.write(
                [line.text for line in live.log if not live.mutes.hides(line.speaker)][-_RECENT_LINES:]
            )
        elif name == "replay" and name in labels:
            recording = await live.recording()
            await view_replay(recording, console)
        elif name == "review" and name in labels:
            await view_review(live, console)
        elif name == "recap" and name in labels:
            if footage := await live.recap():
                await view_replay(footage, console)
        elif name == "help":
            console.write([words("plain.help"), *(f"  /{each}: {label}" for each, label in labels.items())])
        else:
            console.write(
                [words("plain.not_now" if words.has(f"cli.command.{name}") else "plain.no_command")]
            )
        if name not in ("say", "team", "ping"):
            self._question.withdraw()


def _is_command(line: str) -> bool:
    # A Japanese keyboard gives the middle dot for the slash key.
    return folded(line).startswith(("/", "・")) or folded(line) == "?"
