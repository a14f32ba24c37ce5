"""One action on its way through the rules."""

from typing import Any

from msgspec.structs import replace

from fusefuda.engine import Choice, Dice, Event
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.state import Question, State, Unit, UnitId, seats_of

Choices = dict[str, Choice]


class Play:
    """Holds the newest state and the events so far. The states themselves are never changed."""

    __slots__ = ("book", "dice", "events", "revealed", "state")

    def __init__(self, book: Rulebook, state: State, dice: Dice) -> None:
        self.book = book
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.revealed = False
        """Something came to light, so the action cannot be taken back."""

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_party(self, **fields: Any) -> None:
        self.state = replace(self.state, party=replace(self.state.party, **fields))

    def change_secrets(self, **fields: Any) -> None:
        self.state = replace(self.state, secrets=replace(self.state.secrets, **fields))

    def change_supply(self, **fields: Any) -> None:
        self.state = replace(self.state, supply=replace(self.state.supply, **fields))

    def change_unit(self, name: UnitId, **fields: Any) -> None:
        self.put_unit(name, replace(self.state.units[name], **fields))

    def put_unit(self, name: UnitId, unit: Unit) -> None:
        self.state = replace(self.state, units={**self.state.units, name: unit})

    def living(self, name: UnitId) -> Unit | None:
        unit = self.state.units.get(name)
        return unit if unit and unit.hp else None

    def ask(self, question: Question) -> None:
        self.change(pending=(*self.state.pending, question))

    def resolve(self, question: Question, follow_up: Question | None = None) -> None:
        """Take a question off the stack. A follow-up takes its place, ahead of what came later."""
        pending = self.state.pending
        place = pending.index(question)
        self.change(pending=(*pending[:place], *([follow_up] if follow_up else []), *pending[place + 1 :]))

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(self.dice.roll() for _ in range(count))

    def tell(self, kind: str, /, **facts: Any) -> None:
        self.events.append(Event({"kind": kind, **facts}))

    def tell_master(self, kind: str, /, **facts: Any) -> None:
        self.events.append(Event({"kind": kind, **facts}, tuple(seats_of(self.state, "master"))))
