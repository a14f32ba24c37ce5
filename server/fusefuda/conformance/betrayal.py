"""Events may reveal a secret, but not one that the game still treats as hidden afterwards.

No harness can tell a reveal from a leak in general. These two cases leave no doubt.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from fusefuda.conformance.trial import Trial, Turn, encode, insist_same
from fusefuda.engine import Viewer, heard_by
from fusefuda.engine.referee import ActMove


def check_standing_secrets(trial: Trial, turn: Turn) -> None:
    """Had a secret that the action left alone and hidden been otherwise, the same would have been heard."""
    listeners = [viewer for viewer in trial.viewers if heard_by(viewer, turn.after.events)]
    if not listeners or turn.after.outcome is not None:
        return
    for viewer in trial.dice.sample(listeners, 2):
        before, after = turn.before.match.state, turn.after.match.state
        other_before, other_after = _carry_back(before, after, trial.scrambled(turn.after, viewer))
        if other_before == before:
            continue
        try:
            trial.game.audit(other_before)
            twin = trial.with_state(turn.before, other_before)
            result = trial.try_move(twin, turn.move)
            pairs = ((turn.before, twin), (turn.after, result or turn.after))
            alike = all(trial.shown(one, viewer) == trial.shown(two, viewer) for one, two in pairs)
        except Exception:
            continue  # Half a scramble need not be a state of the game.
        if result is not None and alike and result.match.state == other_after:
            trial.coverage.checks["standing secret"] += 1
            heard = trial.heard(turn.after, viewer), trial.heard(result, viewer)
            insist_same("betrayal", f"{viewer} hears of something that stays hidden", *heard)


def check_secret_choices(trial: Trial, turn: Turn) -> None:
    """What a seat picks in secret makes no difference to what the others hear."""
    seat, action = turn.move.seat, turn.move.action
    for other in trial.some_actions(turn.before.prompts[seat], 2, action["kind"]):
        if other == action:
            continue
        result = trial.referee.play(turn.before, ActMove(seat, other))
        changes = list(_changed_leaves(turn.after.match.state, result.match.state))
        if not changes or result.match.draws != turn.before.match.draws:
            continue
        picks = [(value, other.get(field)) for field, value in action.items()]
        sealed = all(change in picks for change in changes)
        for viewer in trial.viewers:
            heard = trial.heard(turn.after, viewer), trial.heard(result, viewer)
            if viewer != seat and heard[0] != heard[1] and _hidden(trial, turn, result, viewer, sealed):
                insist_same("betrayal", f"{viewer} hears what {seat} picked in secret", *heard)


def _hidden(trial: Trial, turn: Turn, result: Any, viewer: Viewer, sealed: bool) -> bool:
    """The pick is kept where the viewer cannot see it, or the action shows the viewer nothing at all."""
    shown = trial.shown(turn.after, viewer)
    if shown != trial.shown(result, viewer) or not (sealed or shown == trial.shown(turn.before, viewer)):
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
