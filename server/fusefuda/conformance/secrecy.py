"""Two states that differ only in what a viewer may not know give that viewer the same bytes."""

from collections.abc import Sequence
from typing import Any, Final

from fusefuda.bots import judgement, sight_of
from fusefuda.conformance.texts import TextCheck
from fusefuda.conformance.trial import Fault, Transition, Trial, encode, require_same
from fusefuda.engine import Dice, Event, Refusal, Seat
from fusefuda.engine.referee import Position

PONDER_STEPS: Final = 20


def check_same_bytes(trial: Trial, position: Position) -> None:
    if position.outcome is not None:
        return
    state = position.match.state
    for viewer in trial.viewers:
        other = trial.scrambled(position, viewer)
        changed = [name for name in state.__struct_fields__ if getattr(state, name) != getattr(other, name)]
        trial.coverage.scrambled.update(changed)
        twin = trial.with_state(position, other)
        require_same(
            "secrecy", f"{viewer} is shown a secret", trial.shown(position, viewer), trial.shown(twin, viewer)
        )
        goals = (encode(dict(trial.game.explain_goal(each, viewer) or {})) for each in (state, other))
        require_same("secrecy", f"{viewer}'s goal tells a secret", *goals)
        if viewer in position.prompts:
            one, two = (_indirect_outputs(trial, each, viewer) for each in (position, twin))
            require_same("secrecy", f"{viewer} can learn a secret", one, two)
        try:
            trial.game.audit(other)
        except AssertionError as error:
            raise Fault("scramble", f"for {viewer} it makes a state that fails the audit: {error}") from error


def check_counters(trial: Trial, transition: Transition) -> None:
    """A new topic gives a prompt a new id, so an action hidden from a seat must not change its topic."""
    for seat, prompt in transition.before.prompts.items():
        later = transition.after.prompts.get(seat)
        moved = later is not None and later.topic != prompt.topic
        if (
            moved
            and seat != transition.move.seat
            and trial.unnoticed(transition.before, transition.after, seat)
        ):
            raise Fault(
                "secrecy", f"the topic of {seat}'s prompt tells of {transition.move.seat}'s secret action"
            )


def check_bot(
    trial: Trial, position: Position, events: Sequence[Event], texts: TextCheck, *, ponder: bool
) -> None:
    """The bot's judgement is legal, repeats, and is the same whatever the secrets are."""
    seat = trial.dice.choice(list(position.prompts))
    seed = trial.dice.below(2**32)
    picks = []
    for state in (position.match.state, trial.scrambled(position, seat)):
        prompt = trial.with_state(position, state).prompts[seat]
        sight, dice = sight_of(trial.game, state, seat, prompt, events), Dice.seeded(seed)
        action = (
            judgement.ponder(trial.game, sight, dice, PONDER_STEPS)
            if ponder
            else judgement.advise(trial.game, sight, dice)
        )
        if prompt.offered(action) is None:
            raise Fault("bot", f"in {seat}'s seat it chose {action}, which {prompt.key!r} does not offer")
        hinted, reason = judgement.advise_with_reason(trial.game, sight, Dice.seeded(seed))
        if not ponder and hinted != action:
            raise Fault("bot", f"in {seat}'s seat `advise` chose {action}, but `advise_with_reason` {hinted}")
        texts.note_reason(reason)
        picks.append(encode([action, dict(reason or {})]))
    require_same("bot", f"in {seat}'s seat its choice changes with the secrets", *picks)


def _indirect_outputs(trial: Trial, position: Position, seat: Seat) -> bytes:
    state = position.match.state
    draft: Any
    try:
        draft = trial.game.save_draft(state, seat)
    except Refusal as refusal:
        draft = refusal.args
    passing = trial.game.passing_action(state, seat, position.prompts[seat])
    return encode({"passing_action": passing, "save_draft": draft})
