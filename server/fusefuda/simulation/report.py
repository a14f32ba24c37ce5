"""A summary as tables for people."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.table import Table
from rich.text import Text

from fusefuda.simulation.summary import Rate, Summary, rate
from fusefuda_protocol.plain_text import plain_text


def report_tables(summary: Summary) -> Iterator[Table]:
    yield _rates("Wins", summary.wins)
    if summary.ranks:
        standings = _table("Standings", "Mean score", "Mean rank")
        for seat, rank in summary.ranks.items():
            score = f"{summary.scores[seat]:z,.3f}" if seat in summary.scores else ""
            standings.add_row(_name(seat), score, f"{rank:.2f}")
        yield standings
    yield _rates(
        "Endings", {reason: rate(count, summary.matches) for reason, count in summary.reasons.items()}
    )
    lengths = _table("Length", "Least", "Median", "Mean", "9 in 10 within", "Most")
    spreads = {"turns": summary.turns} | {
        f"decisions, {who}": each for who, each in summary.decisions.items()
    }
    for name, spread in spreads.items():
        if spread is not None:
            figures = (spread.min, spread.median, round(spread.mean, 1), spread.p90, spread.max)
            lengths.add_row(_name(name), *(f"{figure:,g}" for figure in figures))
    yield lengths
    for group, parts in groupby(summary.tallies.items(), lambda item: item[0].partition(".")[0]):
        table = _table(group.replace("_", " ").capitalize(), "Times", "Per match", "In matches")
        for name, tally in sorted(parts, key=lambda item: -item[1].total):
            shares = f"{tally.total / summary.matches:.2f}", f"{tally.matches / summary.matches:.1%}"
            table.add_row(_name(name.partition(".")[2] or name), f"{tally.total:,}", *shares)
        yield table


def _rates(title: str, rates: dict[str, Rate]) -> Table:
    table = _table(title, "Matches", "Rate", "95% interval")
    for name, each in rates.items():
        table.add_row(
            _name(name), f"{each.count:,}", f"{each.rate:.1%}", f"{each.low:.1%} to {each.high:.1%}"
        )
    return table


def _table(title: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column(_name(title), min_width=20)
    for heading in figures:
        table.add_column(heading, justify="right")
    return table


def _name(name: str) -> Text:
    return Text(plain_text(name))
