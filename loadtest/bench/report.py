"""A run as Markdown tables. A figure is the median of the rounds, with the least and the most in brackets."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import Final

from loadtest.bench.load import Sample
from loadtest.bench.subjects import LONG_TURNS, SUBJECTS
from loadtest.bench.targets import Results, verdicts

_HEADINGS: Final = {
    "matches": "matches",
    "spectators": "spectators",
    "refused": "rooms refused",
    "rate": "moves a second",
    "ping_rate": "pings a second",
    "cpu_us": "CPU µs a move",
    "store_cpu_us": "Redis's CPU µs",
    "replica_cpu_us": "its replicas' CPU µs",
    "first_cpu_us": "CPU µs at first",
    "bytes": "bytes a move",
    "stored_bytes": "bytes stored a move",
    "views": "views built a move",
    "encodings": "frames encoded a move",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "max_ms": "slowest ms",
    "collection_ms": "longest collection ms",
    "resident_mb": "resident MB",
    "room_kib": "KiB a room",
    "errors": "errors",
}
_CROWD: Final = (
    "matches rate ping_rate cpu_us bytes stored_bytes p50_ms p99_ms max_ms collection_ms resident_mb room_kib"
    " errors"
)
_FIGURES: Final = {
    "compare": "rate cpu_us store_cpu_us bytes p50_ms p99_ms errors",
    "cluster": "rate cpu_us store_cpu_us replica_cpu_us stored_bytes p50_ms p99_ms errors",
    "grouping": "cpu_us p50_ms p99_ms errors",
    "flat_out": "rate cpu_us errors",
    "long_turns": "bytes errors",
    "memory": "room_kib",
    "growth": "cpu_us first_cpu_us errors",
    "crowd": _CROWD,
    "crowd_on_redis": f"{_CROWD} store_cpu_us",
    "spectators": "spectators views encodings cpu_us p50_ms p99_ms errors",
    "overload": "matches refused rate p50_ms p99_ms errors",
}


def report(results: Results) -> str:
    return "\n\n".join(_parts(results)) + "\n"


def _parts(results: Results) -> Iterator[str]:
    for name, samples in results.items():
        subjects = LONG_TURNS if name == "long_turns" else SUBJECTS
        rows = (
            [("", [step]) for step in samples["steps"]]
            if "steps" in samples
            else [(subjects[key].label if key in subjects else key, each) for key, each in samples.items()]
        )
        figures = _FIGURES[name].split()
        yield f"## {name}"
        yield _table(
            ["", *(_HEADINGS[figure] for figure in figures)],
            ([label, *(_cell(rounds, figure) for figure in figures)] for label, rounds in rows),
        )
    yield "## targets"
    yield _table(
        ["measure", "target", "measured", ""],
        (
            [each.measure, each.target, spread(each.values, each.unit), "met" if each.met else "**missed**"]
            for each in verdicts(results)
        ),
    )


def _cell(rounds: Sequence[Sample], figure: str) -> str:
    return spread([sample[figure] for sample in rounds]) if figure in rounds[0] else ""


def spread(values: Sequence[float], unit: str = "") -> str:
    least, middle, most = (_rounded(value) for value in (min(values), median(values), max(values)))
    return f"{middle}{unit}" if least == most else f"{middle}{unit} ({least}–{most})"


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 30 or value == int(value) else f"{value:.{1 if value >= 10 else 2}f}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
