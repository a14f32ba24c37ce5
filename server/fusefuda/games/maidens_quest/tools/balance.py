"""Measures the classic pack of Maiden's Quest against its targets. Exits 1 if one is missed.

Run as `python -m fusefuda.games.maidens_quest.tools.balance`.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import quantiles
from typing import Any

from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.games.maidens_quest import MaidensQuest
from fusefuda.library import builtin_game
from fusefuda.simulation import Figure, MatchResult, Player, rate, simulate

WIN_RATES = {"easy": (0.72, 0.88), "normal": (0.47, 0.63), "hard": (0.27, 0.43)}
EACH_CARD = (0.20, 0.85)
ALWAYS_FLEEING = (0.0, 0.25)


def always_flee(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """Never fights, and is as sensible as the normal bot in everything else."""
    return {"kind": "flee"} if sight.prompt.key == "obstacle" else game.advise(sight, dice)


def always_fight(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    return {"kind": "fight"} if sight.prompt.key == "obstacle" else game.advise(sight, dice)


def won(name: str, results: Sequence[MatchResult], target: tuple[float, float] | None = None) -> Figure:
    return Figure(name, rate(sum(result.won("p1") for result in results), len(results)), len(results), target)


class Study:
    def __init__(self, matches: int, seed: int, jobs: int | None) -> None:
        self.game = builtin_game(MaidensQuest)
        self.matches, self.seed, self.jobs = matches, seed, jobs

    def play(
        self, share: float, players: Mapping[str, Player] | None = None, **options: Any
    ) -> list[MatchResult]:
        matches = max(1, round(self.matches * share))
        results = simulate(self.game, options, players, matches=matches, seed=self.seed, jobs=self.jobs)
        if any(result.fallbacks or result.reason == "unfinished" for result in results):
            raise SystemExit(f"A bot failed, or a match did not end, with {options}.")
        return results

    def difficulties(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        yield won("normal bot, easy", self.play(1, difficulty="easy"), WIN_RATES["easy"])
        yield won("normal bot, normal", normal, WIN_RATES["normal"])
        yield (hard := won("normal bot, hard", self.play(1, difficulty="hard"), WIN_RATES["hard"]))
        for switch in ("advanced_rest", "advanced_exit"):
            yield won(f"normal bot, {switch}", self.play(0.5, difficulty=switch))
        yield won("normal bot, extreme", self.play(1, difficulty="extreme"), (0.0, hard.wins.low))

    def maidens_and_captors(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        pack = self.game.pack
        for group, cards in (("maiden", pack.maidens), ("captor", pack.captors)):
            for card in cards:
                if theirs := [result for result in normal if result.tally[f"{group}.{card}"]]:
                    yield won(f"{group} {card}, normal", theirs, EACH_CARD)

    def plans(self) -> Iterator[Figure]:
        for difficulty in ("easy", "normal"):
            results = self.play(1, {"*": always_flee}, difficulty=difficulty)
            yield won(f"always fleeing, {difficulty}", results, ALWAYS_FLEEING)
        yield won("always fighting, normal", self.play(1, {"*": always_fight}))
        yield won("random play, normal", self.play(0.5, {"*": "random"}))
        yield won("easy bot, normal", self.play(0.5, {"*": "easy"}))
        yield won("two normal bots in co-op, normal", self.play(0.5, mode="coop"))

    def hard_bot(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        """Racers' decks are shuffled separately and neither seat moves first, so one seating is enough."""
        races = self.play(0.3, {"p1": "hard", "p2": "normal"}, mode="race")
        solo = sum(race.tally.get("got_out.p1", 0) for race in races)
        yield Figure("hard bot, normal", rate(solo, len(races)), len(races), (won("", normal).wins.high, 1.0))
        if decided := [race for race in races if len(race.winners) == 1]:
            yield won("hard against normal, races with one winner", decided)


def describe_length(results: Sequence[MatchResult]) -> str:
    def quartiles(values: list[int]) -> str:
        return " / ".join(f"{value:.0f}" for value in quantiles(values))

    endings = Counter(result.reason for result in results)
    return "\n".join(
        [
            f"decisions on normal, quartiles:  {quartiles([result.decisions['p1'] for result in results])}",
            f"encounters on normal, quartiles: {quartiles([result.tally['turns'] for result in results])}",
            "endings on normal: "
            + ", ".join(f"{why} {n / len(results):.0%}" for why, n in endings.most_common()),
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="matches for each main rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    arguments = parser.parse_args()
    study = Study(arguments.matches, arguments.seed, arguments.jobs)
    normal = study.play(2)
    misses = 0
    for part in (
        study.difficulties(normal),
        study.maidens_and_captors(normal),
        study.plans(),
        study.hard_bot(normal),
    ):
        for figure in part:
            print(figure, flush=True)
            misses += figure.missed
    print(describe_length(normal))
    print(f"Targets missed: {misses}")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
