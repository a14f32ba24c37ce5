"""Where one action leads, as far as the player can know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.forecast.futures import (
    TooManyFutures,
    fork,
    futures,
    hidden,
    lay_first,
    rehearsal,
)
from fusefuda.games.maidens_quest.rules import actions, deck, encounters
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play, QuestReader
from fusefuda.games.maidens_quest.state import WINS

Ranking = Callable[[Face], tuple[int, ...]]


def _hasty(face: Face) -> bool:
    return "haste" in face.icons


def _shields(face: Face) -> int:
    return face.icons.count("shield")


_FLIGHTS: Final[Sequence[Ranking]] = (
    lambda face: (-_hasty(face), -_shields(face), not face.down, face.hearts, bool(face.challenge)),
    lambda face: (_hasty(face), -face.hearts, not face.down, bool(face.challenge)),
    lambda face: (_hasty(face), bool(face.down), _shields(face), -face.hearts),
    lambda face: (_hasty(face), _shields(face), bool(face.down), -face.hearts),
)
"""The orders of the hidden cards that make a flight cheapest and dearest. Any other lies between them."""


def hands(reader: QuestReader, rankings: Iterable[Ranking]) -> Iterator[Play]:
    """A rehearsal for each ranking, in which the hidden cards come lowest first."""
    start = rehearsal(reader)
    faces = [start.face(card) for card in hidden(start)]
    for ranking in rankings:
        play = fork(start)
        lay_first(play, [face.card for face in sorted(faces, key=ranking)])
        yield play


def is_fan_hidden(reader: QuestReader) -> bool:
    """Whether she cannot know which five cards come next."""
    return reader.quest.foreseen < FAN_SIZE < len(reader.quest.ahead)


def outlook(start: Play, action: wire.Action) -> Iterator[Play]:
    """The futures of an action on a rehearsal. There are none if hidden cards decide too much.

    It raises TooManyFutures.
    """
    if isinstance(action, wire.Flee) and is_fan_hidden(start):
        for play in hands(
            start, _FLIGHTS if encounters.cost_of_fleeing(start.challenge.level) else _FLIGHTS[:1]
        ):
            actions.carry_out(play, action)
            yield from futures(play, every_payment=False)
    elif not isinstance(action, wire.Help | wire.Decline):
        play = fork(start)
        actions.carry_out(play, action)
        drew_blind = 0 < len(play.quest.ahead) < len(hidden(start)) and not isinstance(action, wire.Bury)
        if not drew_blind:
            yield from futures(play, every_payment=True)


def aftermath(future: Play) -> Play:
    """The future, run on through Rest if no order of the hidden cards can put the last Rest off."""
    encounter = future.quest.encounter
    if encounter is None or not encounter.closed or future.quest.passes < future.tower.last_pass:
        return future
    play = fork(future)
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


def is_fatal(start: Play, action: wire.Action) -> bool:
    """Whether the action is sure to end her quest in defeat."""
    ending = None
    try:
        for future in outlook(start, action):
            ending = aftermath(future).quest.ending
            if ending is None or ending in WINS:
                return False
    except TooManyFutures:
        return False
    return ending is not None
