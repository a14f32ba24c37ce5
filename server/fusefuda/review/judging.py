"""What a decision cost. Nothing here is given a real state or the match's dice: only the seat's Sight."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import gt
from statistics import fmean
from typing import Any, Final

import msgspec
from msgspec import Struct

from fusefuda.bots import decide, judgement
from fusefuda.engine import Action, AnyGame, Dice, Prompt, Seat, Sight, replace
from fusefuda.review.playouts import play_out
from fusefuda_protocol.review import ReviewedAction, ReviewedPrompt, ReviewMistake

MOST_NAMED: Final = 3
SHORTLIST: Final = 16
"""How many of a seat's decisions get a close look."""
_USUAL_TRIALS: Final = 40
_MOST_TRIALS: Final = 120
"""Only a decision that seems costly, but is still near its noise, gets more than the usual trials."""
_TRIALS_A_ROUND: Final = 8
_GLANCE_STEPS: Final = 60
"""What a glance may spend: the bot on its search, and the play-outs beyond the fewest."""
_GLANCE_TRIALS: Final = (3, 12)
_STANDARD_ERRORS: Final = 2.5
_HOPEFUL_ERRORS: Final = 1.5
"""Trials go on while a cost this many standard errors higher would be named."""
_BEYOND_DOUBT: Final = 8
"""So many standard errors end the trials early."""
_LEAST_NOISE: Final = 0.005
"""Trials that all agree have no spread, but the estimate that they end in is still not exact."""


class Trial(Struct, frozen=True):
    """The rival action's lead on one guess at the secrets and the same dice, and the decisions spent.

    `late_lead` is what is left of the lead if the seat takes the rival action next, where it still can.
    """

    lead: float
    late_lead: float
    decisions: int


class Suspect(Struct, frozen=True):
    """`glance` only earns a place on the shortlist. The verdict rests on `trials`, which are fresh."""

    step: int
    seed: str
    sight: Sight
    played: Action
    stretch: str | None
    glance: float
    better: Action | None = None
    trials: tuple[Trial, ...] = ()
    settled: bool = False


def glance_at(
    game: AnyGame, seats: Sequence[Seat], sight: Sight, played: Action, step: int, seed: str
) -> Suspect | None:
    """A few trials against a hurried hard bot's answer. None if the decision seems to have cost nothing."""
    if len(list(islice(sight.prompt.actions(), 2))) == 1:
        return None
    rival = sight.prompt.offered(judgement.ponder(game, sight, Dice.seeded(f"{seed}/bot"), _GLANCE_STEPS))
    if rival is None or rival == played:
        return None
    fewest, most = _GLANCE_TRIALS
    trials: list[Trial] = []
    while len(trials) < fewest or (len(trials) < most and sum(t.decisions for t in trials) < _GLANCE_STEPS):
        trials.append(_trial(game, seats, sight, played, rival, f"{seed}/glance/{len(trials)}"))
    costs = _costs(trials)
    # So few trials prove little, so a decision keeps its place for what it may well have cost.
    glance = fmean(costs) + _STANDARD_ERRORS * _standard_error(costs)
    if glance <= _LEAST_NOISE:
        return None
    stretch = game.name_review_stretch(game.imagine(sight, Dice.seeded(seed)), sight.seat)
    return Suspect(step, seed, sight, played, stretch, glance)


