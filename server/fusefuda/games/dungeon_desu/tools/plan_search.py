"""Looks for a simple plan that beats the normal bot of Dungeon Desu!. Exits 1 if it finds one.

Run as `python -m fusefuda.games.dungeon_desu.tools.plan_search`. It prints a Markdown table, and its
progress on standard error.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from statistics import fmean
from typing import Final

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.pack import DungeonPack
from fusefuda.games.dungeon_desu.tools.branches import ends_of
from fusefuda.games.dungeon_desu.tools.habits import Habit, Plan, habits_of, keep
from fusefuda.games.dungeon_desu.tools.study import (
    HEADING,
    SIDES,
    Row,
    Study,
    positive,
    share,
    study_flags,
    study_from,
)
from fusefuda.simulation.running import usable_cores

Wins = Iterable[Sequence[bool]]
Trial = Callable[[Sequence[Plan], str, int], Wins]
"""Plays each plan in so many matches of one seed, and says which it won."""

MARGIN: Final = 0.05
"""How far a plan's win rate may lie above the normal bot's."""
LEADERS: Final = 3
PARTNERS: Final = 8
"""Each of the `LEADERS` best habits is paired with this many of the best, and as many of its own sort."""
_LAST_ROUND: Final = 4
"""A race ends when no more plans than this are left."""


def race(plans: Iterable[Plan], trial: Trial, seed: str, matches: int) -> list[Plan]:
    """All the plans, best first. Each round drops the worse half, and doubles the matches of the rest.

    The plans of a round play the same dungeons, so that none is favoured by the deal.
    """
    field, dropped, played = list(plans), list[Plan](), 0
    wins: dict[Plan, list[bool]] = defaultdict(list)
    while len(field) > _LAST_ROUND:
        more = played or matches
        for plan, won in zip(field, trial(field, f"{seed}/{played}", more), strict=True):
            wins[plan] += won
        played += more
        field.sort(key=lambda plan: -sum(wins[plan]))
        leaders = "; ".join(f"{name_of(plan)} {fmean(wins[plan]):.0%}" for plan in field[:16])
        print(f"{seed}: {len(field)} plans, {played} matches each: {leaders}", file=sys.stderr, flush=True)
        kept = (len(field) + 1) // 2
        field, dropped = field[:kept], field[kept:] + dropped
    return field + dropped


def pairs_of(ranked: Sequence[Plan]) -> list[Plan]:
    """The best habits with each other, and with their like, since a hand may need two cards to be good."""
    habits = [habit for (habit,) in ranked]
    pairs: dict[Plan, None] = {}
    for leader in habits[:LEADERS]:
        # Two habits about one act are the same, or contradict each other.
        others = [habit for habit in habits if habit[1:] != leader[1:]]
        alike = [habit for habit in others if habit[:2] == leader[:2]]
        for partner in (*others[:PARTNERS], *alike[:PARTNERS]):
            pairs[tuple(sorted((leader, partner)))] = None
    return list(pairs)


def search(habits: Iterable[Habit], trial: Trial, seed: str, heat: int, finalists: int) -> list[Plan]:
    """The best single habits, and the best pairs."""
    singles = race([(habit,) for habit in habits], trial, f"{seed}/singles", heat)
    pairs = race(pairs_of(singles), trial, f"{seed}/pairs", heat)
    return singles[:finalists] + pairs[:finalists]


def confirm(side: str, plans: Sequence[Plan], trial: Trial, seed: str, matches: int) -> Iterator[Row]:
    """A race's winners were lucky in it, so only fresh matches count."""
    results = iter(trial([(), *plans], f"{seed}/fresh", matches))
    own = next(results)
    yield share(f"{side}: the normal bot", own)
    for plan, wins in zip(plans, results, strict=True):
        yield share(f"{side}: {name_of(plan)}", wins, most=round(fmean(own) + MARGIN, 9))


def name_of(plan: Plan) -> str:
    return " and ".join(map(str, plan))


def _heat(
    pool: Executor, pack: DungeonPack, side: str, plans: Sequence[Plan], seed: str, matches: int
) -> Wins:
    keys = [sha256(f"{seed}/{number}".encode()).digest() for number in range(matches)]
    return list(zip(*pool.map(partial(_branch, pack, side, plans), keys), strict=True))


def _branch(pack: DungeonPack, side: str, plans: Sequence[Plan], key: bytes) -> list[bool]:
    ends = ends_of(DungeonDesu(pack), side, plans, key)
    return [any(end.sides[seat] == side for seat in end.winners) for end in ends]


def _simulation(study: Study, side: str, plans: Sequence[Plan], seed: str, matches: int) -> Wins:
    return (study._replace(seed=seed, matches=matches).wins(side, partial(keep, plan)) for plan in plans)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = study_flags(__doc__, "fresh matches for each plan that is confirmed")
    parser.add_argument("--side", choices=SIDES, help="both by default")
    parser.add_argument("--heat", type=positive, default=16, help="matches for each plan in a first round")
    parser.add_argument("--finalists", type=positive, default=3, help="habits, and pairs, to confirm")
    parser.add_argument(
        "--plan",
        action="append",
        default=[],
        help='confirm this plan in place of a search, such as "always buy bomb and never reshuffle"',
    )
    flags = parser.parse_args(arguments)
    if flags.plan and not flags.side:
        parser.error("--plan needs --side")
    habits = {side: habits_of(flags.pack.book, side) for side in SIDES if flags.side in (side, None)}
    known = {str(habit): habit for habit in habits.get(flags.side, ())}
    try:
        given = [tuple(known[name] for name in plan.split(" and ")) for plan in flags.plan]
    except KeyError as error:
        parser.error(f"there is no habit {error}. The habits are: {', '.join(known)}")
    misses = 0
    print(HEADING)
    with ProcessPoolExecutor(flags.jobs or usable_cores(), get_context("spawn")) as pool:
        for side in habits:
            trial, seed = partial(_heat, pool, flags.pack.pack, side), f"{flags.seed}/{side}"
            plans = given or search(habits[side], trial, seed, flags.heat, flags.finalists)
            for row in confirm(
                side, plans, partial(_simulation, study_from(flags), side), seed, flags.matches
            ):
                print(row, flush=True)
                misses += row.missed
    print(f"\nPlans that beat the normal bot: {misses}")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
