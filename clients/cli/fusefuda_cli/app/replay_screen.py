"""A replay: the game's stage, with keys to step through the match."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.keys import Key, KeyBar, KeyedScreen, key
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.stages import Stage, new_stage, stage_type
from fusefuda_cli.boards import board_of
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.room import roster
from fusefuda_cli.room.decision import Action
from fusefuda_cli.scene import Line
from fusefuda_protocol.api import Refused

_PLAY_SECONDS = 0.6
_LOGGED_STEPS = 30
_STAR = "* "


class ReplayScreen(KeyedScreen[None]):
    hinted: Action | None = None
    link = ""
    stage: Stage

    def __init__(self, cursor: ReplayCursor, dialogs: Dialogs) -> None:
        super().__init__()
        self.cursor = cursor
        self.lines: Sequence[Line] = []
        self._dialogs = dialogs
        self._status = Static(id="status")
        self._is_recap = cursor.recording.kind == "recap"
        self._playing = self._is_recap

    def compose(self) -> ComposeResult:
        self.stage = new_stage(self.cursor.scene, self, self._refresh_soon)
        yield self._status
        yield self.stage
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(_PLAY_SECONDS, self._play_on)
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        self.call_after_refresh(self._move, lambda: None)

    async def _replace_stage(self) -> None:
        if type(self.stage) is not stage_type(self.cursor.scene):
            await self.stage.remove()
            self.stage = new_stage(self.cursor.scene, self, self._refresh_soon)
            await self.mount(self.stage, after=self._status)
            self._refresh_soon()

    def answer(self, action: Action) -> None:
        """A replay asks nothing."""

    def can(self, name: str) -> bool:
        return name in board_of(self.cursor.scene).pages()

    def command(self, name: str, typed: str = "") -> None:
        self._move(
            lambda: self.read(
                self.cursor.words(f"command.{name}"), board_of(self.cursor.scene).pages()[name]()
            )
        )

    def read(self, title: str, lines: Sequence[str]) -> None:
        self.run_worker(self._dialogs.show(title, lines))

    def extras(self) -> list[Entry]:
        cursor = self.cursor
        if self._is_recap:
            return [Entry(cursor.words("recap.close"), self._close)]
        return [
            Entry(
                (_STAR if each == cursor.perspective else "  ") + label,
                partial(self._move, partial(cursor.look_from, each)),
            )
            for label, each in cursor.perspectives()
        ]

    def key_groups(self) -> list[list[Key]]:
        cursor, words = self.cursor, self.cursor.words
        moves: dict[str, Callable[[], None]] = {
            "right": lambda: cursor.go_to(cursor.position + 1),
            "left": lambda: cursor.go_to(cursor.position - 1),
            "down": lambda: cursor.skip(1),
            "up": lambda: cursor.skip(-1),
            "end": lambda: cursor.go_to(cursor.length),
            "home": lambda: cursor.go_to(0),
        }
        pairs = [("right left", "step", "←→"), ("down up", "turn", "↑↓"), ("end home", "ends", "Home/End")]
        view = key("tab", words("key.view"), partial(self._move, self._next_perspective))
        return [
            [
                *(
                    Key(names, words(f"key.{label}"), lambda name: self._move(moves[name]), shown)
                    for names, label, shown in pairs
                ),
                key("space", words("key.play"), self._toggle_play),
                key("enter", "", self._close) if self._is_recap else view,
                *self.stage.menu.digit_keys(),
            ],
            [
                *self.stage.page_keys(),
                key("? f1", words("key.help"), self._help),
                key("escape q", words("key.close"), self._close),
            ],
        ]

    def _close(self) -> None:
        self.dismiss()

    def _help(self) -> None:
        words = self.cursor.words
        keys = words(f"help.{self.cursor.recording.kind}")
        self.read(words.say("game.name"), [words("command.keys"), f"  {keys}", *roster.rules(words)])

    def _toggle_play(self) -> None:
        self._playing = not self._playing

    def _play_on(self) -> None:
        cursor = self.cursor
        self._playing &= cursor.position < cursor.length - 1
        if self._playing and self.is_current:
            self._move(lambda: cursor.go_to(cursor.position + 1))

    def _next_perspective(self) -> None:
        known = self.cursor.recording.perspectives
        self.cursor.look_from(known[(known.index(self.cursor.perspective) + 1) % len(known)])

    def _highlight_perspective(self) -> None:
        menu = self.stage.menu
        for index, entry in enumerate(menu.entries):
            if entry.label.startswith(_STAR) and index != menu.highlighted:
                menu.highlight(index)

    def _move(self, change: Callable[[], object]) -> None:
        cursor = self.cursor
        try:
            with cursor.reading():
                change()
                findings = cursor.recording.findings if cursor.position in (0, cursor.length - 1) else []
                self.lines = [*cursor.lines(cursor.position - _LOGGED_STEPS), *findings]
                self.stage.show(cursor.scene, cursor.events)
                self._highlight_perspective()
                if type(self.stage) is not stage_type(cursor.scene):
                    self.call_later(self._replace_stage)
                self._status.update(Text(f" {cursor.heading()}", "bold"), layout=False)
        except Refused as refusal:
            self._playing = False
            self._status.update(Text(f" {cursor.words.refusal(refusal)}", "bold #ff7a8a"), layout=False)
