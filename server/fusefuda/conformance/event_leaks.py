"""Checks that events do not leak a secret that the game still treats as hidden afterwards.

In general a leak cannot be told from an intended reveal, so only two clear cases are checked here.
Secrets that a step makes or moves are left to `deals`.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from fusefuda.conformance.trial import Transition, Trial, encode, require_same
from fusefuda.engine import Viewer, heard_by
from fusefuda.engine.referee import ActMove, Referee


def check_standing_secrets(trial: Trial, transition: Transition) -> None:
    """Changing a secret that the action neither touches nor reveals must not change anyone's events."""
    listeners = [viewer for viewer in trial.viewers if heard_by(viewer, transition.after.events)]
    if not listeners or transition.after.outcome is not None:
        return
    for viewer in trial.dice.sample(listeners, 2):
        before, after = transition.before.match.state, transition.after.match.state
        other_before, other_after = _carry_back(before, after, trial.scrambled(transition.after, viewer))
        if other_before == before or _spared_by_chance(trial, transition, other_before):
            continue
        try:
            trial.game.audit(other_before)
            twin = trial.with_state(transition.before, other_before)
            result = trial.try_move(twin, transition.move)
            pairs = ((transition.before, twin), (transition.after, result or transition.after))
            alike = all(trial.shown(one, viewer) == trial.shown(two, viewer) for one, two in pairs)
        except Exception:
            continue  # A partly scrambled state may be invalid.
        if result is not None and alike and result.match.state == other_after:
            trial.coverage.checks["standing secret"] += 1
            heard = trial.heard(transition.after, viewer), trial.heard(result, viewer)
            require_same("betrayal", f"{viewer} hears of something that stays hidden", *heard)


def _spared_by_chance(trial: Trial, transition: Transition, other_before: Any) -> bool:
    """Whether other dice would have touched the secret, as when a new deal gives the same hand."""
    if transition.after.match.draws == transition.before.match.draws:
        return False
    before = transition.before.match.state
    for key in range(8):
        after = Referee(trial.game, bytes([key])).play(transition.before, transition.move).match.state
        if _carry_back(before, after, other_before)[0] != other_before:
            return True
    return False


def check_secret_choices(trial: Trial, transition: Transition) -> None:
    """What a seat picks in secret makes no difference to what the others hear."""
    seat, action = transition.move.seat, transition.move.action
    for other in trial.some_actions(transition.before.prompts[seat], 2, action["kind"]):
        if other == action:
            continue
        result = trial.referee.play(transition.before, ActMove(seat, other))
        changes = list(_changed_leaves(transition.after.match.state, result.match.state))
        if not changes or result.match.draws != transition.before.match.draws:
            continue
        picks = [(value, other.get(field)) for field, value in action.items()]
        sealed = all(change in picks for change in changes)
        for viewer in trial.viewers:
            heard = trial.heard(transition.after, viewer), trial.heard(result, viewer)
            if viewer != seat and heard[0] != heard[1] and _hidden(trial, transition, result, viewer, sealed):
                require_same("betrayal", f"{viewer} hears what {seat} picked in secret", *heard)


def _hidden(trial: Trial, transition: Transition, result: Any, viewer: Viewer, sealed: bool) -> bool:
    """The pick is kept where the viewer cannot see it, or the action shows the viewer nothing at all."""
    shown = trial.shown(transition.after, viewer)
    if shown != trial.shown(result, viewer) or not (
        sealed or shown == trial.shown(transition.before, viewer)
    ):
        return False
    return any(encode(trial.scrambled(result, viewer)) != encode(result.match.state) for _ in range(8))


def _parts(value: Any) -> dict[Any, Any] | None:
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, tuple) and value and all(isinstance(item, Struct) for item in value):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None


def _rebuilt(like: Any, parts: dict[Any, Any]) -> Any:
    if isinstance(like, Struct):
        return replace(like, **parts)
    return tuple(parts.values()) if isinstance(like, tuple) else parts


def _carry_back(before: Any, after: Any, scrambled: Any) -> tuple[Any, Any]:
    """`before` and `after`, with the scrambled value wherever the action changed nothing."""
    if after == scrambled:
        return before, after
    if before == after:
        return scrambled, scrambled
    early, late, other = _parts(before), _parts(after), _parts(scrambled)
    if early is None or late is None or other is None or not type(before) is type(after) is type(scrambled):
        return before, after
    early, late = dict(early), dict(late)
    for key in early.keys() & late.keys() & other.keys():
        early[key], late[key] = _carry_back(early[key], late[key], other[key])
    return _rebuilt(before, early), _rebuilt(after, late)


def _changed_leaves(one: Any, other: Any) -> Iterator[tuple[Any, Any]]:
    if one != other:
        these, those = _parts(one), _parts(other)
        if these is None or those is None or these.keys() != those.keys():
            yield one, other
        else:
            for key in these:
                yield from _changed_leaves(these[key], those[key])
