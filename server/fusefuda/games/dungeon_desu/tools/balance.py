"""Measures the classic pack of Dungeon Desu! against its targets. Exits 1 if one is missed.

Run as `python -m fusefuda.games.dungeon_desu.tools.balance`.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.tools.plans import PLANS, follow
from fusefuda.library import builtin_game
from fusefuda.simulation import Figure, MatchResult, Player, rate, simulate

HEROES_WIN = (0.45, 0.55)
EACH_ENDING = (0.05, 1.0)
AGAINST_RANDOM = (0.90, 1.0)
HARD_BOT = (0.60, 1.0)
ONE_NOTE = (0.0, 0.50)
MOST_DECISIONS = 300
ENDINGS = ("cores_destroyed", "master_slain", "party_wiped", "time_up")
SIDES = ("master", "heroes")


def share(name: str, hits: Sequence[bool], target: tuple[float, float] | None = None) -> Figure:
    return Figure(name, rate(sum(hits), len(hits)), len(hits), target)


class Study:
    def __init__(self, matches: int, seed: int, jobs: int | None) -> None:
        self.game = builtin_game(DungeonDesu)
        self.matches, self.seed, self.jobs = matches, seed, jobs

    def play(
        self, part: float, master: Player = "normal", heroes: Player = "normal", **options: Any
    ) -> list[MatchResult]:
        players, matches = {"master": master, "heroes": heroes}, max(1, round(self.matches * part))
        options = {"master": "p1", **options}
        results = simulate(self.game, options, players, matches=matches, seed=self.seed, jobs=self.jobs)
        if any(result.fallbacks or result.reason == "unfinished" for result in results):
            raise SystemExit(f"A bot failed, or a match did not end, with {players}.")
        return results

    def wins(self, part: float, side: str, player: Player, opponent: Player = "normal") -> list[bool]:
        master, heroes = (player, opponent) if side == "master" else (opponent, player)
        return [result.won(side) for result in self.play(part, master, heroes)]

    def even_match(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        yield share(
            "heroes win, normal against normal", [result.won("heroes") for result in normal], HEROES_WIN
        )
        for ending in ENDINGS:
            yield share(f"ending {ending}", [result.reason == ending for result in normal], EACH_ENDING)

    def against_random(self) -> Iterator[Figure]:
        for side in SIDES:
            yield share(
                f"normal {side} against random", self.wins(0.2, side, "normal", "random"), AGAINST_RANDOM
            )

    def hard_bot(self) -> Iterator[Figure]:
        both = []
        for side in SIDES:
            both += (wins := self.wins(0.5, side, "hard"))
            yield share(f"hard {side} against normal", wins)
        yield share("hard against normal, both seats", both, HARD_BOT)

    def plans(self) -> Iterator[Figure]:
        for name, (side, plan) in PLANS.items():
            yield share(f"{side}: {name}", self.wins(0.1, side, partial(follow, plan)), ONE_NOTE)

    def other_tables(self) -> Iterator[Figure]:
        for name, options in (("four sheets", {"sheets": 4}), ("four hero players", {"players": 5})):
            yield share(
                f"heroes win, {name}",
                [result.won("heroes") for result in self.play(0.2, "normal", "normal", **options)],
            )


def decisions(results: Sequence[MatchResult], side: str) -> float:
    return median(
        sum(count for seat, count in result.decisions.items() if result.sides[seat] == side)
        for result in results
    )


def rarest_parts(results: Sequence[MatchResult]) -> dict[str, tuple[int, str]]:
    """For monsters, traps, recipes and jobs: the one seen in the fewest matches, and in how many."""
    seen = sorted(
        (sum(result.tally[part] > 0 for result in results), part)
        for part in results[0].tally
        if not part.startswith("skill.")
    )
    groups = ("monster", "trap", "recipe", "job")
    return {group: next(each for each in seen if each[1].startswith(f"{group}.")) for group in groups}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="matches for each main rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    arguments = parser.parse_args()
    study = Study(arguments.matches, arguments.seed, arguments.jobs)
    normal, misses = study.play(1), 0
    print(f"median turns: {median(result.tally['turns'] for result in normal):.0f}")
    for side in SIDES:
        misses += (missed := decisions(normal, side) > MOST_DECISIONS)
        print(f"median decisions, {side}: {decisions(normal, side):.0f}{'  MISSED' * missed}")
    for group, (matches, part) in rarest_parts(normal).items():
        misses += not matches
        print(f"rarest {group}: {part}, in {matches} matches{'  MISSED' * (not matches)}")
    for figures in (
        study.even_match(normal),
        study.hard_bot(),
        study.against_random(),
        study.plans(),
        study.other_tables(),
    ):
        for figure in figures:
            print(figure, flush=True)
            misses += figure.missed
    print(f"Targets missed: {misses}")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
