"""Whatever leaves the server must be something that every client can read."""

import math
from typing import Any

import msgspec

from fusefuda.conformance.trial import Fault, Trial, encode, require_same
from fusefuda.engine import REVEALED
from fusefuda.engine.referee import Position

_sorted = msgspec.msgpack.Encoder(order="sorted").encode


def check_questions(trial: Trial, position: Position) -> None:
    """Somebody is asked something answerable, or the match has a sound outcome."""
    if position.outcome is not None:
        if not set(position.outcome.winners) <= set(trial.table.seats):
            raise Fault("outcome", f"the winners {position.outcome.winners} are not all seats")
        for name, figures, fits, wanted in (
            ("scores", position.outcome.scores, _is_score, "finite number within 53 bits"),
            ("ranks", position.outcome.ranks, _is_rank, "whole number from 1"),
        ):
            if figures and (set(figures) != set(trial.table.seats) or not all(map(fits, figures.values()))):
                seats = "each seat, even one that has resigned"
                raise Fault("outcome", f"the {name} {figures} are not one {wanted} for {seats}")
    elif not position.prompts:
        raise Fault("prompt", "nobody is asked anything, and there is no outcome")
    for seat, prompt in position.prompts.items():
        if seat not in trial.table.seats or seat in position.match.resigned:
            raise Fault("prompt", f"{seat} is asked {prompt.key!r} but is not playing")
        if not prompt.choices:
            raise Fault("prompt", f"{prompt.key!r} offers no choice")
        for name, choice in prompt.choices.items():
            if not isinstance(choice.do.get("kind"), str) or not all(choice.pick.values()):
                raise Fault("prompt", f"the choice {name!r} has no kind, or an empty list to pick from")


def _is_score(value: object) -> bool:
    return type(value) in (int, float) and not _flaw(value)


def _is_rank(value: object) -> bool:
    return type(value) is int and value >= 1 and not _flaw(value)


def check_events(trial: Trial, position: Position) -> None:
    for event in position.events:
        if not isinstance(event.data.get("kind"), str):
            raise Fault("wire", f"the event {event.data} has no kind")
        if event.to and not set(event.to) <= {*trial.viewers, REVEALED}:
            raise Fault("wire", f"the event {event.data} is for {event.to}, who are not all viewers")
        _check_plain(event.data, f"the event {event.data['kind']}")
        # A takeback is the referee's event, not the game's.
        if (wire := trial.game.wire_types) and event.data["kind"] != "takeback":
            _check_typed(event.data, wire.event, f"the event {event.data['kind']}")


def check_views(trial: Trial, position: Position) -> None:
    wire = trial.game.wire_types
    for viewer in (trial.dice.choice(trial.viewers), REVEALED):
        view = trial.game.view(position.match.state, viewer)
        _check_plain(view, f"{viewer}'s view")
        if wire:
            _check_typed(view, wire.view, f"{viewer}'s view")
    if position.outcome is not None:
        _check_plain(trial.game.explain_outcome(position.match.state), "the account of the outcome")
    for prompt in (trial.prompt_for_person(position, seat) for seat in position.prompts):
        _check_plain(prompt, f"the prompt {prompt.key}")
        if wire:
            _check_typed(prompt.about, wire.about, f"the prompt {prompt.key}")
        for name, choice in prompt.choices.items():
            picks = (each for field, each in choice.pick.items() if field not in choice.input)
            values = [*choice.do.values(), *(value for each in picks for value in each)]
            if choice.do.keys() & choice.pick.keys() or not all(isinstance(v, str | int) for v in values):
                raise Fault("prompt", f"the choice {name!r} names a field twice, or a value is no scalar")
            if wire:
                _check_typed(next(choice.actions()), wire.action, f"the choice {name!r}")
                _check_typed(choice.about, wire.about, f"the choice {name!r}")


def _check_typed(value: Any, kind: Any, what: str) -> None:
    """The declared type must read the value, and write it again with nothing lost or added."""
    try:
        typed = msgspec.msgpack.decode(encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise Fault("wire", f"{what} does not fit its declared type: {error}") from None
    require_same("wire", f"{what} and its declared type differ", _sorted(value), _sorted(typed))


def _check_plain(value: Any, what: str) -> None:
    if flaw := _flaw(msgspec.msgpack.decode(encode(value))):
        raise Fault("wire", f"{what}{flaw}")


def _flaw(value: Any) -> str | None:
    kind = type(value)
    if kind is dict:
        for key, item in value.items():
            if type(key) is not str or key == "__proto__":
                return f" has the key {key!r}; keys are strings, and never __proto__"
            if type(item) is not str and (flaw := _flaw(item)):
                return f".{key}{flaw}"
    elif kind is list:
        for item in value:
            if type(item) is not str and (flaw := _flaw(item)):
                return f"[]{flaw}"
    elif kind is int:
        return None if abs(value) < 2**53 else " does not fit in 53 bits"
    elif value is None:
        return " is None, which a view, prompt or event may not hold; leave it out"
    elif kind is not bool and not (kind is float and math.isfinite(value)):
        return f" is {value!r}, which a view, prompt or event may not hold"
    return None
