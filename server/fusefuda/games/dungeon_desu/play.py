"""One action on its way through the rules."""

from fusefuda.engine import Choice, Dice, Event, event_of, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.state import Blow, State, seats_of, shown_names
from fusefuda.games.dungeon_desu.wire import Party, Question, Secrets, Supply, Unit, UnitId

Choices = dict[str, Choice]


class Play:
    """Holds the newest state and the events so far. The states themselves are never changed."""

    __slots__ = ("blow", "book", "dice", "events", "revealed", "state")

    def __init__(self, book: Rulebook, state: State, dice: Dice) -> None:
        self.book = book
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.revealed = False
        """A secret was shown, so the action cannot be taken back."""
        self.blow: Blow | None = None
        """The latest one that may have decided the match."""

    def put_party(self, party: Party) -> None:
        self.state = replace(self.state, party=party)

    def put_secrets(self, secrets: Secrets) -> None:
        self.state = replace(self.state, secrets=secrets)

    def put_supply(self, supply: Supply) -> None:
        self.state = replace(self.state, supply=supply)

    def put_unit(self, name: UnitId, unit: Unit) -> None:
        self.state = replace(self.state, units={**self.state.units, name: unit})

    def living(self, name: UnitId) -> Unit | None:
        unit = self.state.units.get(name)
        return unit if unit and unit.hp else None

    def ask(self, question: Question) -> None:
        self.state = replace(self.state, pending=(*self.state.pending, question))

    def resolve(self, question: Question, follow_up: Question | None = None) -> None:
        """Take a question off the stack. A follow-up takes its place, ahead of what came later."""
        pending = self.state.pending
        place = pending.index(question)
        self.state = replace(
            self.state, pending=(*pending[:place], *([follow_up] if follow_up else []), *pending[place + 1 :])
        )

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(self.dice.roll() for _ in range(count))

    def toss(self) -> tuple[int, ...]:
        """One die, of which it matters only whether it is odd."""
        return self.roll(1)

    def tell(self, event: wire.Event) -> None:
        self._add(event_of(event))

    def tell_master(self, event: wire.Secret) -> None:
        self._add(event_of(replace(event, secret=True), seats_of(self.state, "master")))

    def _add(self, told: Event) -> None:
        if shown := shown_names(self.state, told.data):
            told.data["shown"] = shown
        self.events.append(told)
