"""Every offered action is accepted, and any other is refused."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from fusefuda.conformance.inputs import past_limits
from fusefuda.conformance.trial import Fault, Transition, Trial
from fusefuda.conformance.wire import check_events, check_questions
from fusefuda.engine import Action, Prompt, Refusal, TextInput
from fusefuda.engine.referee import ActMove, LoadMove, Position

ACTIONS_TRIED: Final = 6


def check_offered(trial: Trial, transition: Transition) -> None:
    seat = transition.move.seat
    _check_typed_text(trial, transition.before.prompts[seat])
    for action in trial.some_actions(transition.before.prompts[seat], ACTIONS_TRIED):
        try:
            after = trial.referee.play(transition.before, ActMove(seat, action))
        except Exception as error:
            raise Fault("offered", f"{seat} was offered {action}, which raised {error!r}") from error
        check_sound(trial, after)


def _check_typed_text(trial: Trial, prompt: Prompt) -> None:
    inputs = (limits for choice in prompt.choices.values() for limits in choice.input.values())
    if vars(type(trial.game)).get("wire_has_no_typed_text") and any(
        type(each) is TextInput for each in inputs
    ):
        raise Fault("offered", f"{prompt.key} asks for a text, so `wire_has_no_typed_text` must be False")


def check_refused(trial: Trial, transition: Transition) -> None:
    for seat in trial.table.seats:
        prompt = transition.before.prompts.get(seat)
        near_misses = (
            _near_misses(transition.move.action) if seat == transition.move.seat else [transition.move.action]
        )
        wrong = [action for action in near_misses if prompt is None or not _listed(prompt, action)]
        for action in (*wrong, *(_past_limits(prompt) if prompt else ())):
            with suppress(Refusal):
                trial.referee.play(transition.before, ActMove(seat, action))
                raise Fault("refused", f"{seat} was not offered {action}, yet it was accepted")


def check_draft(trial: Trial, transition: Transition) -> None:
    """A saved draft is refused for a reason or loads to a sound state."""
    with suppress(Refusal):
        text = trial.game.save_draft(transition.before.match.state, transition.move.seat)
        check_sound(trial, trial.referee.play(transition.before, LoadMove(transition.move.seat, text)))


def check_sound(trial: Trial, position: Position) -> None:
    """The cheap checks, which every position gets."""
    try:
        trial.game.audit(position.match.state)
    except AssertionError as error:
        raise Fault("audit", str(error)) from error
    check_questions(trial, position)
    check_events(trial, position)


def _near_misses(action: Action) -> Iterator[Action]:
    yield {**action, "unheard_of": 1}
    for field, value in action.items():
        yield {name: other for name, other in action.items() if name != field}
        wrong: list[object] = []
        if isinstance(value, str):
            wrong = [value + "?", value.upper()]
        elif isinstance(value, int):
            wrong = [value + 1, -1, float(value), True]
        for other in (*wrong, None, [value]):
            yield {**action, field: other}


def _past_limits(prompt: Prompt) -> Iterator[Action]:
    for choice in prompt.choices.values():
        # What one choice refuses, its twin with other limits may allow.
        if choice.input and sum(other.do == choice.do for other in prompt.choices.values()) == 1:
            for field, limits in choice.input.items():
                yield from ({**next(choice.actions()), field: value} for value in past_limits(limits))


def _listed(prompt: Prompt, action: Action) -> bool:
    """Whether the prompt offers the action, whatever its inputs hold.

    It avoids `Prompt.offered`, so that it also checks that.
    """
    for choice in prompt.choices.values():
        if choice.do["kind"] == action.get("kind"):
            allowed = {**{field: [value] for field, value in choice.do.items()}, **choice.pick}
            if allowed.keys() == action.keys() and all(
                field in choice.input or repr(value) in map(repr, allowed[field])
                for field, value in action.items()
            ):
                return True
    return False
