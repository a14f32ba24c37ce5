"""One seat's chances as bars, with a row of marks beneath."""

from fusefuda_cli.review.reading import Reading

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARKS = {"luck": "~", "choice": "!"}
MARGIN = 5
"""The cells that the scale takes, left of the bars."""


def step_at(column: int, columns: int, last: int) -> int:
    return min(last, max(0, round(column * last / max(1, columns - 1))))


def graph_rows(reading: Reading, step: int, columns: int, height: int) -> list[str]:
    chances, last = reading.review.chances[reading.seat], reading.last
    levels = [round(chances[step_at(column, columns, last)] * height * 8) for column in range(columns)]
    scale = {height - 1: "100%", 0: "0%"}
    rows = [
        f"{scale.get(row, ''):>4}|" + "".join(_EIGHTHS[min(8, max(0, level - 8 * row))] for level in levels)
        for row in reversed(range(height))
    ]

    def marked(marks: dict[int, str]) -> str:
        placed = {round(at * (columns - 1) / max(1, last)): mark for at, mark in marks.items()}
        return " " * MARGIN + "".join(placed.get(column, " ") for column in range(columns))

    swings = {swing.step: _MARKS[swing.cause] for swing in reading.review.swings}
    mistakes = {mistake.step - 1: str(number) for number, mistake in enumerate(reading.mistakes, 1)}
    return [*rows, marked(swings), marked(mistakes | {step: "^"})]
