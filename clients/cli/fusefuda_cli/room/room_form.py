"""A room's settings as a menu, built from the game's JSON Schema."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room.deadlines import pace_value
from fusefuda_cli.room.roster import clock_value, option_value
from fusefuda_cli.room.terms import explained
from fusefuda_cli.typed_values import LEVELS, PACES, listed_values, read_clock, read_option_value
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import GameFacts, NewRoom
from fusefuda_protocol.languages import in_language
from fusefuda_protocol.messages import BotLevel, ClockSetting

_OPTION = "option:"


async def choose_level(dialog: Dialog, words: Words) -> BotLevel | None:
    levels = [(explained(words, words.name("level", each), f"level_help.{each}"), each) for each in LEVELS]
    return await pick(dialog, words("ask.level"), levels, 1)


async def choose_side(dialog: Dialog, game: GameFacts, words: Words) -> str | None:
    """An empty side means any."""
    sides = [(words("side.any"), ""), *((words.name("side", side), side) for side in game.sides)]
    return await pick(dialog, words("ask.side"), sides)


@dataclass
class RoomForm:
    game: GameFacts
    words: Words
    options: dict[str, Any] = field(default_factory=dict)
    clock: ClockSetting | None = None
    listed: bool = False
    spectators: bool = True
    side: str = ""
    level: BotLevel = "normal"
    pace: int | None = None
    rated: bool = False
    words_of_pack: Callable[[str], Awaitable[Words]] | None = None
    """What an option changes may depend on the pack, so choosing a pack fetches its texts."""

    def new_room(self) -> NewRoom:
        return NewRoom(
            self.game.id,
            self.options or None,
            bot_level=self.level,
            side=self.side or None,
            clock=self.clock,
            pace=self.pace,
            rated=self.rated,
            listed=self.listed,
            spectators=self.spectators,
        )

    def changed_options(self, was: Mapping[str, Any], old_pace: int | None) -> dict[str, Any]:
        """A change of pace resets the options that go with it, unless they are sent along."""
        paced = {name: value for name in self.game.slow_options if (value := self._value(name)) is not None}
        return {
            name: value
            for name, value in (self.options | paced).items()
            if value != was.get(name) or (name in paced and self.pace != old_pace)
        }

    def option_rows(self) -> list[str]:
        fields = self.game.options.get("properties", {})
        return [_OPTION + name for name in fields if len(listed_values(self._schema(name))) != 1]

    async def fill(self, dialog: Dialog, confirm: str, rows: Sequence[str]) -> bool:
        """Let the person change these rows until they confirm (True) or back out."""
        title, at = self.words.say("game.name"), 0
        shown = [row for row in rows if self._matters(row)]
        while chosen := await dialog.choose(title, [confirm, *map(self._label, shown)], at):
            changed = shown[chosen - 1]
            try:
                await self._change(dialog, changed)
            except Refused as refusal:
                await dialog.show(title, [self.words.refusal(refusal)])
            shown = [row for row in rows if row == changed or self._matters(row)]
            at = shown.index(changed) + 1
        return chosen == 0

    def _matters(self, row: str) -> bool:
        """False for a row that the other choices have left with no effect."""
        if row == "level":
            alone = "players" in self.game.options.get("properties", {}) and self._value("players") == 1
            return not (alone or self.game.random_bots)
        return not (
            self.side
            and row.startswith(_OPTION)
            and self._schema(row.removeprefix(_OPTION)).get("set_by_side")
        )

    def _schema(self, name: str) -> dict[str, Any]:
        if name == "pack":
            return {"enum": [pack.id for pack in self.game.packs], "default": self.game.packs[0].id}
        return dict(self.game.options["properties"][name])

    def _value(self, name: str) -> Any:
        """None where the server will choose, because the default does not go with what has been chosen."""
        chosen, schema = self.options, self._schema(name)
        if self.pace and name in self.game.slow_options:
            return chosen.get(name, self.game.slow_options[name])
        if name == "players":
            outdated = any(
                chosen[each] not in self._schema(each).get("for_one_player", [chosen[each]])
                for each in chosen
            )
        else:
            outdated = "for_one_player" in schema and chosen.get("players", 1) != 1
        return chosen.get(name, None if outdated else schema.get("default"))

    def _label(self, row: str) -> str:
        words = self.words
        if row.startswith(_OPTION):
            name = row.removeprefix(_OPTION)
            return words(
                "setting.option",
                name=words.say(f"option.{name}", None, name),
                value=self._value_label(name, self._value(name)),
            )
        if row == "rated":
            return words.say("rated.setting", {"value": option_value(words, "", self.rated)})
        values = {
            "clock": clock_value(words, msgspec.to_builtins(self.clock)),
            "pace": pace_value(words, self.pace),
            "listed": option_value(words, "", self.listed),
            "spectators": option_value(words, "", self.spectators),
            "side": words.name("side", self.side) or words("side.any"),
            "level": words.name("level", self.level),
        }
        return words(f"setting.{row}", value=values[row])

    async def _change(self, dialog: Dialog, row: str) -> None:
        if row == "listed":
            self.listed = not self.listed
        elif row == "rated":
            self.rated = not self.rated
        elif row == "spectators":
            self.spectators = not self.spectators
        elif row == "level":
            self.level = await choose_level(dialog, self.words) or self.level
        elif row == "side":
            side = await choose_side(dialog, self.game, self.words)
            self.side = self.side if side is None else side
        elif row == "clock":
            if typed := await dialog.ask(self.words("ask.clock"), "10+5"):
                self.clock = read_clock(typed, self.words)
                self._set_pace(None if self.clock else self.pace)
        elif row == "pace":
            labels = [pace_value(self.words, days) for days in (None, *PACES)]
            if (days := await dialog.choose(self.words("ask.pace"), labels, self.pace or 0)) is not None:
                self._set_pace(days or None)
        else:
            await self._change_option(dialog, row.removeprefix(_OPTION))

    def _set_pace(self, pace: int | None) -> None:
        if bool(pace) != bool(self.pace):
            for name in self.game.slow_options:
                self.options.pop(name, None)
        self.pace, self.clock = pace, None if pace else self.clock

    async def _change_option(self, dialog: Dialog, name: str) -> None:
        schema, words, now = self._schema(name), self.words, self._value(name)
        title, values = words.say(f"option.{name}", None, name), listed_values(schema)
        if schema.get("type") == "boolean":
            self.options[name] = not now
        elif values:
            values.sort(key=lambda value: words.place(f"option.{name}.{value}"))
            labels = [self._described(name, value) for value in values]
            if (
                index := await dialog.choose(title, labels, values.index(now) if now in values else 0)
            ) is not None:
                self.options[name] = values[index]
                if name == "pack" and self.words_of_pack:
                    self.words = await self.words_of_pack(values[index])
        elif typed := await dialog.ask(title, "" if now is None else str(now)):
            self.options[name] = read_option_value(typed, name, schema, words)

    def _value_label(self, name: str, value: Any) -> str:
        for pack in self.game.packs if name == "pack" else ():
            if pack.id == value:
                return in_language(pack.name, self.words.language)
        return option_value(self.words, name, value)

    def _described(self, name: str, value: Any) -> str:
        label, blurb = self._value_label(name, value), self.words.say(f"blurb.{value}", None, "")
        return f"{label}: {blurb}" if blurb else explained(self.words, label, f"option_help.{name}.{value}")
