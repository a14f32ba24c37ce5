"""Everyone rolls dice under a cup, and bids on what lies under all the cups."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from fusefuda import engine
from fusefuda.engine import Action, Choice, Dice, Event, Outcome, Prompt, Seat, Step, Viewer, private, public


class Options(engine.Options, frozen=True):
    players: Annotated[int, Meta(ge=2, le=6)] = 2
    dice: Annotated[int, Meta(ge=1, le=5)] = 5


class Pack(engine.Pack, frozen=True):
    faces: Annotated[int, Meta(ge=2, le=6)]


class Bid(Struct, frozen=True):
    seat: Seat
    count: int
    face: int


class State(Struct, frozen=True):
    cups: dict[Seat, tuple[int, ...]]
    turn: Seat
    bid: Bid | None = None
    shown: dict[Seat, tuple[int, ...]] = {}  # What the last challenge uncovered.


class LiarsDice(engine.Game[State, Options, Pack]):
    id = "liars-dice"
    state_type, options_type, pack_type = State, Options, Pack
    table_hints = {"cups": "dice", "dice_left": "counter", "shown": "dice", "turn": "hidden"}

    def setup(self, table: engine.Table[Options], dice: Dice) -> Step[State]:
        counts = dict.fromkeys(table.seats, table.options.dice)
        return self._new_round(counts, dice.choice(table.seats), {}, [], dice)

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        bid, total = state.bid, sum(dice_left(state).values())
        choices = {"challenge": Choice({"kind": "challenge"})} if bid else {}
        for face in range(1, self.pack.faces + 1):
            least = 1 if bid is None else bid.count if face > bid.face else bid.count + 1
            if counts := list(range(least, total + 1)):
                choices[f"bid{face}"] = Choice({"kind": "bid", "face": face}, {"count": counts})
        if bid is None:
            return {state.turn: Prompt("open", choices)}
        return {state.turn: Prompt("answer", choices, {"by": bid.seat, "count": bid.count, "face": bid.face})}

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
        if action["kind"] == "bid":
            count, face = action["count"], action["face"]
            after = replace(state, bid=Bid(seat, count, face), turn=next_seat(dice_left(state), seat))
            return Step(after, [public("bid", seat=seat, count=count, face=face)])
        assert state.bid
        found = sum(cup.count(state.bid.face) for cup in state.cups.values())
        loser = seat if found >= state.bid.count else state.bid.seat
        counts = dice_left(state)
        counts[loser] -= 1
        events = [
            public("challenged", seat=seat, found=found, face=state.bid.face),
            public("lost_die" if counts[loser] else "out", seat=loser),
        ]
        return self._new_round(counts, loser, state.cups, events, dice)

    def resign(self, state: State, seat: Seat, dice: Dice) -> Step[State]:
        if not state.cups[seat]:
            return Step(state)
        counts = dice_left(state) | {seat: 0}
        return self._new_round(counts, state.turn, state.shown, [public("out", seat=seat)], dice)

    def outcome(self, state: State) -> Outcome | None:
        left = tuple(seat for seat, cup in state.cups.items() if cup)
        return Outcome(left, "last_cup", scores=dice_left(state)) if len(left) == 1 else None

    def has_finished(self, state: State, seat: Seat) -> bool:
        return not state.cups[seat]

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        cups = {seat: cup for seat, cup in state.cups.items() if viewer in (seat, engine.REVEALED)}
        bid = {"bid": state.bid} if state.bid else {}
        return {"cups": cups, **bid, "turn": state.turn, "dice_left": dice_left(state), "shown": state.shown}

    def scramble(self, state: State, viewer: Viewer, dice: Dice) -> State:
        others = {seat: self._roll(len(cup), dice) for seat, cup in state.cups.items() if seat != viewer}
        return replace(state, cups=state.cups | others)

    def imagine(self, sight: engine.Sight, dice: Dice) -> State:
        view = sight.view
        cups = {seat: self._roll(count, dice) for seat, count in view["dice_left"].items()}
        cups[sight.seat] = tuple(view["cups"][sight.seat])
        shown = {seat: tuple(cup) for seat, cup in view["shown"].items()}
        return State(cups, view["turn"], Bid(**view["bid"]) if "bid" in view else None, shown)

    def _new_round(
        self,
        counts: dict[Seat, int],
        opener: Seat,
        shown: dict[Seat, tuple[int, ...]],
        events: list[Event],
        dice: Dice,
    ) -> Step[State]:
        cups = {seat: self._roll(count, dice) for seat, count in counts.items()}
        state = State(cups, opener if counts[opener] else next_seat(counts, opener), shown=shown)
        rolls = [private([seat], "rolled", faces=cup) for seat, cup in cups.items() if cup]
        return Step(state, events if self.outcome(state) else events + rolls)

    def _roll(self, count: int, dice: Dice) -> tuple[int, ...]:
        return tuple(sorted(dice.roll(self.pack.faces) for _ in range(count)))


def dice_left(state: State) -> dict[Seat, int]:
    return {seat: len(cup) for seat, cup in state.cups.items()}


def next_seat(counts: dict[Seat, int], seat: Seat) -> Seat:
    """The first seat after this one, round the table, that still has dice."""
    seats = sorted(counts)
    after = seats.index(seat) + 1
    return next(each for each in seats[after:] + seats[:after] if counts[each])
