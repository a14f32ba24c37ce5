"""A review: the graph, the costliest decisions, and the way to each position."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.keys import Key, KeyBar, KeyedScreen, key
from fusefuda_cli.app.menu import Entry, Menu
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.review.graph import MARGIN, graph_rows, step_at
from fusefuda_cli.review.reading import Reading, fetch_reading
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_protocol.api import Refused

_GRAPH_ROWS = 5


class ReviewScreen(KeyedScreen[tuple[int, str] | None]):
    """Its result is the step and the seat to play on from, if the player asked for that."""

    DEFAULT_CSS = """
    ReviewScreen #graph { height: auto; color: $secondary; text-wrap: nowrap; }
    ReviewScreen #caption { min-height: 4; padding: 0 1; }
    """

    def __init__(self, live: LiveRoom, dialogs: Dialogs) -> None:
        super().__init__()
        self.reading: Reading | None = None
        self.step = 0
        self.menu = Menu()
        self._live, self._words, self._dialogs = live, live.words, dialogs
        self._status = Static(Text(f" {live.words('review.title')}", "bold"), id="status")
        self._graph = Static(id="graph", markup=False)
        self._caption = Paragraphs(id="caption")

    def compose(self) -> ComposeResult:
        yield from (self._status, self._graph, self._caption, self.menu, KeyBar())

    def on_mount(self) -> None:
        self.call_next(self.show_keys)
        self.run_worker(self._fetch())

    async def _fetch(self) -> None:
        try:
            self.reading = await fetch_reading(self._live, self._caption.say)
        except Refused as refusal:
            self._caption.say(self._words.refusal(refusal))
        else:
            self.step = self.reading.last
            self._list(self.reading)

    def on_resize(self) -> None:
        self._go_to(self.step)

    def on_click(self, event: events.Click) -> None:
        if self.reading and event.widget is self._graph:
            self._go_to(step_at(event.screen_x - MARGIN, self._columns, self.reading.last))

    @property
    def _columns(self) -> int:
        return max(2, self.size.width - MARGIN - 1)

    def key_groups(self) -> list[list[Key]]:
        words, reading = self._words, self.reading
        close = key("escape q", words("key.close"), self.dismiss)
        if reading is None:
            return [[close]]
        own = [
            Key("right left", words("key.step"), lambda name: self._go_to(self.step + _way(name)), "←→"),
            Key("n p", words("key.mark"), lambda name: self._skip(reading, _way(name)), "n/p"),
            key("b", words("key.board"), lambda: self._look(reading, self.step)),
        ]
        if len(reading.seats) > 1:
            own.append(key("tab", words("key.player"), partial(self._next_seat, reading)))
        return [own, [*self.menu.keys(words), close]]

    def _list(self, reading: Reading) -> None:
        words = self._words
        self._status.update(Text(f" {words('review.heading', seat=reading.seat)}", "bold"))
        entries = [
            Entry(reading.verdict(mistake), partial(self._look, reading, mistake.step - 1, reading.seat))
            for mistake in reading.mistakes
        ]
        entries.append(Entry(words("review.final"), partial(self._look, reading, reading.last)))
        if reading.review.account:
            entries.append(Entry(words("review.account"), partial(self._recount, reading)))
        self.menu.offer([*entries, Entry(words("review.play_here"), partial(self._play_on, reading))], 0)
        self._go_to(self.step)
        self.show_keys()

    def _go_to(self, step: int, *notes: str) -> None:
        if (reading := self.reading) is None:
            return
        self.step = step = min(max(step, 0), reading.last)
        rows = graph_rows(reading, step, self._columns, _GRAPH_ROWS)
        self._graph.update("\n".join(rows))
        swings = [reading.swing(swing) for swing in reading.review.swings if swing.step == step]
        verdict = self._words("review.decisions" if reading.mistakes else "review.none", seat=reading.seat)
        here = notes or swings or ("",)
        self._caption.say(self._words("review.legend"), reading.chances_at(step), *here, verdict)

    def _skip(self, reading: Reading, way: int) -> None:
        marked = [
            *(each.step for each in reading.review.swings),
            *(each.step - 1 for each in reading.mistakes),
        ]
        ahead = [step for step in (0, *marked, reading.last) if (step - self.step) * way > 0]
        self._go_to(min(ahead, key=lambda step: step * way, default=self.step))

    def _next_seat(self, reading: Reading) -> None:
        reading.next_seat()
        self._list(reading)

    def _look(self, reading: Reading, step: int, perspective: str = "revealed") -> None:
        self._go_to(step)
        self.app.push_screen(ReplayScreen(reading.cursor_at(step, perspective), self._dialogs))

    def _recount(self, reading: Reading) -> None:
        self.run_worker(self._dialogs.show(self._words("review.account"), reading.account()))

    def _play_on(self, reading: Reading) -> None:
        if self.step < reading.last:
            self.dismiss((self.step, reading.seat))
        else:
            self._go_to(self.step, self._words("review.over"))


def _way(name: str) -> int:
    return 1 if name in ("right", "n") else -1
