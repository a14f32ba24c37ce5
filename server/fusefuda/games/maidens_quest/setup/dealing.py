"""Dealing the decks that the maidens and the captor bring."""

from collections.abc import Collection

from fusefuda.engine import Dice, Event, Seat, Step, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, starting_face
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.rules.encounters import carry_on
from fusefuda.games.maidens_quest.rules.play import Play
from fusefuda.games.maidens_quest.state import Quest, State


def deal_if_ready(pack: QuestPack, cards: Cards, step: Step[State], dice: Dice) -> Step[State]:
    state, captor = step.state, step.state.captor
    if captor is None or len(state.maidens) < len(state.seats):
        return step
    quests = {}
    deck: list[str] = []
    for seat in state.seats:
        if not deck or state.mode == "coop":
            deck = _deck(pack, state.maidens[seat], captor, _unlocked(pack, state, seat), dice)
        faces = {card: starting_face(cards[card]) for card in sorted(deck)}
        quests[seat] = Quest(
            state.maidens[seat],
            faces,
            tuple(dice.shuffled(deck)),
            ending="resigned" if seat in state.resigned else None,
        )
    state = replace(state, quests=quests)
    events: list[Event] = list(step.events)
    for seat, quest in quests.items():
        play = Play(cards, state, seat, dice)
        play.tell(wire.Began(play.seat, maiden=quest.maiden, captor=captor, size=len(quest.faces)))
        play.tell(wire.HeartsChanged(play.seat, play.hearts, play.hearts, "dealt"))
        carry_on(play)
        state = play.new_state()
        events += play.events
    return Step(state, events)


def _unlocked(pack: QuestPack, state: State, seat: Seat) -> Collection[str]:
    """Racers share their cards, and so their unlocks."""
    if state.all_unlocks:
        return pack.treasures
    return [
        card for each in ([seat] if state.mode == "coop" else state.seats) for card in state.unlocks[each]
    ]


def _deck(
    pack: QuestPack, maiden_id: str, captor_id: str, unlocked: Collection[str], dice: Dice
) -> list[str]:
    maiden, captor = pack.maidens[maiden_id], pack.captors[captor_id]
    deck = [maiden_id, *maiden.health, maiden.heirloom, *dice.sample(pack.items, maiden.items)]
    deck += [dice.choice(maiden.dresses or list(pack.dresses)), captor_id]
    for level, count in enumerate(captor.obstacles):
        deck += dice.sample((card for card, each in pack.obstacles.items() if each.level == level), count)
    pool = [card for card, each in pack.treasures.items() if each.unlock is None or card in unlocked]
    return deck + dice.sample(pool, captor.treasures) + dice.sample(pack.saviours, captor.saviours)
