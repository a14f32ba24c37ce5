"""What a choice promises comes true."""

from typing import Final

from fusefuda.conformance.trial import Fault, Transition, Trial
from fusefuda.engine import Choice, Prompt
from fusefuda.engine.referee import ActMove, Position

MAX_LAST_QUESTIONS: Final = 40


def check_forecast(trial: Trial, transition: Transition) -> None:
    game, seat, action = trial.game, transition.move.seat, transition.move.action
    before, after = transition.before.match.state, transition.after.match.state
    prompt = trial.prompt_for_person(transition.before, seat)
    if _offer(prompt) != _offer(transition.before.prompts[seat]):
        raise Fault("forecast", f"the forecast of {prompt.key!r} changes what is asked or offered")
    choice = prompt.choice_of(action)
    assert choice is not None
    if promised := game.promised_changes(choice, action):
        was, now = game.read_gauges(before, seat), game.read_gauges(after, seat)
        for gauge, (least, most) in promised.items():
            change = now.get(gauge, 0) - was.get(gauge, 0)
            if not least <= change <= most:
                raise Fault("forecast", f"{action} promised {least} to {most} of {gauge}, and gave {change}")
            trial.coverage.promises[f"{action['kind']}: {gauge.partition('.')[0]}"] += 1
    if choice.ends:
        _check_ends(trial, transition, choice)
        trial.coverage.promises[f"{action['kind']}: {choice.ends}"] += 1


def _check_ends(trial: Trial, transition: Transition, choice: Choice) -> None:
    """The seat may still be asked how it goes, such as which card pays; no answer may change the result."""
    seat, position = transition.move.seat, transition.after
    for _ in range(MAX_LAST_QUESTIONS):
        if _is_out(trial, position, seat) or seat not in position.prompts:
            break
        position = trial.referee.play(
            position, ActMove(seat, position.prompts[seat].random_action(trial.dice))
        )
    if not _is_out(trial, position, seat):
        raise Fault(
            "forecast", f"{transition.move.action} was to end in a {choice.ends}, and {seat} plays on"
        )
    if position.outcome and (seat in position.outcome.winners) != (choice.ends == "win"):
        raise Fault(
            "forecast", f"{transition.move.action} was to end in a {choice.ends}, and gave the opposite"
        )


def _is_out(trial: Trial, position: Position, seat: str) -> bool:
    return position.outcome is not None or trial.game.has_finished(position.match.state, seat)


def _offer(prompt: Prompt) -> object:
    return prompt.key, [
        (name, choice.do, choice.pick, choice.input) for name, choice in prompt.choices.items()
    ]
