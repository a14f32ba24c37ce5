"""Changes one draw of a step, and looks for something told that changes with nothing but a secret."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec import convert, to_builtins

from fusefuda.conformance.deals.parts import (
    ORDER,
    Place,
    changes,
    contents,
    differing,
    dotted,
    fields_in,
    with_parts_of,
)
from fusefuda.conformance.deals.reruns import Rerun, Reruns
from fusefuda.conformance.deals.suspicion import Suspicion, neighbour
from fusefuda.conformance.trial import Fault, Transition, Trial, encode
from fusefuda.engine import Dice
from fusefuda.engine.referee import ActMove, Position, ResignMove

FIRST_STEPS: Final = 20
"""Set-up, and each kind of step, is checked this many times in a run before it is only sampled."""
FIRST_STEPS_IN_ALL: Final = 120
"""Past this, as in a game with dozens of kinds, a new kind is checked only twice before it is sampled."""
NEIGHBOURS: Final = 6
SCRAMBLES: Final = 8
ACQUITTALS: Final = 2
"""A fact that was found honest this often, for one viewer and kind of step, is not tried again."""


class DealCheck:
    """It has dice of its own, so the matches that a seed plays do not depend on it."""

    def __init__(self, seed: int | str, every: int) -> None:
        self._dice = Dice.seeded(f"deals/{seed}")
        self._every = every
        self._firsts = 0
        self._met: Counter[object] = Counter()
        self._acquitted: Counter[object] = Counter()

    def check_setup(self, trial: Trial, position: Position) -> None:
        if position.match.draws and self._due("set-up"):
            self._check(trial, None, None)

    def check_turn(self, trial: Trial, transition: Transition) -> None:
        before, move, after = transition.before, transition.move, transition.after
        drew = after.match.draws != before.match.draws
        if after.outcome is None and self._due((move.action["kind"], drew)):
            self._check(trial, before, move)
            if len(trial.table.seats) > 2 and self._due("resign"):
                self._check(trial, before, ResignMove(move.seat))

    def _due(self, kind: object) -> bool:
        self._met[kind] += 1
        if self._met[kind] <= (FIRST_STEPS if self._firsts < FIRST_STEPS_IN_ALL else 2):
            self._firsts += 1
            return True
        return self._dice.below(2 * self._every - 1) == 0

    def _check(self, trial: Trial, before: Position | None, move: ActMove | ResignMove | None) -> None:
        viewers = [Reruns(trial, self._dice, viewer, before, move) for viewer in trial.viewers]
        if (run := viewers[0].play(None, {})) is None:
            return
        for number in range(NEIGHBOURS if run.rolls else 0):
            if (other := neighbour(viewers[0], run)) and other.after.match != run.after.match:
                for reruns in viewers:
                    self._compare_events(reruns, run, other)
                if number % 3 == 0:
                    self._compare_views(self._dice.choice(viewers), run, other)
        # A card that is drawn from a shuffled deck takes no dice: it is an old secret in a new place.
        for reruns in self._dice.sample(viewers, 2) if before else ():
            redrawn = reruns.play({}, run.rolls)
            if redrawn and reruns.heard(redrawn) != reruns.heard(run):
                # If the viewer also sees something else, it is most likely an honest reveal.
                unseen = trial.shown(redrawn.after, reruns.viewer) == trial.shown(run.after, reruns.viewer)
                for _ in range(2 * NEIGHBOURS if unseen else NEIGHBOURS // 2):
                    if (other := neighbour(reruns, redrawn)) and other.after.match != redrawn.after.match:
                        self._compare_events(reruns, redrawn, other)

    def _compare_events(self, reruns: Reruns, one: Rerun, other: Rerun) -> None:
        shown = partial(reruns.trial.shown, viewer=reruns.viewer)
        if (
            reruns.heard(one) != reruns.heard(other)
            and reruns.alike(one.after.match.state, other.after.match.state)
            and shown(one.after) == shown(other.after)
        ):
            self._judge(reruns, one, other, reruns.heard, lambda run: run.state, _of_event)

    def _compare_views(self, reruns: Reruns, one: Rerun, other: Rerun) -> None:
        """Finds a trace of a new secret that the state keeps in a public field, which `scramble` leaves."""
        game, state = reruns.trial.game, one.after.match.state

        def seen(run: Rerun) -> dict[Place, Any]:
            return dict(fields_in(to_builtins(game.view(run.after.match.state, reruns.viewer)), ()))

        if seen(one) == seen(other):
            return
        twins = [to_builtins(game.scramble(state, reruns.viewer, self._dice)) for _ in range(SCRAMBLES)]
        hidden = {place for twin in twins for place in differing(one.state, twin)}
        if not hidden.intersection(differing(one.state, other.state)):
            return
        mixed = with_parts_of(one.state, other.state, hidden)
        cards = contents(one.state)
        # Where `scramble` only shuffles, it does not take a state with other cards to be possible.
        if contents(mixed) != cards and all(contents(twin) == cards for twin in twins):
            return
        try:
            possible = convert(mixed, game.state_type)
            game.audit(possible)
            # A view that reads the secret itself is for `check_same_bytes` to report.
            direct = encode(game.view(possible, reruns.viewer)) != encode(game.view(state, reruns.viewer))
            if direct or not reruns.alike(state, possible):
                return
        except Exception:
            return  # Half of one state and half of another may be invalid.

        def secrets(run: Rerun) -> Any:
            return with_parts_of(one.state, run.state, hidden)

        self._judge(reruns, one, other, seen, secrets, _of_view)

    def _judge(
        self,
        reruns: Reruns,
        one: Rerun,
        other: Rerun,
        told: Callable[[Rerun], dict[Place, Any]],
        kept: Callable[[Rerun], Any],
        describe: Callable[[Place, Any, Any], str],
    ) -> None:
        move, viewer = reruns.move, reruns.viewer
        step = repr(move.action["kind"]) if isinstance(move, ActMove) else "resigning" if move else "set-up"
        these, those = told(one), told(other)
        for place in sorted(these | those, key=lambda place: place == ORDER):
            case = step, viewer, place, one.secrets is None
            if these.get(place) == those.get(place) or self._acquitted[case] >= ACQUITTALS:
                continue
            if Suspicion(reruns, one, other, partial(_fact, told, place), kept).holds():
                secrets = sorted({dotted(where) for where, *_ in changes(kept(one), kept(other))})
                what = describe(place, these.get(place), those.get(place))
                raise Fault(
                    "deal",
                    f"in {step}, {viewer} {what}. That tells of "
                    f"the state's {', '.join(secrets[:3])}, which `scramble` hides from {viewer} afterwards. "
                    "Tell it only to those who may know, or have `scramble` keep what was told",
                )
            self._acquitted[case] += 1


def _fact(told: Callable[[Rerun], dict[Place, Any]], place: Place, run: Rerun) -> Any:
    return told(run).get(place)


def _of_event(place: Place, one: Any, other: Any) -> str:
    if place == ORDER:
        return f"hears events in the order {one} or {other}"
    event = f"event {place[0]!r}" + (f" (number {place[1]} of its kind)" if place[1] != 1 else "")
    if len(place) == 2:
        return f"hears {event} in one case and not in another"
    return f"hears {event}, whose field {dotted(place[2:])!r} is {one!r:.200} or {other!r:.200}"


def _of_view(place: Place, one: Any, other: Any) -> str:
    return f"sees view.{dotted(place)}, which is {one!r:.200} or {other!r:.200}"
