"""Where one action leads, as far as the player can know."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, permutations
from typing import Final

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import TOP_LEVEL, Face
from fusefuda.games.maidens_quest.forecast.futures import (
    FACES_KEPT,
    Future,
    TooManyFutures,
    futures,
    hidden,
    hidden_faces,
    lay_first,
)
from fusefuda.games.maidens_quest.rules import actions, deck, encounters
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, QuestReader

_LOSSES: Final = ("out_of_health", "time_up")
_MOST_DRAWS: Final = 300
"""Enough for any five of ten cards."""


def _hasty(face: Face) -> bool:
    return "haste" in face.icons


def _shields(face: Face) -> int:
    return face.icons.count("shield")


_FLIGHTS: Final[Sequence[Callable[[Face], tuple[int, ...]]]] = [
    lru_cache(maxsize=FACES_KEPT)(ranking)
    for ranking in (
        lambda face: (-_hasty(face), -_shields(face), not face.down, face.hearts, bool(face.challenge)),
        lambda face: (_hasty(face), -face.hearts, not face.down, bool(face.challenge)),
        lambda face: (_hasty(face), bool(face.down), _shields(face), -face.hearts),
        lambda face: (_hasty(face), _shields(face), bool(face.down), -face.hearts),
    )
]
"""The orders of the hidden cards that make a flight cheapest and dearest. Any other lies between them."""


def is_fan_hidden(reader: QuestReader) -> bool:
    """Whether she cannot know which five cards come next."""
    return reader.quest.foreseen < FAN_SIZE < len(reader.quest.ahead)


def outlook(start: Future, action: wire.Action) -> Iterator[Future | None]:
    """The futures of an action on a rehearsal. A last `None` stands for those that were not run."""
    try:
        if isinstance(action, wire.Help | wire.Decline) or (
            isinstance(action, wire.CallForHelp) and start.state.instant_help
        ):
            yield None
        elif isinstance(action, wire.Flee) and is_fan_hidden(start):
            yield from _flights(start)
        else:
            yield from _draws(start, action)
    except TooManyFutures:
        yield None


def _after(start: Future, action: wire.Action, first: Sequence[str] = ()) -> Future:
    play = start.fork()
    if first:
        lay_first(play, first)
    actions.carry_out(play, action)
    return play


def _flights(start: Future) -> Iterator[Future]:
    faces = hidden_faces(start)
    rankings = _FLIGHTS if encounters.cost_of_fleeing(start.challenge.level) else _FLIGHTS[:1]
    run = []
    for ranking in rankings:
        hand = [face.card for face in sorted(faces, key=ranking)[:FAN_SIZE]]
        if set(hand[: FAN_SIZE - start.quest.foreseen]) not in run:
            run.append(set(hand[: FAN_SIZE - start.quest.foreseen]))
            yield from futures(_after(start, wire.Flee(), hand), every_payment=False)


def _draws(start: Future, action: wire.Action) -> Iterator[Future | None]:
    """If the action may draw different cards, its draws are run only while every one ends her quest."""
    harshest, unknown = _after(start, action), hidden(start)
    drawn = [card for card in harshest.encounter.fan if card in unknown]
    if not drawn or harshest.encounter.result == "broken_off":
        yield from futures(harshest, every_payment=True)
        return
    blind = bool(harshest.quest.ahead)
    # Five harsh cards at once are too unlikely to be worth a warning.
    if blind and not isinstance(action, wire.Fight):
        sample = list(futures(harshest, every_payment=False))
        yield from sample
        if not all(aftermath(future).quest.ending for future in sample):
            yield None
            return
    level = TOP_LEVEL if isinstance(action, wire.Flee) else start.level
    kindest_first = [card for card in reversed(unknown) if not deck.is_above(start.face(card), level)]
    hands = (order for hand in combinations(kindest_first, len(drawn)) for order in _orders(start, hand))
    for hand in islice(hands, _MOST_DRAWS):
        for future in futures(_after(start, action, hand), every_payment=True):
            yield future
            if blind and aftermath(future).quest.ending is None:
                yield None
                return
    if next(hands, None) is not None:
        yield None


def _orders(start: Future, hand: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Downgrades bite in the order of the fan, which matters if some are green."""
    biting = [card for card in hand if start.face(card).downgrades]
    others = [card for card in hand if card not in biting]
    green = any(":" in icon for card in biting for _, icon in start.face(card).downgrades)
    return ((*order, *others) for order in (permutations(biting) if green else [tuple(biting)]))


def aftermath(future: Future) -> Future:
    """The future, run on through Rest if no order of the hidden cards can put the last Rest off."""
    encounter = future.quest.encounter
    if encounter is None or not encounter.closed or future.quest.passes < future.tower.last_pass:
        return future
    play = future.fork()
    if encounter.foresight:
        play.quest = replace(play.quest, foreseen=encounter.foresight.placed)
    elif "foresight" in encounter.due:
        play.quest = replace(play.quest, foreseen=0)
    play.encounter = replace(encounter, due=(), foresight=None)
    level = play.level
    lay_first(play, [card for card in hidden(play) if deck.stops_the_deck(play.face(card), level)])
    encounters.step(play)
    while not play.quest.ending and (not play.quest.encounter or play.encounter.result == "broken_off"):
        encounters.step(play)
    return play


def is_fatal(start: Future, action: wire.Action) -> bool:
    """Whether the action is sure to end her quest in defeat."""
    return all(future and aftermath(future).quest.ending in _LOSSES for future in outlook(start, action))
