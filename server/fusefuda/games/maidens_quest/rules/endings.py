"""When the match is over, and who has won it."""

from fusefuda.engine import Dice, Outcome, Seat, Step, event_of, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.rules.deck import end_quest
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.state import WINS, State


def resign(cards: Cards, state: State, seat: Seat, dice: Dice) -> Step[State]:
    state = replace(state, resigned=(*state.resigned, seat))
    if not state.quests:
        return Step(state, [event_of(wire.Ended(seat, "resigned"))])
    play = Play(cards, state, seat, dice)
    end_quest(play, "resigned")
    return Step(play.new_state(), play.events)


def outcome(cards: Cards, state: State) -> Outcome | None:
    if state.resigned and (state.mode != "race" or len(state.resigned) == len(state.seats)):
        return Outcome((), "resigned")
    endings = {seat: quest.ending for seat, quest in state.quests.items() if quest.ending}
    losses = [ending for ending in endings.values() if ending not in WINS and ending != "resigned"]
    if losses and state.mode == "coop":
        return Outcome((), losses[0])
    if len(endings) < len(state.seats):
        return None
    winners = [seat for seat, ending in endings.items() if ending in WINS]
    if not winners:
        return Outcome((), losses[0])
    if state.mode == "race":
        winners = leaders(cards, state)
    return Outcome(tuple(winners), endings[winners[0]])


def rank(reader: QuestReader) -> tuple[int, int]:
    """In a race the lowest is best: the fewest passes, and then the most hearts."""
    return reader.quest.passes, -reader.hearts


def leaders(cards: Cards, state: State) -> list[Seat]:
    """The best of the racers who have got out."""
    ranks = {
        seat: rank(QuestReader(cards, state, seat))
        for seat, quest in state.quests.items()
        if quest.ending in WINS
    }
    return [seat for seat in ranks if ranks[seat] == min(ranks.values())]


def has_finished(state: State, seat: Seat) -> bool:
    """In co-op, a player who is out still has a part while she may be called to help."""
    quest = state.quests.get(seat)
    if quest is None or quest.ending is None:
        return False
    inside = [other for other, theirs in state.quests.items() if theirs.ending is None]
    return state.mode != "coop" or state.instant_help or all(other in quest.helped for other in inside)