def shortlisted(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    return tuple(sorted(suspects, key=lambda each: -each.glance)[:SHORTLIST])


def look_closer(game: AnyGame, seats: Sequence[Seat], own: Sequence[Suspect]) -> tuple[Suspect, ...]:
    """One more round of trials for one of a seat's suspects, of which some are not yet settled.

    The one that may have cost most goes first, so that the rest can often be dropped after few trials.
    """
    suspect = max((each for each in own if not each.settled), key=_at_most)
    closer = _tried_again(game, seats, suspect)
    own = [closer if each is suspect else each for each in own]
    places = _places(each for each in own if each.settled)
    if len({_matter(each) for each in places}) < MOST_NAMED:
        return tuple(own)
    least = min(map(_likely_cost, places))
    return tuple(each for each in own if each.settled or _at_most(each) > least)


def verdicts(game: AnyGame, suspects: Iterable[Suspect]) -> list[ReviewMistake]:
    found = []
    for each in _places(suspects):
        assert each.better is not None
        imagined = game.imagine(each.sight, Dice.seeded(each.seed))
        prompt = game.forecast_prompt(imagined, each.sight.seat, each.sight.prompt)
        asked = ReviewedPrompt(prompt.key, _plain(prompt.about))
        played, better = _worded(prompt, each.played), _worded(prompt, each.better)
        found.append(ReviewMistake(each.step, asked, played, better, *_cost_and_noise(each)))
    return sorted(found, key=lambda each: -each.cost)


def _places(suspects: Iterable[Suspect]) -> list[Suspect]:
    """The decisions to name.

    A trial plays on to the end of the stretch, so two decisions of one stretch are often charged with the
    same loss. The lesser is named only if there is a place to spare.
    """
    proven = (each for each in suspects if each.trials and gt(*_cost_and_noise(each)))
    ranked = sorted(proven, key=_likely_cost, reverse=True)
    worst = {_matter(each): each.step for each in reversed(ranked)}
    return sorted(ranked, key=lambda each: each.step not in worst.values())[:MOST_NAMED]


def _matter(suspect: Suspect) -> str | int:
    return suspect.step if suspect.stretch is None else suspect.stretch


def _cost_and_noise(suspect: Suspect) -> tuple[float, float]:
    costs = _costs(suspect.trials)
    return round(fmean(costs), 3), round(max(_STANDARD_ERRORS * _standard_error(costs), _LEAST_NOISE), 3)


def _likely_cost(suspect: Suspect) -> float:
    """The highest of many noisy means is likely too high, so each is lowered by its standard error."""
    costs = _costs(suspect.trials)
    return fmean(costs) - _standard_error(costs)


def _at_most(suspect: Suspect) -> float:
    """The glance was not against the real hard bot, so it sets no bound before the first round."""
    if not suspect.trials:
        return 1.0
    costs = _costs(suspect.trials)
    return fmean(costs) + _HOPEFUL_ERRORS * _standard_error(costs)


def _tried_again(game: AnyGame, seats: Sequence[Seat], suspect: Suspect) -> Suspect:
    sight, seed, done = suspect.sight, suspect.seed, len(suspect.trials)
    better = suspect.better or decide(game, sight, "hard", Dice.seeded(f"{seed}/bot"))
    if better == suspect.played:
        return replace(suspect, settled=True)
    fresh = (
        _trial(game, seats, sight, suspect.played, better, f"{seed}/trial/{number}")
        for number in range(done, done + _TRIALS_A_ROUND)
    )
    trials = (*suspect.trials, *fresh)
    costs = _costs(trials)
    mean, error = fmean(costs), _standard_error(costs)
    clear = mean + _HOPEFUL_ERRORS * error < _LEAST_NOISE or (done > 0 and mean > _BEYOND_DOUBT * error)
    in_doubt = max(error, _LEAST_NOISE) < mean < 1.5 * _STANDARD_ERRORS * error
    enough = len(trials) >= (_MOST_TRIALS if in_doubt else _USUAL_TRIALS)
    return replace(suspect, better=better, trials=trials, settled=clear or enough)


def _trial(
    game: AnyGame, seats: Sequence[Seat], sight: Sight, played: Action, rival: Action, seed: str
) -> Trial:
    seat = sight.seat
    state = game.imagine(sight, Dice.seeded(f"{seed}/secrets"))
    stretch = game.name_review_stretch(state, seat)
    order = sorted(seats, key=lambda each: each != seat)

    def after(start: Any, action: Action) -> Any:
        return game.apply(start, seat, action, Dice.seeded(seed)).state

    def chance_at(start: Any) -> tuple[float, int]:
        chances, decisions = play_out(game, start, order, seed, stretch)
        return chances[seat], decisions + 1

    reached = after(state, played)
    (ours, short), (theirs, long) = chance_at(reached), chance_at(after(state, rival))
    late = ours
    if stretch is not None and game.name_review_stretch(reached, seat) == stretch:
        prompt = game.prompts(reached).get(seat)
        if prompt and prompt.key == sight.prompt.key and (put_off := prompt.offered(rival)):
            late, _ = chance_at(after(reached, put_off))
    return Trial(theirs - ours, theirs - late, short + long)


def _costs(trials: Sequence[Trial]) -> list[float]:
    """An action that was only put off is not lost yet, or one oversight would be charged to a whole turn.

    The seat cannot see the dice, so one way to go on is chosen for all the trials.
    """
    return min([each.lead for each in trials], [each.late_lead for each in trials], key=fmean)


def _standard_error(costs: Sequence[float]) -> float:
    mean = fmean(costs)
    return float((sum((cost - mean) ** 2 for cost in costs) / (len(costs) - 1) / len(costs)) ** 0.5)


def _worded(prompt: Prompt, action: Action) -> ReviewedAction:
    choice = prompt.choice_of(action)
    assert choice is not None
    return ReviewedAction(
        action, _plain(replace(choice, pick={name: [action[name]] for name in choice.pick}))
    )


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
