"""Picking maidens and a captor, and dealing the decks that they bring."""

from collections.abc import Collection

from msgspec.structs import replace

from fusefuda.engine import Action, Choice, Dice, Event, Prompt, Seat, Step, Table, public
from fusefuda.games.maidens_quest.cards import Cards, starting_face
from fusefuda.games.maidens_quest.encounters import carry_on
from fusefuda.games.maidens_quest.options import QuestOptions
from fusefuda.games.maidens_quest.pack import QuestPack
from fusefuda.games.maidens_quest.play import Play
from fusefuda.games.maidens_quest.prompts import by_name
from fusefuda.games.maidens_quest.state import Quest, State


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
        unlocks={seat: tuple(sorted(table.unlocks.get(seat, ()))) for seat in table.seats},
        maidens=maidens,
        captor=dice.choice(list(pack.captors)) if options.captor == "random" else None,
    )


def prompts(pack: QuestPack, state: State) -> dict[Seat, Prompt]:
    """The first player picks whatever all share; in co-op each picks her own maiden."""
    first, *others = (seat for seat in state.seats if seat not in state.resigned)
    pickers = [first, *others] if state.mode == "coop" else [first]
    asked = {seat: _picking("maiden", pack.maidens) for seat in pickers if seat not in state.maidens}
    if state.captor is None:
        asked.setdefault(first, _picking("captor", pack.captors))
    return asked


def _picking(kind: str, cards: Collection[str]) -> Prompt:
    return Prompt(kind, by_name(Choice({"kind": kind, "card": card}) for card in cards))


def pick(state: State, seat: Seat, action: Action) -> Step[State]:
    card = action["card"]
    if action["kind"] == "captor":
        state = replace(state, captor=card)
    else:
        seats = [seat] if state.mode == "coop" else state.seats
        state = replace(state, maidens={**state.maidens, **dict.fromkeys(seats, card)})
    return Step(state, [public("chose", seat=seat, card=card)])


def deal_if_ready(pack: QuestPack, cards: Cards, step: Step[State], dice: Dice) -> Step[State]:
    state = step.state
    if state.captor is None or len(state.maidens) < len(state.seats):
        return step
    quests = {}
    deck: list[str] = []
    for seat in state.seats:
        if not deck or state.mode == "coop":
            deck = _deck(pack, state.maidens[seat], state.captor, _unlocked(pack, state, seat), dice)
        faces = {card: starting_face(cards[card]) for card in sorted(deck)}
        ending = "resigned" if seat in state.resigned else None
        quests[seat] = replace(Quest(state.maidens[seat], faces, tuple(dice.shuffled(deck))), ending=ending)
    state = replace(state, quests=quests)
    events: list[Event] = list(step.events)
    for seat, quest in quests.items():
        play = Play(cards, state, seat, dice)
        play.tell("began", maiden=quest.maiden, captor=state.captor, size=len(quest.faces))
        carry_on(play)
        state = play.put_down()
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
