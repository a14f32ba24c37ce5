"""What a decision cost. Nothing here is given a real state or the match's dice: only the seat's Sight."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean, stdev
from typing import Any, Final

import msgspec
from msgspec import Struct

from fusefuda.bots import decide
from fusefuda.engine import Action, AnyGame, Dice, Prompt, Seat, Sight, replace
from fusefuda.review.playouts import play_out
from fusefuda_protocol.review import ReviewedAction, ReviewedPrompt, ReviewMistake

MOST_NAMED: Final = 3
SHORTLIST: Final = 6
"""How many of a seat's decisions get a close look."""
_ROUNDS: Final = 5
_TRIALS_A_ROUND: Final = 8
_GLANCE_STEPS: Final = 60
"""What a glance may spend: the bot on its search, and the play-outs beyond the fewest."""
_GLANCE_TRIALS: Final = (3, 12)
_STANDARD_ERRORS: Final = 2.5
_BEYOND_DOUBT: Final = 8
"""So many standard errors end the trials early."""
_LEAST_NOISE: Final = 0.005
"""Trials that all agree have no spread, but the estimate that they end in is still not exact."""


class Suspect(Struct, frozen=True):
    """`glance` only earns a place on the shortlist. The verdict rests on `costs`, which are fresh trials."""

    step: int
    seed: str
    sight: Sight
    played: Action
    glance: float
    better: Action | None = None
    costs: tuple[float, ...] = ()
    settled: bool = False


def glance_at(
    game: AnyGame, seats: Sequence[Seat], sight: Sight, played: Action, step: int, seed: str
) -> Suspect | None:
    """A few trials against a hurried hard bot's answer. None if the decision seems to have cost nothing."""
    if len(list(islice(sight.prompt.actions(), 2))) == 1:
        return None
    rival = sight.prompt.offered(game.ponder(sight, Dice.seeded(f"{seed}/bot"), _GLANCE_STEPS))
    if rival is None or rival == played:
        return None
    fewest, most = _GLANCE_TRIALS
    costs: list[float] = []
    spent = 0
    while len(costs) < fewest or (len(costs) < most and spent < _GLANCE_STEPS):
        cost, decisions = _trial(game, seats, sight, played, rival, f"{seed}/glance/{len(costs)}")
        costs.append(cost)
        spent += decisions
    return Suspect(step, seed, sight, played, fmean(costs)) if fmean(costs) > 0 else None


def shortlisted(suspects: Iterable[Suspect]) -> tuple[Suspect, ...]:
    return tuple(sorted(suspects, key=lambda each: -each.glance)[:SHORTLIST])


def look_closer(game: AnyGame, seats: Sequence[Seat], suspect: Suspect) -> Suspect:
    """One more round of trials against the hard bot's answer."""
    sight, seed, done = suspect.sight, suspect.seed, len(suspect.costs)
    better = suspect.better or decide(game, sight, "hard", Dice.seeded(f"{seed}/bot"))
    if better == suspect.played:
        return replace(suspect, settled=True)
    fresh = (
        _trial(game, seats, sight, suspect.played, better, f"{seed}/trial/{number}")[0]
        for number in range(done, done + _TRIALS_A_ROUND)
    )
    costs = (*suspect.costs, *fresh)
    mean, error = fmean(costs), _standard_error(costs)
    clear = mean + error < _LEAST_NOISE or (done > 0 and mean > _BEYOND_DOUBT * error)
    return replace(
        suspect, better=better, costs=costs, settled=clear or len(costs) == _ROUNDS * _TRIALS_A_ROUND
    )


def verdicts(game: AnyGame, suspects: Iterable[Suspect]) -> list[ReviewMistake]:
    found = []
    for each in suspects:
        if each.better is None:
            continue
        cost = round(fmean(each.costs), 3)
        noise = round(max(_STANDARD_ERRORS * _standard_error(each.costs), _LEAST_NOISE), 3)
        if cost > noise:
            imagined = game.imagine(each.sight, Dice.seeded(each.seed))
            prompt = game.forecast_prompt(imagined, each.sight.seat, each.sight.prompt)
            asked = ReviewedPrompt(prompt.key, _plain(prompt.about))
            played, better = _worded(prompt, each.played), _worded(prompt, each.better)
            found.append(ReviewMistake(each.step, asked, played, better, cost, noise))
    return sorted(found, key=lambda each: -each.cost)[:MOST_NAMED]


def _trial(
    game: AnyGame, seats: Sequence[Seat], sight: Sight, played: Action, rival: Action, seed: str
) -> tuple[float, int]:
    """The rival's lead on one guess at the secrets and the same dice, and the decisions spent."""
    seat = sight.seat
    state = game.imagine(sight, Dice.seeded(f"{seed}/secrets"))
    stretch = game.name_review_stretch(state, seat)
    order = sorted(seats, key=lambda each: each != seat)
    (ours, short), (theirs, long) = (
        play_out(game, game.apply(state, seat, action, Dice.seeded(seed)).state, order, seed, stretch)
        for action in (played, rival)
    )
    return theirs[seat] - ours[seat], short + long + 2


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
