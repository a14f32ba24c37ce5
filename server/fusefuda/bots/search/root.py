"""The decision itself: all candidates get the same trials, and the worse half drops out until one is left."""

from math import sqrt
from statistics import fmean, stdev
from typing import Any, Final

from msgspec import Struct

from fusefuda.bots.search.candidates import candidates
from fusefuda.bots.search.tree import Guide, Tree
from fusefuda.bots.search.worth import Result, Scale
from fusefuda.engine import Action, AnyGame, Dice, Sight, TextInput

_STEPS_A_CANDIDATE: Final = 10
_TRIALS_A_CANDIDATE: Final = 8
_FEWEST_CANDIDATES: Final = 6
_STANDARD_ERRORS: Final = 2
"""By how much an action must lead the one that would be played without a search."""


class _Candidate(Struct, eq=False):
    action: Action
    results: list[Result] = []

    def worths(self, scale: Scale) -> list[float]:
        return [scale.worth(result) for result in self.results]


def search(
    game: AnyGame, sight: Sight, dice: Dice, steps: int, guide: Guide | None = None
) -> tuple[Action, dict[str, Any]]:
    """An action and the facts of its reason, after at most `steps` calls of `apply`.

    The guide's choice stands unless another is clearly better. So does `ready`, or a bot might never finish.
    """
    actions = candidates(sight.prompt, max(2, steps // _STEPS_A_CANDIDATE), dice)
    if len(actions) == 1:
        inputs = (limits for choice in sight.prompt.choices.values() for limits in choice.input.values())
        writes = any(isinstance(limits, TextInput) for limits in inputs)
        return actions[0], {"kind": "own_words" if writes else "only_choice"}
    usual = guide(sight, dice) if guide else sight.prompt.offered({"kind": "ready"})
    tree, seed = Tree(game, sight, steps, guide), dice.below(2**64)
    field = _field(tree, actions, usual, dice) if steps > 2 * _STEPS_A_CANDIDATE else []
    entered, standing = list(field), next((each for each in field if each.action == usual), None)
    for stages in range(max(0, len(field) - 1).bit_length(), 0, -1):
        _try_evenly(tree, field, seed, tree.steps - tree.steps // stages)
        field.sort(key=lambda each: -fmean(each.worths(tree.scale) or [-1]))
        field = field[: (len(field) + 1) // 2]
        if standing and standing not in field:
            field.append(standing)
    if not field or not field[0].results:
        return usual or sight.prompt.random_action(dice), {"kind": "search_unsure"}
    best = standing if standing and not _clearly_leads(field[0], standing, tree.scale) else field[0]
    return best.action, _reason(best, entered, tree.scale)


def _field(tree: Tree, actions: list[Action], usual: Action | None, dice: Dice) -> list[_Candidate]:
    """As many of the actions as the steps allow, going by the length of one trial."""
    before = tree.steps
    tree.trial(actions[0], str(dice.below(2**64)))
    width = max(_FEWEST_CANDIDATES, tree.steps // (before - tree.steps) // _TRIALS_A_CANDIDATE)
    first = [usual] if usual else []
    if len(actions) > width:
        first += dice.sample(tree.wins_at_once(actions, dice), width // 2)
    unique = list({repr(action): action for action in (*first, *actions)}.values())
    return [_Candidate(action) for action in dice.shuffled(unique[:width])]


def _try_evenly(tree: Tree, field: list[_Candidate], seed: int, stop: int) -> None:
    while tree.steps > stop:
        for each in field:
            if tree.steps <= 0:
                return
            each.results.append(tree.trial(each.action, f"{seed}/{len(each.results)}"))


def _clearly_leads(one: _Candidate, other: _Candidate, scale: Scale) -> bool:
    leads = [ours - theirs for ours, theirs in zip(one.worths(scale), other.worths(scale), strict=False)]
    return len(leads) > 2 and fmean(leads) > _STANDARD_ERRORS * stdev(leads) / sqrt(len(leads))


def _reason(best: _Candidate, entered: list[_Candidate], scale: Scale) -> dict[str, Any]:
    """Only what the trials showed. They are guesses, and the texts say so."""
    results, own = best.results, best.worths(scale)
    alike = all(a == b for each in entered for a, b in zip(own, each.worths(scale), strict=False))
    if alike or not results:
        return {"kind": "search_unsure"}
    if len(results) > 1 and not results[-1].finished:
        results = results[:-1]  # The steps may have run out in the middle of it.
    scores = [each.score for each in results if each.score is not None]
    if len(scores) == len(results):
        return {"kind": "search_score", "trials": len(results), "average": f"{fmean(scores):z.2f}"}
    if all(each.finished for each in results):
        return {"kind": "search_wins", "trials": len(results), "wins": sum(each.won for each in results)}
    return {"kind": "search_ahead", "trials": len(results)}
