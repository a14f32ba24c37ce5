"""Measures a pack of Dungeon Desu! against its targets, as a Markdown table. Exits 1 if one is missed.

Run as `python -m fusefuda.games.dungeon_desu.tools.balance`.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from typing import Final

from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.tools.habits import Habit, keep, without_traps
from fusefuda.games.dungeon_desu.tools.open_cores import OpenCores, make_for_the_cores
from fusefuda.games.dungeon_desu.tools.plans import PLANS, follow
from fusefuda.games.dungeon_desu.tools.study import HEADING, SIDES, Row, Study, share, study_flags, study_from
from fusefuda.simulation import MatchResult

EVEN: Final = (0.45, 0.55)
MOST_DECISIONS: Final = {"master": 137, "heroes": 129}
"""The medians of the game's first revision."""
ENDINGS: Final = {
    "cores_destroyed": "the fourth core breaks",
    "master_slain": "the master dies",
    "party_wiped": "the party dies",
    "time_up": "time runs out",
}


def normal(study: Study) -> Iterator[Row]:
    results = study.play()
    yield from outcomes(results, "six sheets")
    yield from moments(study.game.book, results)
    yield from length(results)
    yield from rarest_parts(results)


def four_sheets(study: Study) -> Iterator[Row]:
    yield from outcomes(study.play(sheets=4), "four sheets")


def no_traps(study: Study) -> Iterator[Row]:
    player = partial(keep, without_traps(study.game.book))
    yield share("a master without traps wins", study.wins("master", player), most=0.30)


def no_crafting(study: Study) -> Iterator[Row]:
    player = partial(keep, (Habit("never", "craft"),))
    yield share("heroes without crafting win", study.wins("heroes", player), most=0.30)


def shown_cores(study: Study) -> Iterator[Row]:
    wins = study._replace(game=OpenCores(study.game.pack)).wins("heroes", make_for_the_cores)
    yield share("heroes who are shown the cores win", wins, 0.72)


def hard(study: Study) -> Iterator[Row]:
    both = []
    for side in SIDES:
        both += (wins := study.wins(side, "hard", part=0.5))
        yield share(f"hard {side} against normal", wins)
    yield share("hard against normal, both seats", both, 0.70)


def against_random(study: Study) -> Iterator[Row]:
    for side in SIDES:
        yield share(f"normal {side} against random", study.wins(side, "normal", "random", 0.2), 0.90)


def plans(study: Study) -> Iterator[Row]:
    for name, (side, plan) in PLANS.items():
        yield share(f"{side}: {name}", study.wins(side, partial(follow, plan), part=0.2), most=0.50)


def full_table(study: Study) -> Iterator[Row]:
    results = study.play(part=0.2, players=5)
    yield share("heroes win, four hero players", [result.won("heroes") for result in results])


def outcomes(results: Sequence[MatchResult], table: str) -> Iterator[Row]:
    yield share(f"heroes win, {table}", [result.won("heroes") for result in results], *EVEN)
    for reason, ending in ENDINGS.items():
        yield share(f"{ending}, {table}", [result.reason == reason for result in results], 0.08)


def moments(book: Rulebook, results: Sequence[MatchResult]) -> Iterator[Row]:
    def seen(*parts: str) -> list[bool]:
        return [any(result.tally.get(part) for part in parts) for result in results]

    def among(prefix: str, whole: str) -> list[bool]:
        hits = sum(n for result in results for part, n in result.tally.items() if part.startswith(prefix))
        return [number < hits for number in range(sum(result.tally.get(whole, 0) for result in results))]

    jobs = [kind for kind, job in book.jobs.items() if job.advanced]
    yield share("matches with an advanced job", seen(*(f"job.{job}" for job in jobs)), 0.50)
    for job in jobs:
        yield share(f"matches with the job `{job}`", seen(f"job.{job}"), 0.08)
    yield share("matches with LOVE Spark", seen("skill.love_spark"), 0.04)
    yield share("matches with a secret swap", seen("master.swaps"), 0.30)
    yield share("trap chips turned up that spring a card", among("trap.", "chip.trap"), 0.60)
    yield share("Potions among the party's purchases", among("bought.potion", "party.purchases"), most=0.40)


def length(results: Sequence[MatchResult]) -> Iterator[Row]:
    yield Row("median turns", f"{median(each.tally['turns'] for each in results):g}", "", len(results))
    for side, most in MOST_DECISIONS.items():
        found = decisions(results, side)
        yield Row(
            f"median decisions, {side}", f"{found:g}", "", len(results), f"{most} or fewer", found > most
        )


def decisions(results: Sequence[MatchResult], side: str) -> float:
    return median(
        sum(count for seat, count in result.decisions.items() if result.sides[seat] == side)
        for result in results
    )


def rarest_parts(results: Sequence[MatchResult]) -> Iterator[Row]:
    for group in ("monster", "trap", "recipe"):
        parts = [part for part in results[0].tally if part.startswith(f"{group}.")]
        if counts := [(sum(result.tally[part] > 0 for result in results), part) for part in parts]:
            count, part = min(counts)
            name = f"matches with the rarest {group}, `{part.partition('.')[2]}`"
            yield Row(name, str(count), "", len(results), "1 or more", not count)


ROWS: Final[dict[str, Callable[[Study], Iterator[Row]]]] = {
    "normal": normal,
    "four-sheets": four_sheets,
    "no-traps": no_traps,
    "no-crafting": no_crafting,
    "shown-cores": shown_cores,
    "hard": hard,
    "random": against_random,
    "plans": plans,
    "full-table": full_table,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = study_flags(__doc__, "matches for each main rate")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="all by default")
    flags = parser.parse_args(arguments)
    misses = 0
    print(HEADING)
    for name in flags.rows:
        for row in ROWS[name](study_from(flags)):
            print(row, flush=True)
            misses += row.missed
    print(f"\nTargets missed: {misses}")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
