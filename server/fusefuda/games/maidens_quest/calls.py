"""Co-op: who may call for help, and who may answer."""

from fusefuda.engine import Seat
from fusefuda.games.maidens_quest import tally
from fusefuda.games.maidens_quest.play import Hand
from fusefuda.games.maidens_quest.state import Call, State


def call_of(state: State, seat: Seat) -> Call | None:
    encounter = state.quests[seat].encounter
    return encounter.call if encounter else None


def may_call(hand: Hand) -> bool:
    """Once a pass, in a fight that falls short, while some partner has help left to give."""
    return (
        hand.state.mode == "coop"
        and hand.encounter.stance == "fight"
        and not hand.quest.called
        and any(
            hand.seat not in quest.helped for seat, quest in hand.state.quests.items() if seat != hand.seat
        )
        and tally.short(hand) > 0
    )


def open_to(state: State, seat: Seat) -> list[Seat]:
    """The partners whose calls this seat may answer. One who is out is not asked again once she declines."""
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


def may_be_answered(state: State, caller: Seat) -> bool:
    """Whether some partner is free to come to this call, and has not yet passed it by."""
    call = call_of(state, caller)
    assert call is not None
    for seat, quest in state.quests.items():
        encounter = quest.encounter
        held_up = encounter and (encounter.helping or (encounter.call and encounter.call.waiting))
        if seat != caller and not held_up and seat not in call.declined and caller not in quest.helped:
            return True
    return False
