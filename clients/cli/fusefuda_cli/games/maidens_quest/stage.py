"""Maiden's Quest: the encounter, the fan as cards, and a list that follows the selected card."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from fusefuda.games.maidens_quest.wire import FanCard, QuestView
from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.stages.stage import Controller, Label, Stage
from fusefuda_cli.games.maidens_quest import panels
from fusefuda_cli.games.maidens_quest.card_row import CardRow
from fusefuda_cli.games.maidens_quest.narrator import Narrator
from fusefuda_cli.scene import Scene

_HOTKEYS = {"f": "fight", "r": "flee", "e": "finish"}


class _Spread(NamedTuple):
    """The cards to lay out. They have a caption unless they are the present fan."""

    cards: Sequence[FanCard] = ()
    caption: str = ""
    marks: Mapping[str, str] = {}
    past: bool = False


class MaidenStage(Stage):
    DEFAULT_CSS = """
    MaidenStage #standing, MaidenStage #encounter { height: auto; padding: 0 1; }
    MaidenStage #encounter { min-height: 4; }
    MaidenStage #lower { height: 1fr; }
    MaidenStage #asking { width: 3fr; padding: 0 1; border-top: solid $panel-lighten-2; }
    MaidenStage LogPane { width: 2fr; }
    """

    def __init__(self, scene: Scene, controller: Controller) -> None:
        super().__init__(scene, controller)
        self.row = CardRow(self._select)
        self.selected: str | None = None
        self._seat = scene.seat
        self._asked: int | None = None
        self._standing, self._encounter = Label(id="standing"), Label(id="encounter")

    def compose(self) -> ComposeResult:
        yield from (self._standing, self._encounter, self.row)
        yield Horizontal(self.asking, self.log_pane, id="lower")

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self.scene)

    @property
    def _quest(self) -> QuestView | None:
        return self._narrator.game["quests"].get(self.followed or "")

    def follow(self, events: list[dict[str, Any]]) -> None:
        scene, quests = self.scene, self._narrator.game["quests"]
        asked = scene.prompt["id"] if scene.prompt else None
        if (
            self.followed not in quests
            or scene.seat not in (None, self._seat)
            or (asked is not None and asked != self._asked)
        ):
            self.followed = scene.seat if scene.seat in quests else next(iter(quests), None)
        elif scene.seat is None and "asked" not in scene.room:  # A replay follows whoever moved.
            self.followed = next(
                (event["seat"] for event in events if event.get("seat") in quests), self.followed
            )
        self._seat = scene.seat
        if asked != self._asked:
            self._asked, self.selected = asked, None

    def _spread(self) -> _Spread:
        narrator, quest, words = self._narrator, self._quest, self.scene.words
        if quest is None:
            return _Spread()
        met, last = quest.get("encounter"), quest.get("last")
        if met and "foresight" in met and "foreseen" in quest:
            placed = met["foresight"]["placed"]
            seen = quest["foreseen"][: placed + met["foresight"]["left"]]
            marks = {
                card: words("maiden.place", place=n + 1) if n < placed else "?" for n, card in enumerate(seen)
            }
            return _Spread([narrator.face_of(quest, card) for card in seen], words("maiden.foresight"), marks)
        fan = met["fan"] if met else []
        if last and not fan:
            return _Spread(
                last["fan"], words("maiden.last", card=last["card"], variant=last.get("result")), past=True
            )
        return _Spread(fan, "".join(narrator.foreseen(quest)))

    def draw(self) -> None:
        narrator, quest, (width, height) = self._narrator, self._quest, self.size
        for widget in (self._standing, self._encounter, self.row):
            widget.display = quest is not None
        if quest is None or self.followed is None:
            return
        cards, caption, marks, past = self._spread()
        self._standing.say(panels.standing(narrator, self.followed, width - 2))
        encounter = panels.encounter(narrator, quest)
        note = Text(caption, "italic #aab0c8")
        note.truncate(max(1, width - 2), overflow="ellipsis")
        self._encounter.say(Text("\n").join([encounter, note]) if caption else encounter)
        self.row.show(narrator, cards, marks, self.selected, past, (width, 7 if height < 28 else 9))

    def redraw(self) -> None:
        super().redraw()
        if self.selected is None:
            self.highlight_moved()

    def highlight_moved(self) -> None:
        entry = self.menu.current
        if entry and self.selected not in _cards_of(entry):
            self.selected = next(iter(_cards_of(entry)), None)
        self.draw()
        self.controller.show_keys()

    def _select(self, card: str) -> None:
        """Highlight the first choice that acts on this card, or else uses it. A repeat moves to the next."""
        named = [_cards_of(entry) for entry in self.menu.entries]
        fitting = [index for index, cards in enumerate(named) if card in cards]
        fitting.sort(key=lambda index: named[index].index(card))
        now, again, self.selected = self.menu.highlighted, card == self.selected, card
        if fitting:
            place = fitting.index(now) + 1 if again and now in fitting else 0
            self.menu.highlight(fitting[place % len(fitting)])
        self.draw()
        self.controller.show_keys()

    def _step(self, name: str) -> None:
        if ids := [shown["card"] for shown in self._spread().cards]:
            at = ids.index(self.selected) if self.selected in ids else -1 if name == "right" else 0
            self._select(ids[(at + (1 if name == "right" else -1)) % len(ids)])

    def keys(self) -> list[Key]:
        words, choices, keys = self.scene.words, self.decision.choices, super().keys()
        if self._spread().cards:
            keys.append(Key("right left", words("maiden.key.cards"), self._step, "←→"))
        names = {**_HOTKEYS, "b": f"bury:{self.selected}"}
        for letter, name in names.items():
            if name in choices:
                keys.append(
                    key(letter, words(f"maiden.key.{choices[name]['do']['kind']}"), partial(self.take, name))
                )
        if len(self._narrator.game["quests"]) > 1:
            keys.append(key("tab", words("maiden.key.partner"), self._view_next))
        return keys

    def page_keys(self) -> list[Key]:
        words = self.scene.words
        pages = [
            key("i", words("maiden.key.inspect"), self._read),
            key("d", words("maiden.key.deck"), self._read_deck),
        ]
        return pages if self._quest else []

    def _view_next(self) -> None:
        seats = list(self._narrator.game["quests"])
        self.followed, self.selected = seats[(seats.index(self.followed or "") + 1) % len(seats)], None
        self.redraw()

    def _read(self) -> None:
        first = [self.selected] if self.selected else []
        self.controller.read(
            self.scene.words("command.cards"), self._narrator.cards_in_play(self.followed or "", first)
        )

    def _read_deck(self) -> None:
        self.controller.read(self.scene.words("command.deck"), self._narrator.deck(self.followed or ""))

    def guide(self) -> list[str]:
        return [self.scene.words("maiden.help"), *self._narrator.icon_help()]


def _cards_of(entry: Entry) -> list[str]:
    """The card that an entry acts on, then the card whose icon it uses."""
    do = entry.about["do"] if entry.about else {}
    return [do[role] for role in ("card", "by") if role in do]
