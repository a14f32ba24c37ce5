"""Fusefuda's speed targets, and how a run stands against them."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from loadtest.bench.comparing import Samples
from loadtest.bench.matches.fusefuda import REAL_KEY, REAL_TITLE

Results = dict[str, Samples]
"""By the name of the measurement."""


class Verdict(NamedTuple):
    """`values` has one figure a round; their median is judged."""

    measure: str
    target: str
    values: Sequence[float]
    unit: str
    met: bool


def column(samples: Samples, subject: str, figure: str) -> list[float]:
    return [sample[figure] for sample in samples[subject]]


def verdicts(results: Results) -> Iterator[Verdict]:
    if compared := results.get("compare"):
        yield from _comparisons(compared)
    if grown := results.get("growth"):
        rooms = _ratios(grown, "ten times the rooms", "rooms")
        yield _at_most("CPU per move with ten times the rooms", rooms, 1.3)
        length = [sample["cpu_us"] / sample["first_cpu_us"] for sample in grown["long match"]]
        yield _at_most("CPU per move in a match ten times as long", length, 1.3)
    if steps := results.get("crowd", {}).get("steps"):
        last = steps[-1]
        crowd = f"{last['matches']:,.0f} live matches of {REAL_TITLE}"
        yield _under(f"{crowd}: p99", [last["p99_ms"]], 50, " ms")
        yield Verdict(f"{crowd}: errors", "none", [last["errors"]], "", last["errors"] == 0)
        yield _under(f"{crowd}: memory", [last["resident_mb"]], 1500, " MB")
    if watched := results.get("spectators"):
        last = watched["steps"][-1]
        # Each of the two players accounts for one of each, and the replay's revealed view for one view.
        for figure, others in (("views", 3), ("encodings", 2)):
            once = last[figure] - others
            yield Verdict(
                f"{figure.capitalize()} a move for {last['spectators']:.0f} spectators",
                "1",
                [once],
                "",
                once == 1,
            )


def _comparisons(samples: Samples) -> Iterator[Verdict]:
    settings = [name for name in samples if name.startswith("boardgame")]
    best = min(settings, key=lambda name: median(column(samples, name, "cpu_us")))
    yield _at_least(
        "Moves per CPU second, against boardgame.io at its best", _ratios(samples, best, "fusefuda"), 1.7
    )
    yield _at_most(
        "CPU per move, against Colyseus storing nothing", _ratios(samples, "fusefuda", "colyseus"), 2.3
    )
    storing = _ratios(samples, "fusefuda", "colyseus_sqlite")
    yield _at_most("CPU per move, against Colyseus writing each move to SQLite", storing, 1.5)
    yield _at_most("p99, against Colyseus", _ratios(samples, "fusefuda", "colyseus", "p99_ms"), 4)
    yield _at_most(
        f"CPU per {REAL_TITLE} action, against the release", _ratios(samples, REAL_KEY, "release"), 0.85
    )
    yield _at_most("Bytes per move, with compression", column(samples, "compressed", "bytes"), 40, " bytes")
    yield _at_most("CPU per move, against the floor", _ratios(samples, "fusefuda", "floor"), 2)
    yield _at_most(
        f"CPU per {REAL_TITLE} action, against the floor", _ratios(samples, REAL_KEY, "floor_slow"), 6
    )
    yield _under(f"Median {REAL_TITLE} patch", column(samples, REAL_KEY, "median_patch"), 400, " bytes")
    both = [
        (redis["cpu_us"] + redis["store_cpu_us"]) / sqlite["cpu_us"]
        for redis, sqlite in zip(samples["redis"], samples["fusefuda"], strict=True)
    ]
    yield _at_most("CPU per move on Redis, its own included, against SQLite", both, 1.5)


def _ratios(samples: Samples, above: str, below: str, figure: str = "cpu_us") -> list[float]:
    """Round by round, so that a machine which slows down over the run cancels out."""
    return [
        a / b for a, b in zip(column(samples, above, figure), column(samples, below, figure), strict=True)
    ]


def _at_most(measure: str, values: list[float], limit: float, unit: str = "×") -> Verdict:
    return Verdict(measure, f"{limit}{unit} or less", values, unit, median(values) <= limit)


def _at_least(measure: str, values: list[float], limit: float) -> Verdict:
    return Verdict(measure, f"{limit}× or more", values, "×", median(values) >= limit)


def _under(measure: str, values: list[float], limit: float, unit: str) -> Verdict:
    return Verdict(measure, f"under {limit:,}{unit}", values, unit, median(values) < limit)
