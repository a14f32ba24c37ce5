"""Measures the classic pack of Maiden's Quest against its targets. Exits 1 if one is missed.

Run as `python -m fusefuda.games.maidens_quest.tools.balance`.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from statistics import quantiles
from typing import Any

from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.games.maidens_quest import MaidensQuest
from fusefuda.games.maidens_quest.content.cards import TOP_LEVEL
from fusefuda.library import builtin_games
from fusefuda.simulation import Figure, MatchResult, Player, rate, simulate

WIN_RATES = {"easy": (0.72, 0.88), "normal": (0.47, 0.63), "hard": (0.27, 0.43)}
EACH_CARD = (0.20, 0.85)
ALWAYS_FLEEING = (0.0, 0.25)
LEAD_OVER_LEVEL_RULES = 0.08
PASS_WITHOUT_A_FIGHT = (0.0, 0.05)
HARD_IN_RACES = (0.60, 1.0)
_LEVELS = range(TOP_LEVEL + 1)
_FINALISTS = 3


def _flee_at(levels: Sequence[int], game: AnyGame, sight: Sight, dice: Dice) -> Action:
    if sight.prompt.key != "obstacle":
        return game.advise(sight, dice)
    return {"kind": "flee" if sight.prompt.about["level"] in levels else "fight"}


def fleeing_at(levels: Sequence[int]) -> dict[str, Player]:
    """Flees at these levels and fights at the others, and is as sensible as the normal bot in all else."""
    return {"*": partial(_flee_at, levels)}


ALWAYS_FLEE = fleeing_at(_LEVELS)


def with_an_idle_pass(
    name: str, results: Sequence[MatchResult], target: tuple[float, float] | None = None
) -> Figure:
    idle = sum("pass_without_a_fight.p1" in result.tally for result in results)
    return Figure(name, rate(idle, len(results)), len(results), target)


def won(name: str, results: Sequence[MatchResult], target: tuple[float, float] | None = None) -> Figure:
    return Figure(name, rate(sum(result.won("p1") for result in results), len(results)), len(results), target)


class Study:
    def __init__(self, matches: int, seed: int, jobs: int | None, pack: str = "classic") -> None:
        self.game = builtin_games(MaidensQuest)[pack]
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
        yield won("normal bot, easy", self.play(0.5, difficulty="easy"), WIN_RATES["easy"])
        yield won("normal bot, normal", normal, WIN_RATES["normal"])
        yield (hard := won("normal bot, hard", self.play(0.6, difficulty="hard"), WIN_RATES["hard"]))
        for switch in ("advanced_rest", "advanced_exit"):
            yield won(f"normal bot, {switch}", self.play(0.2, difficulty=switch))
        yield won("normal bot, extreme", self.play(0.2, difficulty="extreme"), (0.0, hard.wins.low))

    def maidens_and_captors(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        pack = self.game.pack
        for group, cards in (("maiden", pack.maidens), ("captor", pack.captors)):
            for card in cards:
                if theirs := [result for result in normal if result.tally[f"{group}.{card}"]]:
                    yield won(f"{group} {card}, normal", theirs, EACH_CARD)

    def plans(self) -> Iterator[Figure]:
        for difficulty in ("easy", "normal"):
            results = self.play(0.15, ALWAYS_FLEE, difficulty=difficulty)
            yield won(f"always fleeing, {difficulty}", results, ALWAYS_FLEEING)
        yield won("random play, normal", self.play(0.15, {"*": "random"}))
        yield won("easy bot, normal", self.play(0.15, {"*": "easy"}))
        yield won("two normal bots in co-op, normal", self.play(0.15, mode="coop"))

    def fight_or_flee(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        """Every rule that looks only at the level is tried briefly, and the best are measured in full."""
        rules = [levels for count in range(len(_LEVELS) + 1) for levels in combinations(_LEVELS, count)]
        trials = {levels: won("", self.play(0.03, fleeing_at(levels))).wins.rate for levels in rules}
        target = (0.0, won("", normal).wins.rate - LEAD_OVER_LEVEL_RULES)
        best = sorted(rules[1:], key=lambda levels: -trials[levels])[: _FINALISTS - 1]
        for levels in ((), *best):
            name = f"fleeing only at level {', '.join(map(str, levels))}" if levels else "always fighting"
            yield won(f"{name}, normal", self.play(0.4 if levels else 1.5, fleeing_at(levels)), target)
        yield with_an_idle_pass("a pass with no fight won or failed", normal, PASS_WITHOUT_A_FIGHT)

    def as_written(self) -> Iterator[Figure]:
        """It has no targets."""
        study = Study(self.matches, self.seed, self.jobs, "as-written")
        for difficulty in WIN_RATES:
            yield won(f"as-written, normal bot, {difficulty}", study.play(0.2, difficulty=difficulty))

    def hard_bot(self, normal: Sequence[MatchResult]) -> Iterator[Figure]:
        """Racers' decks are shuffled separately and neither seat moves first, so one seating is enough."""
        races = self.play(0.1, {"p1": "hard", "p2": "normal"}, mode="race")
        solo = sum(race.tally.get("got_out.p1", 0) for race in races)
        yield Figure("hard bot, normal", rate(solo, len(races)), len(races), (won("", normal).wins.high, 1.0))
        if decided := [race for race in races if len(race.winners) == 1]:
            yield won("hard against normal, races with one winner", decided, HARD_IN_RACES)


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
    parser.add_argument(
        "--matches", type=int, default=1000, help="scales every sample; Normal gets twice this"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    arguments = parser.parse_args()
    study = Study(arguments.matches, arguments.seed, arguments.jobs)
    normal = study.play(2)
    misses = 0
    for part in (
        study.difficulties(normal),
        study.maidens_and_captors(normal),
        study.fight_or_flee(normal),
        study.plans(),
        study.as_written(),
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
