"""What a game's tool needs to fit its estimate: matches, a regression and a file of weights."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import mul
from pathlib import Path
from typing import Any, Final

from fusefuda.bots import decide, sight_of
from fusefuda.engine import Action, AnyGame, Dice, Event, Options, Sight, Table
from fusefuda.engine.dice import match_key
from fusefuda.engine.odds import Features, chance_from
from fusefuda.engine.referee import ActMove, Position, Referee
from fusefuda.simulation.match import Policy, table_for

Course = tuple[Sequence[Features], bool]
"""Some positions of one match, in their order, and whether it was won."""

_NEWTON_STEPS: Final = 12
_STEPS_ON_RESULTS: Final = 3
"""The first steps see only the results, because the estimate is not yet worth learning from."""
_LOOK_AHEAD: Final = 0.8
_LONGEST_GAP: Final = 8
_RIDGE: Final = 3.0
"""Pulls weights towards 0. The positions of one match are alike, so there is less evidence than it seems."""


def normal_play(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    return decide(game, sight, "normal", dice)


def slipping_play(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """One slip in 25 shows the fit some positions that the normal bot never gets into."""
    return decide(game, sight, "normal" if dice.below(25) else "random", dice)


def bot_match(
    game: AnyGame, options: Options, seed: str, policy: Policy = normal_play
) -> Iterator[tuple[ActMove | None, Position]]:
    """Each move with the position after it, from the set-up on. The key is `match_key(seed.encode(), {})`."""
    table: Table[Any] = table_for(options)
    referee, dice = Referee(game, match_key(seed.encode(), {})), Dice.seeded(seed)
    position = referee.start(table)
    events: list[Event] = []
    yield None, position
    while position.outcome is None:
        events += position.events
        seat = dice.choice(list(position.prompts))
        sight = sight_of(game, position.match.state, seat, position.prompts[seat], events)
        move = ActMove(seat, policy(game, sight, dice))
        position = referee.play(position, move)
        yield move, position


def landmarks(game: AnyGame, states: Iterable[Any]) -> Iterator[Any]:
    """The states where a trial can stop, and a few between them for the graph."""
    stretch = None
    for step, state in enumerate(states):
        before, stretch = stretch, game.name_review_stretch(state, "p1")
        if stretch != before or step % _LONGEST_GAP == 0:
            yield state


def fit(courses: Sequence[Course]) -> dict[str, float]:
    """Logistic regression by Newton's method, on the targets of TD(lambda).

    A result holds all the luck of the rest of the match, which drowns small matters such as a few HP.
    So a position learns mostly from the estimates of the next few.
    """
    examples = [features for positions, _ in courses for features in positions]
    names = sorted({name for features in examples for name in features})
    columns = [[features.get(name, 0.0) for features in examples] for name in names]
    weights = dict.fromkeys(names, 0.0)
    for done in range(_NEWTON_STEPS):
        chances, errors = [], []
        for positions, won in courses:
            own = [chance_from(weights, features) for features in positions]
            chances += own
            errors += _errors(own, won, 1.0 if done < _STEPS_ON_RESULTS else _LOOK_AHEAD)
        rows = []
        for place, (name, column) in enumerate(zip(names, columns, strict=True)):
            spread = [value * chance * (1 - chance) for value, chance in zip(column, chances, strict=True)]
            row = [sum(map(mul, spread, other)) for other in columns]
            row[place] += _RIDGE
            rows.append([*row, sum(map(mul, errors, column)) - _RIDGE * weights[name]])
        weights = {name: weights[name] + step for name, step in zip(names, _solved(rows), strict=True)}
    return {name: round(weight, 3) for name, weight in weights.items() if round(weight, 3)}


def write_weights(file: Path, tool: str, tables: Mapping[str, Mapping[str, float]]) -> None:
    lines = [
        f'"""Fitted weights.\n\n`python -m {tool}` writes this file.\n"""',
        "",
        "from typing import Final",
    ]
    for title, weights in tables.items():
        lines += [
            "",
            f"{title}: Final = {{",
            *(f'    "{name}": {value},' for name, value in weights.items()),
            "}",
        ]
    file.write_text("\n".join(lines) + "\n", "utf-8")


def _errors(chances: Sequence[float], won: bool, look_ahead: float) -> list[float]:
    """How far each chance falls short of the later ones and the result, of which the nearest count most."""
    target, errors = float(won), []
    for chance in reversed(chances):
        errors.append(target - chance)
        target = look_ahead * target + (1 - look_ahead) * chance
    return errors[::-1]


def _solved(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so no rows need to change places."""
    for place in range(len(rows)):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[value - row[place] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[-1] for row in rows]
