"""The comparison as an SVG bar chart."""

from collections.abc import Iterator
from html import escape
from statistics import median
from typing import Final

from loadtest.bench.comparing import Samples
from loadtest.bench.subjects import SUBJECTS

_SHOWN: Final = (
    "floor",
    "colyseus",
    "colyseus_sqlite",
    "fusefuda",
    "compressed",
    "redis",
    "boardgame_no_undo",
    "boardgame",
    "boardgame_delta",
)
_OURS: Final = ("fusefuda", "compressed", "redis")
_PANELS: Final = {
    "CPU per move, µs": ("cpu_us", "store_cpu_us"),
    "Bytes per move": ("bytes",),
    "p99, ms": ("p99_ms",),
}
_LEFT, _TOP, _ROW, _PANEL, _LONGEST_BAR = 225, 44, 28, 220, 160


def chart(samples: Samples) -> str:
    width, height = _LEFT + _PANEL * len(_PANELS), _TOP + _ROW * len(_SHOWN) + 34
    note = "Shorter is better. Bars are medians; lines span the rounds. SQLite and Redis store each move."
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
            ' font-family="sans-serif" font-size="13" fill="#222">',
            "<title>CPU time, bytes and 99th percentile latency per move, by server</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *(
                f'<text x="{_LEFT - 10}" y="{_TOP + _ROW * row + 14}" text-anchor="end">'
                f"{escape(SUBJECTS[name].label)}</text>"
                for row, name in enumerate(_SHOWN)
            ),
            *(
                line
                for place, title in enumerate(_PANELS)
                for line in _panel(samples, title, _LEFT + _PANEL * place)
            ),
            f'<text x="{_LEFT}" y="{height - 12}" font-size="12" fill="#555">{note}</text>',
            "</svg>\n",
        ]
    )


def _panel(samples: Samples, title: str, left: int) -> Iterator[str]:
    rounds = [[sum(sample[part] for part in _PANELS[title]) for sample in samples[name]] for name in _SHOWN]
    scale = _LONGEST_BAR / max(map(max, rounds))
    yield f'<text x="{left}" y="{_TOP - 14}" font-weight="bold">{title}</text>'
    for row, (name, values) in enumerate(zip(_SHOWN, rounds, strict=True)):
        top, middle = _TOP + _ROW * row, median(values)
        least, most = left + min(values) * scale, left + max(values) * scale
        colour = "#c8402f" if name in _OURS else "#9aa3ad"
        figure = f"{middle:,.0f}" if middle >= 10 else f"{middle:.1f}"
        yield f'<rect x="{left}" y="{top}" width="{max(1, middle * scale):.1f}" height="19" fill="{colour}"/>'
        yield f'<path d="M{least:.1f} {top + 9.5}H{most:.1f}" stroke="#222" stroke-width="1.5"/>'
        yield f'<text x="{most + 6:.1f}" y="{top + 14}">{figure}</text>'
