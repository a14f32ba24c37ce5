"""A new event's settings as a menu: those of a room, and how its players are paired."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

from fusefuda_cli.connector import Connector
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room.room_form import RoomForm
from fusefuda_cli.room.roster import option_value
from fusefuda_cli.tournament.following import Following, follow
from fusefuda_cli.words import whole_number
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import GameFacts
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.tournaments import MAX_ROUNDS, MAX_TOURNAMENT_NAME, NewTournament, TournamentSystem

_ROWS = ("tournament.name", "tournament.system", "tournament.rounds", "tournament.wait", "tournament.rated")
_LONGEST_WAIT = 120


@dataclass
class TournamentForm(RoomForm):
    title: str = ""
    system: TournamentSystem = "swiss"
    rounds: int = 4
    wait: int = 5
    """In minutes."""
    rated: bool = False

    def request(self, key: str) -> NewTournament:
        return NewTournament(
            key,
            self.title,
            self.game.id,
            self.options,
            self.system,
            self.rounds if self._matters("tournament.rounds") else None,
            self.clock,
            self.pace,
            self.rated,
            60 * self.wait if self._matters("tournament.wait") else None,
        )

    def rows(self) -> list[str]:
        """A table seats two, and the pairing gives the sides."""
        fields = self.game.options.get("properties", {})
        fixed = ["players", *(name for name in fields if fields[name].get("set_by_side"))]
        options = [row for row in self.option_rows() if row.partition(":")[2] not in fixed]
        return [*_ROWS, "pace", "clock", *options]

    def _matters(self, row: str) -> bool:
        own = {"tournament.rounds": self.system == "swiss", "tournament.wait": not self.pace}
        return own[row] if row in own else super()._matters(row)

    def _label(self, row: str) -> str:
        if row not in _ROWS:
            return super()._label(row)
        values = {
            "tournament.name": self.title,
            "tournament.system": self.words.say(f"tournament.system.{self.system}"),
            "tournament.rounds": self.rounds,
            "tournament.wait": self.words.say("tournament.minutes", {"count": self.wait}),
            "tournament.rated": option_value(self.words, "", self.rated),
        }
        return self.words("setting.option", name=self.words.say(row), value=values[row])

    async def _change(self, dialog: Dialog, row: str) -> None:
        words = self.words
        if row == "tournament.name":
            title = plain_text(await dialog.ask(words.say(row), self.title) or "")
            if len(title) > MAX_TOURNAMENT_NAME:
                raise words.mistake("event_name", most=MAX_TOURNAMENT_NAME)
            self.title = title or self.title
        elif row == "tournament.system":
            entries = [
                (
                    words(
                        "setting.option",
                        name=words.say(f"{row}.{each}"),
                        value=words.say(f"tournament.help.{each}"),
                    ),
                    each,
                )
                for each in get_args(TournamentSystem)
            ]
            self.system = await pick(dialog, words.say(row), entries) or self.system
        elif row == "tournament.rounds":
            self.rounds = await self._ask_number(dialog, "rounds", self.rounds, MAX_ROUNDS)
        elif row == "tournament.wait":
            self.wait = await self._ask_number(dialog, "wait", self.wait, _LONGEST_WAIT)
        elif row == "tournament.rated":
            self.rated = not self.rated
        else:
            await super()._change(dialog, row)

    async def _ask_number(self, dialog: Dialog, what: str, now: int, most: int) -> int:
        number = whole_number(await dialog.ask(self.words.say(f"tournament.{what}"), str(now)) or str(now))
        if not number or number > most:
            raise self.words.mistake(f"event_{what}", most=most)
        return number


async def make_tournament(connector: Connector, dialog: Dialog, game: GameFacts) -> Following | None:
    words = await connector.words_of(game)
    two = {"players": 2} if "players" in game.options.get("properties", {}) else {}
    form = TournamentForm(game, words, two, title=words.say("tournament.name.default"))
    form.words_of_pack = partial(connector.words_of, game)
    while await form.fill(dialog, words.say("tournament.create"), form.rows()):
        try:
            code = await (await connector.api()).create_tournament(
                form.request(await connector.working_key())
            )
        except Refused as refusal:
            await dialog.show(words("home.refused"), [form.words.refusal(refusal)])
        else:
            return await follow(connector, connector.server, code)
    return None
