"""What a decision cost. Nothing here is given a real state or the match's dice: only the seat's Sight."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean, stdev
from typing import Any, Final

import msgspec
from msgspec import Struct

from fusefuda.bots import decide, judgement
from fusefuda.engine import Action, AnyGame, Dice, Prompt, Seat, Sight, replace
from fusefuda.review.playouts import play_out
from fusefuda_protocol.review import ReviewedAction, ReviewedPrompt, ReviewMistake

MOST_NAMED: Final = 3
SHORTLIST: Final = 10
"""How many of a seat's decisions get a close look."""
_USUAL_TRIALS: Final = 40
_MOST_TRIALS: Final = 120
"""Only a decision that seems costly, but is still near its noise, gets more than the usual trials."""
_TRIALS_A_ROUND: Final = 8
_GLANCE_STEPS: Final = 60
"""What a glance may spend: the bot on its search, and the play-outs beyond the fewest."""
_GLANCE_TRIALS: Final = (3, 12)
_STANDARD_ERRORS: Final = 2.5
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
    mean = fmean(costs)
    return Suspect(step, seed, sight, played, mean) if mean + _standard_error(costs) > 0 else None


def shortlisted(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    return tuple(sorted(suspects, key=lambda each: -each.glance)[:SHORTLIST])


def look_closer(game: AnyGame, seats: Sequence[Seat], suspect: Suspect) -> Suspect:
    """One more round of trials against the hard bot's answer."""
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
    clear = mean + error < _LEAST_NOISE or (done > 0 and mean > _BEYOND_DOUBT * error)
    in_doubt = max(error, _LEAST_NOISE) < mean < 2 * _STANDARD_ERRORS * error
    enough = len(trials) >= (_MOST_TRIALS if in_doubt else _USUAL_TRIALS)
    return replace(suspect, better=better, trials=trials, settled=clear or enough)


def verdicts(game: AnyGame, suspects: Iterable[Suspect]) -> list[ReviewMistake]:
    found = []
    for each in suspects:
        if each.better is None:
            continue
        costs = _costs(each.trials)
        cost = round(fmean(costs), 3)
        noise = round(max(_STANDARD_ERRORS * _standard_error(costs), _LEAST_NOISE), 3)
        if cost > noise:
            imagined = game.imagine(each.sight, Dice.seeded(each.seed))
            prompt = game.forecast_prompt(imagined, each.sight.seat, each.sight.prompt)
            asked = ReviewedPrompt(prompt.key, _plain(prompt.about))
            played, better = _worded(prompt, each.played), _worded(prompt, each.better)
            found.append(ReviewMistake(each.step, asked, played, better, cost, noise))
    # The highest of many noisy means is likely too high, so the places go by the cost that is beyond doubt.
    surest = sorted(found, key=lambda each: each.noise - each.cost)[:MOST_NAMED]
    return sorted(surest, key=lambda each: -each.cost)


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
    return stdev(costs) / float(len(costs) ** 0.5)


def _worded(prompt: Prompt, action: Action) -> ReviewedAction:
    choice = prompt.choice_of(action)
    assert choice is not None
    return ReviewedAction(
        action, _plain(replace(choice, pick={name: [action[name]] for name in choice.pick}))
    )


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
