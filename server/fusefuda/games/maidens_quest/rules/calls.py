"""Co-op: who may call for help, and who may answer."""

from fusefuda.engine import Seat
from fusefuda.games.maidens_quest.rules import tally
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import Call, State


def call_of(state: State, seat: Seat) -> Call | None:
    encounter = state.quests[seat].encounter
    return encounter.call if encounter else None


def may_call(reader: QuestReader) -> bool:
    """Once a pass, in a fight that falls short, while some partner has help left to give."""
    return (
        reader.state.mode == "coop"
        and reader.encounter.stance == "fight"
        and not reader.quest.called
        and any(
            reader.seat not in quest.helped
            for seat, quest in reader.state.quests.items()
            if seat != reader.seat
        )
        and tally.short(reader) > 0
    )


def instant_helper(state: State, caller: Seat) -> Seat:
    """Whose deck answers at once: the partners take turns, pass by pass."""
    partners = [seat for seat in state.seats if seat != caller]
    return partners[(state.quests[caller].passes - 1) % len(partners)]


def open_to(state: State, seat: Seat) -> list[Seat]:
    """The partners whose calls this seat may answer. Once her quest is over, declining a call is final."""
    if state.mode != "coop":
        return []
    quest = state.quests[seat]
    return [
        caller
        for caller in state.seats
        if caller != seat
        and (call := call_of(state, caller))
        and caller not in quest.helped
        and not (quest.ending and seat in call.declined)
    ]


def may_answer(state: State, caller: Seat) -> list[Seat]:
    """The partners who are free to come to this call, and have not yet passed it by."""
    call = call_of(state, caller)
    assert call is not None
    free = []
    for seat, quest in state.quests.items():
        encounter = quest.encounter
        held_up = encounter and (encounter.helping or (encounter.call and encounter.call.waiting))
        if seat != caller and not held_up and seat not in call.declined and caller not in quest.helped:
            free.append(seat)
    return free
