"""A live room: the status line, the game's stage, the chat line and the keys."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widgets import Static
from textual.worker import Worker

from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.keys import ONE_LINE_WIDTH, Key, KeyBar, KeyedScreen, key
from fusefuda_cli.app.lesson_bar import RETRY_KEY, LessonBar
from fusefuda_cli.app.line_input import LineInput
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.app.review_screen import ReviewScreen
from fusefuda_cli.app.stages import new_stage, stage_type
from fusefuda_cli.app.stages.stage import Stage
from fusefuda_cli.app.status_line import status_line
from fusefuda_cli.attention import Attention
from fusefuda_cli.dialog import pick
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.room import lesson, roster
from fusefuda_cli.room.caution import cautions, confirmed
from fusefuda_cli.room.commands import Command, command_label, commands_at, people_commands_at
from fusefuda_cli.room.decision import Action
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.room.terms import goal_lines
from fusefuda_cli.room.waits import wait_lines
from fusefuda_cli.scene import Line, Scene, speaker_of
from fusefuda_protocol.api import Refused
from fusefuda_protocol.limits import MAX_CHAT

_LISTED = {
    "lobby": ("standings", "sit", "bot", "free", "settings", "remove"),
    "playing": ("claim", "save", "load"),
    "over": ("standings", "replay", "rematch", "withdraw", "follow", "review", "download", "home"),
}
"""The commands that stand in the list of choices, beside the menu."""

_DOUBLE_PRESS_SECONDS = 0.5
_LEAST_HEIGHT = 24


class RoomScreen(KeyedScreen[Refused | None]):
    """Its result is the refusal that cost the player the seat, or None if they left by choice."""

    def __init__(self, live: LiveRoom, dialogs: Dialogs) -> None:
        super().__init__()
        self.live = live
        self.stage: Stage | None = None
        self._dialogs = dialogs
        self._staged: tuple[str, str | None] | None = None
        """The room and the seat for which the stage was made."""
        self._team = False
        self._undo_pressed = -_DOUBLE_PRESS_SECONDS
        self._attention = Attention(self._write_to_terminal)
        self._confirming: Worker[None] | None = None
        self._running_command: Worker[None] | None = None
        self._status = Static(id="status")
        self._waits = Paragraphs(id="waits")
        self._banner = Paragraphs(id="banner")
        self._lesson = LessonBar()
        self._audience = Static(id="audience", markup=False)
        self._input = LineInput(max_length=MAX_CHAT, compact=True, disabled=True, select_on_focus=False)
        self._talk = Horizontal(self._audience, self._input, id="talk")

    def compose(self) -> ComposeResult:
        yield self._status
        yield self._banner
        yield self._waits
        yield self._lesson
        yield Container(id="frame")
        yield KeyBar()
        yield self._talk

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.run_worker(self._await_next_round())
        self.set_interval(0.5, self._tick)

    def _tick(self) -> None:
        if self.stage and self.live.scene.room["phase"] == "lobby":
            self._show_waits()
        self._show_status()

    def on_resize(self) -> None:
        # The chat line lies on the free part of the footer, so that opening it moves nothing.
        self._talk.set_class(self.size.width >= ONE_LINE_WIDTH, "-beside")
        if self.stage:
            self._show_waits()
            self._show_status()

    # What a stage may ask of its controller

    @property
    def lines(self) -> Sequence[Line]:
        log, mutes = self.live.log, self.live.mutes
        return [line for line in log if not mutes.hides(line.speaker)] if mutes.seats else log

    @property
    def hinted(self) -> Action | None:
        return self.live.hint.action if self.live.hint else None

    @property
    def link(self) -> str:
        return self.live.link if self.live.invites else ""

    def answer(self, action: Action) -> None:
        if self.stage is None or (scene := self.stage.scene).prompt is None:
            return
        if not cautions(scene, action):
            self.call_next(self.live.answer, scene.prompt["id"], action)
        elif self._confirming is None or self._confirming.is_finished:
            self._confirming = self.run_worker(self._confirm(scene, scene.prompt["id"], action))

    def can(self, name: str) -> bool:
        return name in self._command_names()

    def command(self, name: str, typed: str = "") -> None:
        if name in ("say", "team"):
            self._open_talk(team=name == "team")
        elif self._running_command is None or self._running_command.is_finished:
            self._running_command = self.run_worker(self._run_command(name, typed))

    def read(self, title: str, lines: Sequence[str]) -> None:
        self.run_worker(self._dialogs.show(title, lines))

    def extras(self) -> list[Entry]:
        offered = self._command_names()
        scene = self.live.scene
        taught = ("easy", "next", "stop") if lesson.is_done(scene) else ("retry",)
        listed = (*taught, *_LISTED[scene.room["phase"]], *(["home"] if scene.view.get("finished") else []))
        names = [name for name in listed if name in offered] + ["recap"] * self.live.offers_recap
        return [Entry(command_label(self.live, name), partial(self.command, name)) for name in names]

    # The room

    async def _follow(self) -> None:
        lost = None
        news: list[dict[str, Any]] = []
        try:
            async for update in self.live.updates():
                news += (each for each in update.events if not self.live.mutes.hides(speaker_of(each)))
                if self.live.drained:
                    await self._draw(news)
                    news = []
        except Refused as refusal:
            lost = refusal
        self._leave(lost)

    async def _await_next_round(self) -> None:
        await self.live.until_next_round(counts_down=True)
        self._leave()

    async def _draw(self, news: list[dict[str, Any]]) -> None:
        scene = self.live.scene
        if type(self.stage) is not stage_type(scene) or self._staged != (scene.room["code"], scene.seat):
            frame, stage = self.query_one("#frame"), new_stage(scene, self, self._stage_failed)
            self.stage = None
            await frame.remove_children()
            await frame.mount(stage)
            self.stage, self._staged = stage, (scene.room["code"], scene.seat)
        assert self.stage
        self._show_waits()
        self.stage.show(scene, news)
        self._attention.follow(scene)
        self._show_status()
        if type(self.stage) is not stage_type(scene):  # The game's board has failed meanwhile.
            await self._draw([])

    def _show_waits(self) -> None:
        """The smallest terminal has no row to spare for the goal, which is then a key away."""
        scene = self.live.scene
        goal = goal_lines(scene) if self.size.height > _LEAST_HEIGHT else []
        self._waits.say(*goal, *wait_lines(scene, self.live.time_to_get_ready))
        self._waits.set_class(scene.room["phase"] == "lobby", "-lobby")
        self._waits.display = bool(self._waits.lines)
        self._banner.say(self.live.banner)
        self._banner.display = bool(self.live.banner)

    def _stage_failed(self) -> None:
        """The new line makes `_follow` draw again, and so replace the stage."""
        self.live.tell(Line(self.live.scene.failure.notice, "error"))

    def _show_status(self) -> None:
        live = self.live
        line = status_line(live.scene, live.clocks, live.connected, self.size.width, live.audience.count)
        if line != self._status.content:
            self._status.update(line, layout=False)

    async def _confirm(self, scene: Scene, prompt_id: int, action: Action) -> None:
        if await confirmed(scene, action, self._dialogs):
            await self.live.answer(prompt_id, action)

    def _write_to_terminal(self, codes: str) -> None:
        # Textual has no public way to set the title, and a write past its driver could split a frame.
        if driver := self.app._driver:
            driver.write(codes)

    def _leave(self, lost: Refused | None = None) -> None:
        # Neither a late update nor the next round may reach a screen that is being taken down.
        self.workers.cancel_node(self)
        self._attention.leave()
        while self.app.screen is not self:
            self.app.pop_screen()
        self.dismiss(lost)

    # Keys and commands

    def show_keys(self) -> None:
        if self.stage:
            self._lesson.follow(self.stage)
        super().show_keys()

    def key_groups(self) -> list[list[Key]]:
        words, can = self.live.words, self.live.scene.view.get("can", {})
        if self._talk.has_class("-open"):
            switch = key("tab", words("key.audience") * bool(can.get("team")), self._switch_audience)
            return [
                [
                    key("enter", words("key.send"), self._send),
                    key("escape", words("key.close"), self._close_talk),
                    switch,
                ],
                [],
            ]
        command, astray = self.command, lesson.point_in(self.live.scene).get("retry")
        leaving = "stop" if "lesson" in self.live.scene.view else "quit"
        offers: list[tuple[object, str, str, Callable[[], object]]] = [
            (self.live.scene.offers_hint and not self.hinted, "h", "hint", partial(command, "hint")),
            (astray, RETRY_KEY, "retry", partial(command, "retry")),
            (can.get("takeback") and not astray, "u", "undo", self._undo),
            (can.get("claim"), "w", "claim", partial(command, "claim")),
            ("goal" in self.live.scene.view, "g", "terms", partial(command, "terms")),
            (True, "t", "talk", lambda: self._open_talk(team=self._team and self.can("team"))),
            (True, "l", "log", partial(command, "log")),
            (True, "m", "menu", partial(command, "menu")),
            (True, "? f1", "help", partial(command, "keys")),
            (True, "q", leaving, partial(command, leaving)),
        ]
        keys = [key(name, words(f"key.{label}"), run) for on, name, label, run in offers if on]
        spare = ("g", "l", "q") if leaving == "quit" else ("g", "l", "t")
        keys = [each._replace(spare=each.first in spare) for each in keys]
        if action := self.hinted:
            keys.insert(0, key("h", words("key.follow"), partial(self.answer, action)))
        return [self.stage.keys(), [*self.stage.page_keys(), *keys]] if self.stage else [[], keys]

    def _undo(self) -> None:
        """A double press, or a key held down, takes back one action."""
        before, self._undo_pressed = self._undo_pressed, time.monotonic()
        if self._undo_pressed - before >= _DOUBLE_PRESS_SECONDS:
            self.command("undo")

    def _commands(self) -> dict[str, Command]:
        return commands_at(self.live) | people_commands_at(self.live)

    def _command_names(self) -> list[str]:
        over = ["replay"] * self.live.has_replay + ["review"] * self.live.has_review
        return [*over, *self._commands(), *["recap"] * self.live.has_recaps, "log", "keys", "home", "quit"]

    async def _run_command(self, name: str, typed: str) -> None:
        live, dialogs, words = self.live, self._dialogs, self.live.words
        try:
            if name == "menu":
                # "history" shows all that "log" does, and can fetch more.
                entries = [
                    (command_label(live, each), each) for each in self._command_names() if each != "log"
                ]
                name = await pick(dialogs, words("command.menu"), entries) or ""
            if name in ("say", "team"):
                self._open_talk(team=name == "team")
            elif command := self._commands().get(name):
                await command(live, dialogs, typed)
                if live.onward:
                    self._leave()
            elif name == "replay":
                recording = await live.recording()
                await self.app.push_screen_wait(ReplayScreen(ReplayCursor(recording), dialogs))
            elif name == "review":
                if start := await self.app.push_screen_wait(ReviewScreen(live, dialogs)):
                    await live.play_on(*start)
            elif name == "recap":
                if footage := await live.recap():
                    await self.app.push_screen_wait(ReplayScreen(ReplayCursor(footage), dialogs))
            elif name == "log":
                await dialogs.show(
                    words("command.log"), [line.text for line in self.lines][-500:], at_end=True
                )
            elif name == "keys":
                guide = [words("help.general"), *(self.stage.guide() if self.stage else [])]
                lines = [words("command.keys"), *(f"  {each}" for each in guide), *roster.rules(words)]
                await dialogs.show(words.say("game.name"), lines)
            elif name == "home":
                self._leave()
            elif name == "quit":
                self.app.exit()
        except Refused as refusal:
            live.tell(Line(words.refusal(refusal), "error"))

    # The chat line

    def _open_talk(self, team: bool) -> None:
        self._team = team
        self._audience.update(Text(self.live.words("talk.team" if team else "talk.all")))
        self._talk.add_class("-open")
        self._input.disabled = False
        self.set_focus(self._input)
        self.show_keys()

    def line_input(self) -> LineInput | None:
        return self._input if self._talk.has_class("-open") else None

    def _switch_audience(self) -> None:
        self._open_talk(team=not self._team and self.can("team"))

    def _close_talk(self) -> None:
        self._talk.remove_class("-open")
        self._input.disabled = True
        self.set_focus(None)

    def _send(self) -> None:
        text, self._input.value = self._input.value, ""
        if text.strip():
            self.run_worker(self.live.chat(text, self._team))
        self._close_talk()
