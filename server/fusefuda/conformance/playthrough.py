"""Plays seeded matches, and decides which checks each step gets."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

import msgspec

from fusefuda.bots.judgement import searches
from fusefuda.conformance import (
    event_leaks,
    exits,
    forecasts,
    legality,
    lessons,
    reproduction,
    seating,
    secrecy,
    storage,
    table_hints,
    takeback,
    wire,
)
from fusefuda.conformance.deals import DealCheck
from fusefuda.conformance.reproduction import Recording, mark
from fusefuda.conformance.texts import TextCheck
from fusefuda.conformance.trial import Coverage, Fault, Transition, Trial
from fusefuda.engine import Action, AnyGame, Dice, Event, Prompt, Seat, Table
from fusefuda.engine.referee import ActMove, Move, Position, TakebackMove

Start = Callable[[Any, Dice], Any]
Policy = Callable[[Any, Seat, Prompt, Dice], Action]

FIRST_SIGHTINGS: Final = 3
"""A kind of prompt, action or event gets the costly checks the first few times that it occurs."""
FIRST_STEPS: Final = 50
TAKE_BACK_ONE_IN: Final = 20
RECORDINGS_SENT_ELSEWHERE: Final = 2


def check_game(game: AnyGame, **settings: Any) -> dict[str, Coverage]:
    """`check_mode` for each of the game's modes, and then `check_lessons`."""
    coverage = {mode: check_mode(game, mode, **settings) for mode in game.modes}
    table_hints.check_hints(game, coverage.values())
    lessons.check_lessons(game)
    return coverage


def check_mode(
    game: AnyGame,
    mode: str | Mapping[str, Any],
    *,
    matches: int = 20,
    seed: int | str = 0,
    start: Start | None = None,
    policy: Policy | None = None,
    unlocks: Sequence[str] = (),
    every: int = 40,
    max_actions: int = 20_000,
) -> Coverage:
    """Play and check matches in a named mode, or with the given options. Raises Fault.

    `start(state, dice)` may replace the state that set-up made with a richer one. `policy(state, seat,
    prompt, dice)` plays in place of chance. Every seat has the `unlocks`. One step in `every` gets the
    costly checks, as do a run's first steps and each new kind of prompt, action or event.
    """
    options = msgspec.convert(game.modes[mode] if isinstance(mode, str) else mode, game.options_type)
    game.check_options(options)
    seats = tuple(f"p{number}" for number in range(1, options.players + 1))
    table = Table(seats, options, dict.fromkeys(seats, tuple(unlocks)) if unlocks else {})
    run = _Run(game, table, start, policy, every, max_actions, TextCheck(game), DealCheck(seed, every))
    recordings = []
    for number in range(matches):
        recording = Recording(hashlib.sha256(f"{seed}/{number}".encode()).digest(), table, None, [], [])
        try:
            run.play(recording)
            reproduction.check_here(game, recording)
        except Exception as error:
            fault = error if isinstance(error, Fault) else Fault("crash", repr(error))
            last = f", last move {recording.moves[-1]}" if recording.moves else ""
            fault.add_note(
                f"{game.id}, {mode}, seed {seed}, match {number}, step {len(recording.moves)}{last}"
            )
            if fault is error:
                raise
            raise fault from error
        if number < RECORDINGS_SENT_ELSEWHERE:
            recordings.append(recording)
    if not run.coverage.scrambled:
        raise Fault("scramble", "it never changed anything, so nothing was tested")
    seating.check_seating(game)
    run.texts.conclude()
    reproduction.check_elsewhere(game, recordings)
    return run.coverage


