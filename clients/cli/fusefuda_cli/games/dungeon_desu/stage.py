"""Dungeon Desu!: a map with a cursor, and a list of what else can be done."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from fusefuda.games.dungeon_desu.wire import Square
from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.looks import wants_colour
from fusefuda_cli.app.menu import Entry
from fusefuda_cli.app.stages.stage import Controller, Label, Stage
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.boards import board_of
from fusefuda_cli.games.dungeon_desu import forecasts, ledgers, panels, units
from fusefuda_cli.games.dungeon_desu.aim import Aim, Start
from fusefuda_cli.games.dungeon_desu.drawing import Drawing, Light
from fusefuda_cli.games.dungeon_desu.floor import Point, is_square, point_of
from fusefuda_cli.games.dungeon_desu.map_view import MapView
from fusefuda_cli.games.dungeon_desu.recap import Recap
from fusefuda_cli.games.dungeon_desu.typed import about, place_of
from fusefuda_cli.room import lesson
from fusefuda_cli.room.decision import Action, Option
from fusefuda_cli.scene import Scene

_ARROWS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}
_MAP_PROMPTS = ("build", "deploy", "master_turn", "heroes_turn")
_WORDY_FIELDS = ("card", "hero", "recipe", "monster")
_HOTKEYS = {"e": "end_turn", "r": "ready", "a": "attack", "s": "summon", "b": "buy", "c": "craft"}
_LEAST_LOG = 4
_RECAP_ROWS = 2


class DungeonStage(Stage):
    DEFAULT_CSS = """
    DungeonStage { layout: horizontal; }
    DungeonStage #left { width: 1fr; }
    DungeonStage #heading { height: 1; text-style: bold; text-wrap: nowrap; text-overflow: ellipsis; }
    DungeonStage #recap { height: auto; padding-left: 1; }
    DungeonStage #side { padding-left: 1; border-left: solid $panel-lighten-2; }
    DungeonStage #ledger { height: auto; max-height: 40%; }
    DungeonStage #look { height: 4; border-top: solid $panel-lighten-2; }
    DungeonStage.-tall #look { height: 9; }
    DungeonStage #side.-reading #look { display: none; }
    DungeonStage #asking { border-top: solid $panel-lighten-2; }
    """

    def __init__(self, scene: Scene, controller: Controller) -> None:
        super().__init__(scene, controller)
        self.aim = Aim(self.decision)
        self.map = MapView(self._click, self._hover)
        self.on_list = False
        """Whether the arrows move through the list, not over the map."""
        self._here: list[Start] = []
        self._asked: Hashable = "nothing yet"
        self._again: str | None = None
        self._pings: list[Square] = []
        self._action: Point | None = None
        self._mouse: Point | None = None
        self._note = ""
        """Why the key that was just pressed did nothing."""
        self._heading, self._ledger, self._look = Label(id="heading"), Label(id="ledger"), Label(id="look")
        self._recap, self._news = Recap(), Label(id="recap")
        self._side = Vertical(self._ledger, self._look, self.asking, id="side")

    def compose(self) -> ComposeResult:
        yield Vertical(self._heading, self.map, self._news, self.log_pane, id="left")
        yield self._side

    def follow(self, events: list[dict[str, Any]]) -> None:
        prompt = self.scene.prompt
        self.aim.follow()
        self._recap.follow(self.aim.scene, self._asks("deploy", "altar", "master_turn", "heroes_turn"))
        self._note = ""
        self._here = [start for start in self._here if start in self.aim.starts_here()]
        if (asked := (prompt and prompt["id"], "outcome" in self.scene.view)) != self._asked:
            self._asked, self._here, self._pings = asked, [], []
            if self._again in self.decision.choices:
                self.decision.begin(self._again)
            self._again = None
            self._turn_to_what_is_asked()
        self._pings = [*self._pings, *(event["at"] for event in events if event["kind"] == "point")][-3:]
        places = map(place_of, events)
        if not prompt and (seen := list(filter(is_square, places))):
            self._action = point_of(seen[-1])
        elif prompt:
            self._action = None

    # Drawing

    def draw(self) -> None:
        scene, aim, (width, height) = self.aim.scene, self.aim, self.size
        reading = self.decision.field in _WORDY_FIELDS or self._asks("trap")
        side = 46 if width >= 120 else 33
        self._side.styles.width = side
        self._side.set_class(reading and not self._note, "-reading")
        self.set_class(height >= 32, "-tall")
        self.menu.idle = not self.on_list
        self._heading.say(Text(" " + ledgers.heading(scene)))
        self._show_recap(max(2, width - side - 1))
        if aim.floor is None or aim.cursor is None:
            self._ledger.say(Text())
            self._look.say(Text())
            self.map.show_text(scene.words("dungeon.unseen"))
            return
        self._ledger.say(panels.ledger(scene, aim.unit if aim.unit in aim.commandable() else None, side - 2))
        pointed = (self._mouse or aim.cursor).square
        self._look.say(
            self._preview(pointed, side - 2) or panels.look(scene, aim.floor, pointed, side - 2, height >= 32)
        )
        drawing = Drawing(scene, aim.floor, self._lights(pointed), aim.cursor, coloured=wants_colour())
        bounds = aim.floor.bounds([*aim.picks(), aim.square])
        self.map.show(drawing, bounds, self._action or aim.cursor, width - side, height - 1 - _LEAST_LOG)

    def _show_recap(self, width: int) -> None:
        lines = wrapped(self._recap.text, width)
        rows = [Text(line, "bold #e0af68") for line in lines[:_RECAP_ROWS]]
        if len(lines) > _RECAP_ROWS:
            rows[-1].append(" …").truncate(width, overflow="ellipsis")
        self._news.display = bool(self._recap.text)
        self._news.say(Text("\n").join(rows))

    def _preview(self, square: Square, width: int) -> Text | None:
        aim = self.aim
        if self._note:
            return Text(self._note, "bold #e0af68")
        if found := aim.pointed_at(square):
            return panels.preview(aim.scene, square, *found, (aim.threats or {}).get(square), width)
        return None

    def _lights(self, pointed: Square) -> dict[Square, Light]:
        lit, entry = self.aim.lights(pointed), self.menu.current
        if self.on_list and entry and entry.about:
            lit |= dict.fromkeys(self.aim.squares_of([*about(entry.about).get("hits", ())]), "target")
        hinted = [value for field, value in (self.controller.hinted or {}).items() if field != "kind"]
        taught = lesson.point_in(self.scene).get("pick", {}).values()
        return lit | dict.fromkeys(self.aim.squares_of([*self._pings, *hinted, *taught]), "ping")

    # The list

    def listing(self) -> Hashable:
        return super().listing(), self.aim.unit, bool(self._here)

    def title(self) -> str:
        return self.scene.words("dungeon.here", at=self.aim.square) if self._here else super().title()

    def entries(self) -> list[Entry]:
        choices, board = self.decision.choices, board_of(self.scene)
        if self._here:
            return [
                Entry(board.choice_label(choices[name]), partial(self._begin, name, **picked))
                for name, picked in self._here
            ]
        if self.decision.field:
            return [] if any(map(is_square, self.decision.values)) else super().entries()
        others = set(self.aim.commandable()) - {self.aim.unit}
        listed = [
            each for each in super().entries() if not (each.about and each.about["do"].get("unit") in others)
        ]
        # The numbers shift from unit to unit, so a stray digit must not end the turn.
        return sorted(listed, key=lambda each: bool(each.about) and each.about["do"]["kind"] == "end_turn")

    def entry(self, option: Option) -> Entry:
        entry, choice = super().entry(option), self.decision.choice
        if choice and forecasts.result_of(choice, option.value).get("ends") == "loss":
            # Marked as a fatal choice is, so that the highlight starts elsewhere.
            return entry._replace(about={**choice, "ends": "loss"})
        return entry

    def take(self, value: Any) -> None:
        name, picking = self.decision.name, self.decision.field is not None
        action = self.decision.take(value)
        # After placing or removing a piece, the editor stays on the same tool.
        if (
            action
            and picking
            and action["kind"] in ("place", "remove")
            and action.get("piece") not in ("master", "entrance")
        ):
            self._again = name
        self.conclude(action)

    def conclude(self, action: Action | None) -> None:
        self._here, self._note = [], ""
        if action:
            self._recap.text = ""
        self._turn_to_what_is_asked()
        super().conclude(action)

    def back(self) -> None:
        if not self._here:
            self.decision.back()
        self.conclude(None)

    def _begin(self, name: str, **picked: Any) -> None:
        self.conclude(self.decision.begin(name, **picked))

    def _asks(self, *keys: str) -> bool:
        return self.scene.prompt is not None and self.scene.prompt["key"] in keys

    def _turn_to_what_is_asked(self) -> None:
        self.aim.approach()
        if self.decision.field:
            self.on_list = not self.aim.picks()
        else:
            self.on_list = (
                "outcome" in self.scene.view
                or lesson.is_done(self.scene)
                or (self.scene.prompt is not None and not self._asks(*_MAP_PROMPTS))
            )

    # The map

    def _click(self, point: Point) -> None:
        self.aim.cursor, self._action, self._here = point, None, []
        self._activate()

    def _hover(self, point: Point | None) -> None:
        if point != self._mouse:
            self._mouse = point
            self.draw()

    def _activate(self) -> None:
        aim, self._mouse, self._note = self.aim, None, ""
        unit = aim.floor.units.get(aim.square) if aim.floor else None
        if self.decision.field:
            if aim.square in aim.picks():
                return self.take(aim.picks()[aim.square])
            self._note = self.scene.words("dungeon.not_marked") if aim.picks() else ""
        elif start := aim.shortcuts().get(aim.square):
            return self._begin(start[0], **start[1])
        elif unit and unit in aim.commandable():
            self.on_list = False
            if unit == aim.unit:
                self._note = self.scene.words("dungeon.point" if aim.shortcuts() else "dungeon.use_list")
            aim.select(unit)
        else:
            self._here = aim.starts_here()
            self.on_list = bool(self._here)
            if self.scene.prompt and not self._here:
                self._note = self.scene.words("dungeon.nothing_here", at=aim.square)
        return self.redraw()

    def _steer(self, name: str) -> None:
        if name in _ARROWS:
            self.aim.step(*_ARROWS[name])
        else:
            self.aim.cycle(1 if name == "tab" else -1)
        self._action, self._mouse, self._note = None, None, ""
        self.redraw()

    def _switch(self) -> None:
        self.on_list, self._here = not self.on_list, []
        self.redraw()

    # Keys

    def keys(self) -> list[Key]:
        words, aim = self.scene.words, self.aim
        keys: list[Key] = []
        if self.on_list or aim.floor is None:
            keys += self.menu.keys(words)
        else:
            keys += [
                Key(" ".join(_ARROWS), words("dungeon.key.cursor"), self._steer, "←↑↓→"),
                *self.menu.digit_keys(),
            ]
            keys += [key("enter", words("key.select"), self._activate)] if self.scene.prompt else []
        if aim.floor and not self._here and (aim.picks() or not self.decision.field):
            keys.append(Key("tab shift+tab", words("dungeon.key.next"), self._steer))
        if aim.floor and self.menu.entries:
            keys.append(
                key("space", words("dungeon.key.map" if self.on_list else "dungeon.key.list"), self._switch)
            )
        going_back = self._here or self.decision.can_go_back
        keys.append(key("escape backspace", words("key.back") if going_back else "", self.back))
        return keys if self.decision.can_go_back else [*keys, *self._hotkeys()]

    def _hotkeys(self) -> list[Key]:
        words, choices, keys = self.scene.words, self.decision.choices, []
        for letter, kind in _HOTKEYS.items():
            if (name := f"attack:{self.aim.unit}" if kind == "attack" else kind) in choices:
                keys.append(key(letter, words(f"dungeon.key.{kind}"), partial(self._begin, name)))
            elif why := forecasts.why_off(self.aim.scene, name):
                keys.append(key(letter, "", partial(self._explain, why)))
        if self.aim.square in choices.get("remove", {"pick": {"at": []}})["pick"]["at"]:
            keys.append(
                key(
                    "x delete",
                    words("dungeon.key.remove"),
                    partial(self._begin, "remove", at=self.aim.square),
                )
            )
        return keys

    def point_out(self) -> list[str]:
        aim, decision, by_list = self.aim, self.decision, super().point_out()
        if self._here:
            return ["escape"]
        if (option := decision.pointed()) is None or aim.cursor is None:
            return by_list
        if not decision.field and (tabs := aim.turns_to(decision.choices[option.value]["do"].get("unit"))):
            return ["tab"] * tabs
        if (square := aim.taught_square(option.value)) and not (decision.field and self.on_list and by_list):
            x, y = point_of(square).x - aim.cursor.x, point_of(square).y - aim.cursor.y
            arrows = [*["right"] * x, *["left"] * -x, *["down"] * y, *["up"] * -y]
            return [*["space"] * self.on_list, *arrows, "enter"]
        if hotkey := [
            letter for letter, name in _HOTKEYS.items() if name == option.value and not decision.field
        ]:
            return hotkey
        return ["space", *by_list] if "enter" in by_list and not self.on_list else by_list

    def _explain(self, why: str) -> None:
        self._note = why
        self.draw()

    def page_keys(self) -> list[Key]:
        words, controller = self.scene.words, self.controller
        keys = []
        if controller.can("bag"):
            keys += [
                key("i", words("dungeon.key.bag"), partial(controller.command, "bag")),
                key("v", words("dungeon.key.units"), self._read_card),
            ]
        if controller.can("orders"):
            keys.append(key("o", words("dungeon.key.orders"), partial(controller.command, "orders")))
        if off := forecasts.all_off(self.aim.scene):
            keys.append(
                key("w", words("dungeon.key.why"), partial(controller.read, words("dungeon.why"), off))
            )
        if controller.can("ping") and self.aim.floor:
            keys.append(
                key("p", words("dungeon.key.ping"), partial(controller.command, "ping", self.aim.square))
            )
        return keys

    def _read_card(self) -> None:
        if self.aim.floor and (unit := self.aim.floor.units.get(self.aim.square)):
            self.controller.read(units.name(self.aim.scene, unit), units.card(self.aim.scene, unit))
        else:
            self.controller.command("units")

    def guide(self) -> list[str]:
        return [self.scene.words("dungeon.help"), self.scene.words("dungeon.legend")]
