"""Maiden's Quest: the encounter, the fan as cards, and a list that follows the selected card."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.stages.stage import Controller, Label, Stage
from fusefuda_cli.games.maidens_quest import panels
from fusefuda_cli.games.maidens_quest import quest as said
from fusefuda_cli.games.maidens_quest.card_row import CardRow, Shown
from fusefuda_cli.scene import Scene

_HOTKEYS = {"f": "fight", "r": "flee", "e": "finish"}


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
    def _quest(self) -> Mapping[str, Any]:
        quest: Mapping[str, Any] = self.scene.game["quests"].get(self.followed, {})
        return quest

    def follow(self, events: list[dict[str, Any]]) -> None:
        scene, quests = self.scene, self.scene.game["quests"]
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

    def _cards(self) -> tuple[list[Shown], str]:
        """The cards to lay out, and a caption unless they are the present fan."""
        scene, quest = self.scene, self._quest
        met = quest.get("encounter", {})
        if (order := met.get("foresight")) and "foreseen" in quest:
            seen = quest["foreseen"][: order["placed"] + order["left"]]
            marks = [
                scene.words("maiden.place", place=n + 1) if n < order["placed"] else "?"
                for n in range(len(seen))
            ]
            cards = [
                {**said.as_it_lies(scene, quest, card), "mark": mark}
                for card, mark in zip(seen, marks, strict=True)
            ]
            return list(cards), scene.words("maiden.foresight")
        if not met.get("fan") and (last := quest.get("last")):
            return last["fan"], scene.words("maiden.last", **last, variant=last.get("result"))
        return met.get("fan", []), "".join(said.foreseen(scene, quest))

    def draw(self) -> None:
        scene, quest, (width, height) = self.scene, self._quest, self.size
        for widget in (self._standing, self._encounter, self.row):
            widget.display = bool(quest)
        if not quest or self.followed is None:
            return
        cards, caption = self._cards()
        self._standing.say(panels.standing(scene, self.followed, width - 2))
        encounter = panels.encounter(scene, quest)
        note = Text(caption, "italic #aab0c8")
        note.truncate(max(1, width - 2), overflow="ellipsis")
        self._encounter.say(Text("\n").join([encounter, note]) if caption else encounter)
        past = cards is quest.get("last", {}).get("fan")
        self.row.show(scene, cards, self.selected, past, (width, 7 if height < 28 else 9))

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
        """The list goes to what can be done to this card, or else with it; again, to the next such thing."""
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
        if ids := [shown["card"] for shown in self._cards()[0]]:
            at = ids.index(self.selected) if self.selected in ids else -1 if name == "right" else 0
            self._select(ids[(at + (1 if name == "right" else -1)) % len(ids)])

    def keys(self) -> list[Key]:
        words, choices, keys = self.scene.words, self.decision.choices, super().keys()
        if self._cards()[0]:
            keys.append(Key("right left", words("maiden.key.cards"), self._step, "←→"))
        names = {**_HOTKEYS, "b": f"bury:{self.selected}"}
        for letter, name in names.items():
            if name in choices:
                keys.append(
                    key(letter, words(f"maiden.key.{choices[name]['do']['kind']}"), partial(self.take, name))
                )
        if len(self.scene.game["quests"]) > 1:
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
        seats = list(self.scene.game["quests"])
        self.followed, self.selected = seats[(seats.index(self.followed) + 1) % len(seats)], None
        self.redraw()

    def _read(self) -> None:
        first = [self.selected] if self.selected else []
        self.controller.read(
            self.scene.words("command.cards"), said.cards_in_play(self.scene, self.followed or "", first)
        )

    def _read_deck(self) -> None:
        self.controller.read(self.scene.words("command.deck"), said.deck(self.scene, self.followed or ""))

    def guide(self) -> list[str]:
        return [self.scene.words("maiden.help"), *said.icon_help(self.scene)]


def _cards_of(entry: Entry) -> list[str]:
    """The card that an entry acts on, then the card whose icon it uses."""
    do = entry.about["do"] if entry.about else {}
    return [do[role] for role in ("card", "by") if role in do]
