"""Maiden's Quest behind the engine's interface."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final

from fusefuda.engine import (
    Action,
    Choice,
    Dice,
    Event,
    Game,
    Outcome,
    Prompt,
    Seat,
    Sight,
    Step,
    Table,
    Viewer,
)
from fusefuda.engine.odds import Features
from fusefuda.games.maidens_quest import audit, explanations, printed, wire
from fusefuda.games.maidens_quest.bot.evaluation import Evaluation
from fusefuda.games.maidens_quest.bot.heuristic import judge, unless_fatal
from fusefuda.games.maidens_quest.bot.imagine import rebuild
from fusefuda.games.maidens_quest.bot.search import Search
from fusefuda.games.maidens_quest.content.cards import cards_of
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.forecast import gauges
from fusefuda.games.maidens_quest.forecast.choices import forecast_prompt
from fusefuda.games.maidens_quest.forecast.futures import rehearsal
from fusefuda.games.maidens_quest.forecast.outlook import is_fatal
from fusefuda.games.maidens_quest.options import QuestOptions
from fusefuda.games.maidens_quest.prompts import prompt_for
from fusefuda.games.maidens_quest.review.account import account_of
from fusefuda.games.maidens_quest.review.chances import features_of, win_chances
from fusefuda.games.maidens_quest.rules import actions, endings, unlocks
from fusefuda.games.maidens_quest.rules.play import QuestReader, Readers
from fusefuda.games.maidens_quest.scramble import scramble
from fusefuda.games.maidens_quest.setup import dealing, picking
from fusefuda.games.maidens_quest.state import State
from fusefuda.games.maidens_quest.view import ViewBuilder

_PASSING: Final = ("flee", "finish", "keep_all", "skip", "decline")


class MaidensQuest(Game[State, QuestOptions, QuestPack]):
    id = "maidens-quest"
    wire_has_no_typed_text = True
    modes: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "solo": {"mode": "solo", "maiden": "choose", "captor": "choose"},
        "race": {"mode": "race", "players": 2},
        "coop": {"mode": "coop", "players": 3, "difficulty": "easy", "all_unlocks": True},
        "slow_coop": {"mode": "coop", "players": 2, "difficulty": "easy", "instant_help": True},
    }
    quick_options: ClassVar[Mapping[str, Any]] = {"mode": "race", "players": 2}
    slow_room_options: ClassVar[Mapping[str, Any]] = {"instant_help": True}
    revision = 2
    wire_types = wire.WIRE
    wire_additions: ClassVar[Mapping[int, Sequence[str]]] = {
        2: (
            "view.quests.*.encounter.tally.ways.*.*.wild",
            "view.quests.*.encounter.bite",
            "view.quests.*.encounter.risk",
            "view.quests.*.encounter.fan.*.was",
            "view.quests.*.last.fan.*.was",
            "view.quests.*.unseen",
            "view.unlocks.*.earned",
            "view.instant_help",
            "view.endless",
            "view.quests.*.encounter.sufficed",
            "view.quests.*.encounter.at_risk",
            "event.hearts",
            "event.no_target",
            "event.owed",
        )
    }
    # Told card by card, three other quests would bury a player's own in her log.
    own_log_events = (
        "met", "drew", "sent_back", "hasted", "turned", "foresaw", "placed", "hurt", "searched", "passed_up",
        "hearts", "no_target", "owed",
    )  # fmt: skip
    state_type = State
    options_type = QuestOptions
    pack_type = QuestPack

    def __init__(self, pack: QuestPack) -> None:
        super().__init__(pack)
        self.cards = cards_of(pack)
        self._readers = Readers(self.cards)
        self._views = ViewBuilder(pack, self.cards, self._readers)
        self._evaluations: dict[tuple[str, str], Evaluation] = {}

    def setup(self, table: Table[QuestOptions], dice: Dice) -> Step[State]:
        return dealing.deal_if_ready(
            self.pack, self.cards, Step(picking.first_state(self.pack, table, dice)), dice
        )

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        if self.outcome(state):
            return {}
        if not state.quests:
            return picking.prompts(self.pack, state)
        readers = self._readers.of(state)
        return {seat: prompt for seat in state.seats if (prompt := prompt_for(readers[seat]))}

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
        typed = wire.typed_action(action)
        if isinstance(typed, wire.PickMaiden | wire.PickCaptor):
            return dealing.deal_if_ready(self.pack, self.cards, picking.pick(state, seat, typed), dice)
        return actions.apply(self.cards, state, seat, typed, dice)

    def resign(self, state: State, seat: Seat, dice: Dice) -> Step[State]:
        return endings.resign(self.cards, state, seat, dice)

    def outcome(self, state: State) -> Outcome | None:
        return endings.outcome(self.cards, state)

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        return dict(self._views.view(state, viewer))

    def scramble(self, state: State, viewer: Viewer, dice: Dice) -> State:
        return scramble(state, viewer, dice)

    def forecast_prompt(self, state: State, seat: Seat, prompt: Prompt) -> Prompt:
        return forecast_prompt(self._readers.of(state)[seat], prompt) if state.quests else prompt

    def promised_changes(self, choice: Choice, action: Action) -> Mapping[str, tuple[int, int]]:
        return gauges.promised(choice)

    def read_gauges(self, state: State, seat: Seat) -> Mapping[str, int]:
        return gauges.read(self.cards, state, seat)

    def explain_goal(self, state: State, viewer: Viewer) -> Mapping[str, Any] | None:
        return explanations.goal(self.cards, state, viewer)

    def explain_wait(self, state: State, viewer: Viewer) -> Mapping[str, Any] | None:
        return explanations.wait(state, viewer)

    def explain_outcome(self, state: State) -> Sequence[Mapping[str, Any]]:
        return explanations.outcome(self.cards, state)

    def resolve_cards(self) -> wire.ResolvedCards:
        return printed.resolve(self.pack, self.cards)

    def side(self, state: State, seat: Seat) -> str | None:
        return "maidens" if state.mode == "coop" else None

    def passing_action(self, state: State, seat: Seat, prompt: Prompt) -> Action:
        names = [*(name for name in _PASSING if name in prompt.choices), *prompt.choices]
        answers = [prompt.choices[name].do for name in names]
        if seat in state.quests:
            start = rehearsal(QuestReader(self.cards, state, seat))
            return dict(
                next((do for do in answers if not is_fatal(start, wire.typed_action(do))), answers[0])
            )
        return dict(answers[0])

    def name_turn(self, state: State, seat: Seat) -> str | None:
        quest = state.quests.get(seat)
        return "picking" if quest is None else f"encounter {quest.encounters}"

    def has_finished(self, state: State, seat: Seat) -> bool:
        return endings.has_finished(state, seat)

    def unlocked(self, state: State, seat: Seat) -> Iterable[str]:
        return unlocks.earned(self.pack, QuestReader(self.cards, state, seat)) if state.quests else ()

    def imagine(self, sight: Sight, dice: Dice) -> State:
        return rebuild(sight, dice.shuffled)

    def advise(self, sight: Sight, dice: Dice) -> Action:
        return self._decide(sight, dice, steps=0)[0]

    def advise_with_reason(self, sight: Sight, dice: Dice) -> tuple[Action, Mapping[str, Any] | None]:
        return self._decide(sight, dice, steps=0)

    def ponder(self, sight: Sight, dice: Dice, steps: int) -> Action:
        return self._decide(sight, dice, steps)[0]

    def _decide(self, sight: Sight, dice: Dice, steps: int) -> tuple[Action, dict[str, Any] | None]:
        state = rebuild(sight, list)
        if not state.quests:
            return sight.prompt.random_action(dice), {"kind": "luck"}
        reader, key = QuestReader(self.cards, state, sight.seat), sight.prompt.key
        evaluation = self._evaluation(reader)
        answers = [wire.typed_action(choice.do) for choice in sight.prompt.choices.values()]
        reason = None
        if steps:
            best = Search(self.cards, evaluation, self.apply, steps).best(reader, key, answers, dice)
        else:
            best, reason = judge(reader, evaluation, key, answers)
        safe = unless_fatal(reader, evaluation, key, answers, best)
        return wire.plain_action(safe), reason if safe == best else {"kind": "avoids_loss"}

    def _evaluation(self, reader: QuestReader) -> Evaluation:
        assert reader.state.captor is not None
        key = reader.state.captor, reader.state.difficulty
        if key not in self._evaluations:
            self._evaluations[key] = Evaluation(self.cards, reader.state.captor, reader.tower)
        return self._evaluations[key]

    def estimate_win_chances(self, state: State) -> Mapping[Seat, float]:
        return win_chances(state, self.read_quests(state))

    def name_review_stretch(self, state: State, seat: Seat) -> str | None:
        return self.name_turn(state, seat)

    def read_quests(self, state: State) -> dict[Seat, Features]:
        readers = (QuestReader(self.cards, state, seat) for seat in state.quests)
        return {each.seat: features_of(each, self._evaluation(each)) for each in readers}

    def recount_for_review(self, state: State, events: Sequence[Event]) -> Sequence[Mapping[str, Any]]:
        return list(account_of(state, events))

    def audit(self, state: State) -> None:
        audit.audit(self.pack, self.cards, state)

    def tally(self, state: State, events: Sequence[Event]) -> Mapping[str, int]:
        return dict(audit.counts(self.pack, state, events))
