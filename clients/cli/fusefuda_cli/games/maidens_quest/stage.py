"""Maiden's Quest: the encounter, the fan as cards, and a list that follows the selected card."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from fusefuda.games.maidens_quest.wire import FanCard, QuestView, UnseenEncounter
from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.stages.stage import Controller, Label, Stage
from fusefuda_cli.games.maidens_quest import panels
from fusefuda_cli.games.maidens_quest.card_row import CardRow
from fusefuda_cli.games.maidens_quest.narrator import Narrator
from fusefuda_cli.scene import Scene

_HOTKEYS = {"f": "fight", "r": "flee", "e": "finish"}
_REVIEW_SECONDS = 2.5
_NEEDLESS = {
    "met": ("replace", "replace_all", "draw", "evade", "haste"),
    "met_bitten": ("replace", "replace_all", "draw", "haste"),
}
"""By how `finish` is worded: the choices that take a chance on a fight which is already won."""


class _Spread(NamedTuple):
    """The cards to lay out. They have a caption unless they are the present fan."""

    cards: Sequence[FanCard] = ()
    caption: str = ""
    marks: Mapping[str, str] = {}
    past: bool = False


class MaidenStage(Stage):
    DEFAULT_CSS = """
    MaidenStage #standing, MaidenStage #encounter { height: auto; padding: 0 1; }
    MaidenStage #question { min-height: 2; }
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
        self._encounter.styles.height = panels.ENCOUNTER_ROWS
        self._unseen: Sequence[UnseenEncounter] = ()
        self._reviewed: int | None = None
        """Which of the fans that resolved by themselves is on show, in place of the present one."""
        self._review_timer: Timer | None = None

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
        elif scene.recap or (scene.seat is None and "asked" not in scene.room):
            # A replay follows whoever moved.
            self.followed = next(
                (event["seat"] for event in events if event.get("seat") in quests), self.followed
            )
        self._seat = scene.seat
        if asked != self._asked:
            self._asked, self.selected = asked, None
        unseen = self._covered_fans()
        if unseen != self._unseen:
            self._unseen = unseen
            self._review(0, timed=True)

    def _covered_fans(self) -> Sequence[UnseenEncounter]:
        """The fans that resolved by themselves, but for one that is left on show anyway."""
        quest = self._quest
        if quest is None:
            return []
        unseen = quest.get("unseen", [])
        return unseen if "encounter" in quest and quest["encounter"]["fan"] else unseen[:-1]

    def _review(self, place: int | None, timed: bool = False) -> None:
        if self._review_timer:
            self._review_timer.stop()
        self._reviewed = place if place is not None and place < len(self._unseen) else None
        if timed and self._reviewed is not None:
            self._review_timer = self.set_timer(_REVIEW_SECONDS, partial(self._review_next, timed=True))

    def _review_next(self, timed: bool = False) -> None:
        self._review(0 if self._reviewed is None else self._reviewed + 1, timed)
        self.draw()

    def _spread(self) -> _Spread:
        narrator, quest, words = self._narrator, self._quest, self.scene.words
        if quest is None:
            return _Spread()
        if self._reviewed is not None:
            past = self._unseen[self._reviewed]
            return _Spread(past["fan"], narrator.past_caption(past), past=True)
        met, last = quest.get("encounter"), quest["unseen"][-1] if "unseen" in quest else quest.get("last")
        if met and "foresight" in met and "foreseen" in quest:
            placed = met["foresight"]["placed"]
            seen = quest["foreseen"][: placed + met["foresight"]["left"]]
            marks = {
                card: words("maiden.place", place=n + 1) if n < placed else "?" for n, card in enumerate(seen)
            }
            return _Spread([narrator.face_of(quest, card) for card in seen], words("maiden.foresight"), marks)
        fan = met["fan"] if met else []
        if last and not fan:
            return _Spread(last["fan"], narrator.past_caption(last), past=True)
        return _Spread(fan, "".join(narrator.foreseen(quest)))

    def draw(self) -> None:
        narrator, quest, (width, height) = self._narrator, self._quest, self.size
        for widget in (self._standing, self._encounter, self.row):
            widget.display = quest is not None
        if quest is None or self.followed is None:
            return
        cards, caption, marks, past = self._spread()
        self._standing.say(panels.standing(narrator, self.followed, width - 2))
        self._encounter.say(panels.encounter(narrator, quest, caption, max(1, width - 2)))
        self.row.show(narrator, cards, marks, self.selected, past, (width, 7 if height < 28 else 9))

    def redraw(self) -> None:
        listed, kept = self._listed, self.menu.current
        super().redraw()
        now, entries = self.menu.current, self.menu.entries
        if now and not (listed == self._listed and kept and kept.label == now.label):
            self.menu.highlighted = min(range(len(entries)), key=lambda index: self._risk(entries[index]))
            self.selected = None
        if self.selected is None:
            self._select_highlighted()

    def _risk(self, entry: Entry) -> tuple[int, ...]:
        """The highlight starts on the first entry with the least. One that is no choice comes last."""
        if (choice := entry.about) is None:
            return (True,)
        do, about, ends = choice["do"], choice.get("about", {}), choice.get("ends")
        words = [*about.get("notes", ()), *about.get("costs", ())]
        finish = self.decision.choices.get("finish")
        return (
            False,
            ends == "loss",
            bool(about.get("harmful")),
            "fatal_may" in words and do["kind"] != "fight",
            do["kind"] == "downgrade" and "by" in do,
            ends != "win",
            do["kind"] in _NEEDLESS.get(finish["about"]["variant"] if finish else "", ()),
            do["kind"] == "downgrade" and any(word.startswith("hearts#") for word in words),
        )

    def highlight_moved(self) -> None:
        self._review(None)
        self._select_highlighted()

    def _select_highlighted(self) -> None:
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
        self._review(None)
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
        if self._unseen:
            keys.append(key("v", words("maiden.key.review"), self._review_next))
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
        self._unseen = self._covered_fans()
        self._review(None)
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
