"""An event in the app: the standings or the tables, kept up to date beside its menu."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region
from textual.widgets import Static
from textual.worker import Worker

from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.keys import Key, KeyBar, KeyedScreen, key
from fusefuda_cli.app.menu import Entry, Menu
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament import wording
from fusefuda_cli.tournament.actions import Actions, Step
from fusefuda_cli.tournament.following import Following
from fusefuda_protocol.api import Refused

_MENU_WIDTH = 27
_WIDEST_STANDINGS = 90


class TournamentScreen(KeyedScreen[LiveRoom | None]):
    """Its result is the table to go to, or None for the first menu."""

    DEFAULT_CSS = f"""
    TournamentScreen #facts {{ padding: 0 1; }}
    TournamentScreen #now {{ padding: 0 1; color: $primary; }}
    TournamentScreen Horizontal {{ height: 1fr; border-top: solid $panel-lighten-2; }}
    TournamentScreen VerticalScroll {{ width: 1fr; padding-left: 1; }}
    TournamentScreen Menu {{ width: {_MENU_WIDTH}; border-left: solid $panel-lighten-2; }}
    """

    def __init__(self, following: Following, dialogs: Dialogs) -> None:
        super().__init__()
        self._following = following
        self._dialogs = dialogs
        self._actions = Actions(following, dialogs)
        self._on_tables = False
        self._acting: Worker[None] | None = None
        self._seating = False
        self._own_place: tuple[int, int] | None = None
        """Her row and the screen's height, as they were when that row was last scrolled into sight."""
        self._title = Static(id="status")
        self._facts, self._now = Paragraphs(id="facts"), Paragraphs(id="now")
        self._standings, self._notes, self.menu = Static(), Paragraphs(), Menu()
        self._scroll = VerticalScroll(self._standings, self._notes, can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._facts, self._now, Horizontal(self._scroll, self.menu), KeyBar())

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def on_resize(self) -> None:
        self._draw()

    async def _follow(self) -> None:
        self._heard()
        try:
            await self._following.keep_up(self._heard)
        except Refused as refusal:
            await self._dialogs.refuse(refusal)
            self._leave(None)

    def _heard(self) -> None:
        self._draw()
        if self._following.summoned and not self._seating:
            # Whatever box is open gives way: the table does not wait for ever.
            self._seating = True
            self._acting = self.run_worker(self._take(self._following.sit), group="step", exclusive=True)

    def _draw(self) -> None:
        at, words, view = self._following, self._following.words, self._following.view
        self._title.update(Text(f" {view.name}", "bold"))
        self._facts.say(wording.facts_line(words, view, at.game))
        self._now.say(words.say("tournament.stale") if at.stale else wording.status(words, view, at.you))
        self._standings.display = bool(view.standings) and not self._on_tables
        if self._on_tables:
            self._notes.say(*wording.round_lines(words, view, view.shown))
        else:
            width = min(self.size.width - _MENU_WIDTH - 2, _WIDEST_STANDINGS)
            heading, *rows = wording.standing_columns(words, view, at.you, width)
            own = [row.player == at.you.player for row in view.standings]
            lines = [Text(row, "bold #e0af68" * mine) for row, mine in zip(rows, own, strict=True)]
            self._standings.update(Text("\n", no_wrap=True).join([Text(heading, "bold #7fdcff"), *lines]))
            if any(own) and (place := (own.index(True), self.size.height)) != self._own_place:
                self._own_place = place
                self.call_after_refresh(self._scroll.scroll_to_region, Region(0, place[0] + 1, 1, 1))
            self._notes.say(
                "", words.say("tournament.ties" if view.shown else "tournament.share.how"), at.link
            )
        self.menu.offer([Entry(label, partial(self._begin, step)) for label, step in self._actions.offered()])
        self.show_keys()

    def _begin(self, step: Step) -> None:
        if self._acting is None or self._acting.is_finished:
            self._acting = self.run_worker(self._take(step), group="step")

    async def _take(self, step: Step) -> None:
        try:
            if table := await step():
                self._leave(table)
                return
        except Refused as refusal:
            await self._dialogs.refuse(refusal)
        self._seating = False
        self.call_next(self._heard)

    def _leave(self, table: LiveRoom | None) -> None:
        self.workers.cancel_node(self)
        while self.app.screen is not self:
            self.app.pop_screen()
        self.dismiss(table)

    def _switch(self) -> None:
        self._on_tables = not self._on_tables
        self._scroll.scroll_home(animate=False)
        self._draw()

    def key_groups(self) -> list[list[Key]]:
        words, page = self._following.words, self._scroll
        moves = {
            "pagedown": page.scroll_page_down,
            "space": page.scroll_page_down,
            "pageup": page.scroll_page_up,
        }
        return [
            [
                Key(" ".join(moves), words("key.scroll"), lambda name: moves[name](), "PgUp/Dn"),
                *self.menu.keys(words),
                key(
                    "tab",
                    words.say("tournament.standings" if self._on_tables else "tournament.tables"),
                    self._switch,
                ),
                key("escape q", words("key.back"), partial(self._leave, None)),
            ]
        ]
