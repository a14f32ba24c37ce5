"""Picking the maidens and the captor, at random or by asking."""

from fusefuda.engine import Dice, Prompt, Seat, Step, Table, event_of, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.options import QuestOptions
from fusefuda.games.maidens_quest.prompts import named_choices
from fusefuda.games.maidens_quest.state import State


def first_state(pack: QuestPack, table: Table[QuestOptions], dice: Dice) -> State:
    options = table.options
    maidens: dict[Seat, str] = {}
    if options.maiden == "random":
        drawn = dice.sample(pack.maidens, len(table.seats) if options.mode == "coop" else 1)
        maidens = {seat: drawn[place % len(drawn)] for place, seat in enumerate(table.seats)}
    return State(
        seats=table.seats,
        mode=options.mode,
        difficulty=options.difficulty,
        all_unlocks=options.all_unlocks,
        instant_help=options.instant_help and options.mode == "coop",
        unlocks={seat: tuple(sorted(table.unlocks.get(seat, ()))) for seat in table.seats},
        maidens=maidens,
        captor=dice.choice(list(pack.captors)) if options.captor == "random" else None,
    )


def prompts(pack: QuestPack, state: State) -> dict[Seat, Prompt]:
    """The first player picks whatever all share; in co-op each picks her own maiden."""
    first, *others = (seat for seat in state.seats if seat not in state.resigned)
    pickers = [first, *others] if state.mode == "coop" else [first]
    asked = {
        seat: Prompt("maiden", named_choices(map(wire.PickMaiden, pack.maidens)))
        for seat in pickers
        if seat not in state.maidens
    }
    if state.captor is None:
        asked.setdefault(first, Prompt("captor", named_choices(map(wire.PickCaptor, pack.captors))))
    return asked


def pick(state: State, seat: Seat, action: wire.PickMaiden | wire.PickCaptor) -> Step[State]:
    card = action.card
    if isinstance(action, wire.PickCaptor):
        state = replace(state, captor=card)
    else:
        seats = [seat] if state.mode == "coop" else state.seats
        state = replace(state, maidens={**state.maidens, **dict.fromkeys(seats, card)})
    return Step(state, [event_of(wire.Chose(seat, card))])
