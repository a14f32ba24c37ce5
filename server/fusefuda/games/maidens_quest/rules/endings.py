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
        ranks = {
            seat: (state.quests[seat].passes, -QuestReader(cards, state, seat).hearts) for seat in winners
        }
        winners = [seat for seat in winners if ranks[seat] == min(ranks.values())]
    return Outcome(tuple(winners), endings[winners[0]])
