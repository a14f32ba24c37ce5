"""The hard bot: it tries each answer on the same imagined decks, and the heuristic finishes the encounter."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from statistics import fmean, stdev
from typing import Final

from fusefuda import engine
from fusefuda.engine import Dice, Event, Seat, Step
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.bot.evaluation import Evaluation
from fusefuda.games.maidens_quest.bot.heuristic import choose
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.rules import offers
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.scramble import scramble
from fusefuda.games.maidens_quest.state import State
from fusefuda.games.maidens_quest.wire import Action

_MAX_DECKS: Final = 80
_MIN_DECKS: Final = 4
_A_CARD: Final = 0.3
"""A card drawn is one fewer for the rest of the pass, where it might have won another fight."""
_NOT_SEARCHED: Final = (wire.Foresee, wire.Help, wire.CallForHelp, wire.Wait, wire.Withdraw)
"""Their worth shows only after the encounter, where the search stops, so the heuristic decides on them."""

Apply = Callable[[State, Seat, engine.Action, Dice], Step[State]]


class _OutOfSteps(Exception):
    pass


class Search:
    def __init__(self, cards: Cards, evaluation: Evaluation, apply: Apply, steps: int) -> None:
        self._cards = cards
        self._evaluation = evaluation
        self._apply = apply
        self._steps = steps

    def best(self, reader: QuestReader, key: str, answers: Sequence[Action], dice: Dice) -> Action:
        """The heuristic's answer, unless another leads it by more than a standard error."""
        usual = choose(reader, self._evaluation, key, answers)
        rivals = [each for each in answers if each != usual and not isinstance(each, _NOT_SEARCHED)]
        if key not in ("obstacle", "fan") or isinstance(usual, _NOT_SEARCHED):
            return usual
        leads: list[tuple[Action, list[float]]] = [(rival, []) for rival in rivals]
        try:
            for deck in range(1, _MAX_DECKS + 1):
                if not leads:
                    break
                imagined = scramble(reader.state, reader.seat, dice)
                seed = dice.below(1 << 32)
                base = self._play_out(imagined, reader.seat, usual, seed)
                for rival, lead in leads:
                    lead.append(self._play_out(imagined, reader.seat, rival, seed) - base)
                if deck >= 2 * _MIN_DECKS:
                    leads = [(rival, lead) for rival, lead in leads if _bound(lead, 2.0) > 0]
        except _OutOfSteps:
            pass
        proven = [(_bound(lead, -1.0), rival) for rival, lead in leads if len(lead) >= _MIN_DECKS]
        margin, rival = max(proven, key=lambda each: each[0], default=(0.0, usual))
        return rival if margin > 0 else usual

    def _play_out(self, state: State, seat: Seat, action: Action, seed: int) -> float:
        dice = Dice.seeded(seed)
        encounters = state.quests[seat].encounters
        drawn = 0
        while True:
            if self._steps <= 0:
                raise _OutOfSteps
            self._steps -= 1
            step = self._apply(state, seat, wire.plain_action(action), dice)
            state = step.state
            drawn += sum(
                len(event.data["cards"])
                for event in takewhile(_is_same_encounter, step.events)
                if event.data["kind"] == "drew"
            )
            reader = QuestReader(self._cards, state, seat)
            key = offers.question(reader)
            if key is None or reader.quest.ending or reader.quest.encounters != encounters:
                return self._evaluation.of_quest(reader.quest) - _A_CARD * drawn
            alone = [
                each
                for each in offers.answers(reader, key)
                if not isinstance(each, wire.CallForHelp | wire.Wait)
            ]
            action = choose(reader, self._evaluation, key, alone)


def _is_same_encounter(event: Event) -> bool:
    return bool(event.data["kind"] != "met")


def _bound(leads: Sequence[float], errors: float) -> float:
    """The mean lead, moved by so many standard errors."""
    return fmean(leads) + errors * stdev(leads) / float(len(leads) ** 0.5)