@dataclass
class _Run:
    game: AnyGame
    table: Table[Any]
    start: Start | None
    policy: Policy | None
    every: int
    max_actions: int
    texts: TextCheck
    deals: DealCheck
    coverage: Coverage = field(default_factory=Coverage)
    _probed: Counter[str] = field(default_factory=Counter)

    def play(self, recording: Recording) -> None:
        trial = Trial(self.game, self.table, recording.key, Dice.seeded(recording.key.hex()), self.coverage)
        position = trial.referee.start(self.table)
        recording.marks.append(mark(position))
        events = list(position.events)
        self._check_position(trial, position)
        self.deals.check_setup(trial, position)
        if self.start is not None:
            recording.first_state = self.start(position.match.state, trial.dice)
            position = trial.with_state(position, recording.first_state)
            self._check_position(trial, position)
        stored_copy = storage.StoredCopy(self.game, position.match.state)
        wire.check_views(trial, position)
        secrecy.check_same_bytes(trial, position)
        while position.outcome is None:
            if len(recording.moves) >= self.max_actions:
                raise Fault("ending", f"the match is not over after {self.max_actions} moves")
            move = self._next_move(trial, position)
            recording.moves.append(move)
            after = trial.referee.play(position, move)
            stored_copy.follow(after.match.state)
            self._check_position(trial, after)
            recording.marks.append(mark(after))
            if isinstance(move, ActMove):
                self._check_turn(trial, Transition(position, move, after), events)
            events += after.events
            position = after
        wire.check_views(trial, position)
        for seat in self.table.seats:
            list(self.game.unlocked(position.match.state, seat))
        self.coverage.tallies.update(self.game.tally(position.match.state, events))
        stored_copy.check_untouched()
        self.coverage.matches += 1
        self.coverage.reasons[position.outcome.reason] += 1

    def _next_move(self, trial: Trial, position: Position) -> Move:
        if position.match.undo_seat is not None and trial.dice.below(TAKE_BACK_ONE_IN) == 0:
            return TakebackMove(position.match.undo_seat)
        if self.policy is None:
            return trial.random_move(position)
        seat = trial.dice.choice(list(position.prompts))
        return ActMove(seat, self.policy(position.match.state, seat, position.prompts[seat], trial.dice))

    def _check_position(self, trial: Trial, position: Position) -> None:
        legality.check_sound(trial, position)
        self.texts.note(position)
        table_hints.note_fields(trial, position)

    def _check_turn(self, trial: Trial, transition: Transition, events: Sequence[Event]) -> None:
        forecasts.check_forecast(trial, transition)
        secrecy.check_counters(trial, transition)
        takeback.check_takeback_kept(trial, transition)
        coverage = self.coverage
        asked, chosen = transition.before.prompts[transition.move.seat].key, transition.move.action["kind"]
        happened = [event.data["kind"] for event in transition.after.events]
        coverage.actions += 1
        coverage.prompts[asked] += 1
        coverage.choices[chosen] += 1
        coverage.events.update(happened)
        counts = (
            coverage.prompts[asked],
            coverage.choices[chosen],
            *map(coverage.events.__getitem__, happened),
        )
        novel = min(counts) <= FIRST_SIGHTINGS or coverage.actions <= FIRST_STEPS
        if novel or trial.dice.below(self.every) == 0:
            self._probe(trial, transition, events, asked)
        self.deals.check_turn(trial, transition)

    def _probe(self, trial: Trial, transition: Transition, events: Sequence[Event], asked: str) -> None:
        """The costly checks. The costliest run on probes 1, 2, 4, 8 and so on of each kind of prompt."""
        self.coverage.checks["probe"] += 1
        self._probed[asked] += 1
        count = self._probed[asked]
        rare = count.bit_count() == 1
        wire.check_views(trial, transition.after)
        self.texts.note_forecasts(transition.before)
        legality.check_offered(trial, transition)
        legality.check_refused(trial, transition)
        legality.check_draft(trial, transition)
        secrecy.check_same_bytes(trial, transition.after)
        storage.check_resumption(trial, transition)
        takeback.check_takeback(trial, transition)
        event_leaks.check_standing_secrets(trial, transition)
        event_leaks.check_secret_choices(trial, transition)
        exits.check_resigning(trial, transition.before, self.texts)
        exits.check_passing(trial, transition.before, transition.move.seat, to_the_end=rare)
        # The general search takes far longer than a game's own rules of thumb.
        if rare or (count % 4 == 0 and not searches(trial.game)):
            self.coverage.checks["bot"] += 1
            secrecy.check_bot(trial, transition.before, events, self.texts, ponder=rare and count > 1)
