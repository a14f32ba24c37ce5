"""`make search`: how the general search plays, with no judgement written for it, against random play."""

import secrets
import sys
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import Annotated

import typer

from fusefuda.engine import AnyGame, Seat
from fusefuda.simulation import rate, simulate
from fusefuda.simulation.match import MatchResult
from fusefuda.simulation.summary import Figure
from tests.support.imagining_games import KUHN, LIARS_DICE

LEAST_WINS = 0.9
LEAST_CHIPS = 0.15


def from_both_seats(
    game: AnyGame, level: str, matches: int, seed: str, jobs: int | None
) -> Iterator[tuple[Seat, MatchResult]]:
    """Pairs of the level's seat and a result, half of them from each seat."""
    for seat in ("p1", "p2"):
        players = {seat: level, "*": "random"}
        for result in simulate(game, {}, players, matches=matches // 2, seed=f"{seed}/{seat}", jobs=jobs):
            assert not result.fallbacks, result.first_failure
            yield seat, result


def liars_dice_wins(level: str, matches: int, seed: str, jobs: int | None = 1) -> list[bool]:
    return [result.won(seat) for seat, result in from_both_seats(LIARS_DICE, level, matches, seed, jobs)]


def kuhn_chips(level: str, hands: int, seed: str, jobs: int | None = 1) -> list[float]:
    return [(result.scores or {})[seat] for seat, result in from_both_seats(KUHN, level, hands, seed, jobs)]


def main(
    matches: Annotated[int, typer.Option(min=2, help="Of Liar's Dice.")] = 200,
    hands: Annotated[int, typer.Option(min=2, help="Of Kuhn poker.")] = 4000,
    seed: Annotated[str, typer.Option(help="Default: a fresh one.")] = "",
    level: str = "hard",
    jobs: int | None = None,
) -> None:
    seed = seed or secrets.token_hex(4)
    print(f"{level} against random, seed {seed}", flush=True)
    wins = liars_dice_wins(level, matches, seed, jobs)
    figure = Figure("Liar's Dice, matches won", rate(sum(wins), len(wins)), len(wins), (LEAST_WINS, 1))
    print(figure, flush=True)
    chips = kuhn_chips(level, hands, seed, jobs)
    mean, reach = fmean(chips), 1.96 * stdev(chips) / sqrt(len(chips))
    short = mean < LEAST_CHIPS
    print(f"Kuhn poker, chips a hand: {mean:.3f} ± {reach:.3f} of {len(chips)}", end="  ")
    print(f"target {LEAST_CHIPS}{'  MISSED' * short}")
    sys.exit(figure.missed or short)


if __name__ == "__main__":
    typer.run(main)
