"""What a case measured, and whether that meets the targets."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from loadtest.greedy.visitors import Tally

TIMES_ALONE: Final = 3
QUICK_MOVE: Final = 0.025
QUICK_ERRAND: Final = 1.0
MORE_MEMORY: Final = 100_000_000


@dataclass
class Figures:
    """Times are in seconds. What was never answered counts for as long as it was waited for."""

    moves_wanted: int
    moves: list[float] = field(default_factory=list)
    hints: list[float] = field(default_factory=list)
    replays: list[float] = field(default_factory=list)
    health_checks: list[float] = field(default_factory=list)
    refused: Counter[str] = field(default_factory=Counter)
    """What the honest address was refused, as in `new room: unavailable`."""
    more_memory: int = 0
    visitor: Tally | None = None


def p99(times: Sequence[float]) -> float:
    """By nearest rank, so that of fewer than 100 it is the slowest."""
    return sorted(times)[math.ceil(len(times) * 0.99) - 1] if times else math.nan


def misses(beside: Figures, alone: Figures) -> list[str]:
    found = []
    for what, times, usual, quick in (
        ("move", beside.moves, alone.moves, QUICK_MOVE),
        ("hint", beside.hints, alone.hints, QUICK_ERRAND),
        ("short replay", beside.replays, alone.replays, QUICK_ERRAND),
        ("/healthz", beside.health_checks, alone.health_checks, QUICK_ERRAND),
    ):
        if not times:
            found.append(f"no {what} was timed")
        elif not (p99(times) < quick or p99(times) <= TIMES_ALONE * p99(usual)):
            found.append(f"{what}: p99 of {p99(times) * 1000:.1f} ms, against {p99(usual) * 1000:.1f} alone")
    if len(beside.moves) < beside.moves_wanted:
        found.append(f"only {len(beside.moves)} of {beside.moves_wanted} moves were made")
    found += [f"{what} (×{count})" for what, count in beside.refused.items()]
    if beside.more_memory >= MORE_MEMORY:
        found.append(f"{beside.more_memory / 1e6:.0f} MB more memory")
    if beside.visitor and not beside.visitor.done:
        found.append("the visitor got nothing done, so the case shows nothing")
    return found


HEADING: Final = (
    "| beside | store | moves | p99, ms | × alone | slowest, ms | hint, ms | short replay, ms "
    "| honest refusals | more MB | visitor: done | refused | target |\n" + "|---" * 13 + "|"
)


def row(name: str, store: str, beside: Figures, alone: Figures) -> str:
    visitor = beside.visitor
    cells = [
        name,
        store,
        f"{len(beside.moves):,}",
        f"{p99(beside.moves) * 1000:.1f}",
        f"{p99(beside.moves) / p99(alone.moves):.1f}",
        f"{max(beside.moves, default=math.nan) * 1000:.0f}",
        f"{p99(beside.hints) * 1000:.0f}",
        f"{p99(beside.replays) * 1000:.0f}",
        str(beside.refused.total()),
        f"{beside.more_memory / 1e6:.0f}",
        f"{visitor.done:,}" if visitor else "",
        f"{visitor.refused.total():,}" if visitor else "",
        "MISSED" if misses(beside, alone) else "met",
    ]
    return f"| {' | '.join(cells)} |"
