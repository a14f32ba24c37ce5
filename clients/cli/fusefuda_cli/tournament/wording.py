"""An event in words: how it stands, what it means for the reader, and its tables."""

import msgspec
from rich.cells import cell_len, set_cell_size

from fusefuda_cli.room.deadlines import pace_value
from fusefuda_cli.room.roster import clock_value
from fusefuda_cli.words import END_ISOLATE, ISOLATE, Words, isolated
from fusefuda_protocol.tournaments import (
    TableResult,
    TournamentPlace,
    TournamentRound,
    TournamentStanding,
    TournamentSummary,
    TournamentTable,
    TournamentView,
)

_FIGURES = ("points", "record", "buchholz", "sonneborn_berger")


def phase_words(words: Words, view: TournamentView | TournamentSummary) -> str:
    return words.say(f"tournament.phase.{view.phase}", {"round": view.round, "rounds": view.rounds})


def facts_line(words: Words, view: TournamentView, game: str) -> str:
    clock = view.clock and clock_value(words, msgspec.to_builtins(view.clock))
    facts = [
        phase_words(words, view),
        game,
        words.say(f"tournament.system.{view.system}"),
        pace_value(words, view.pace) if view.pace else clock,
        view.rated and words.say("tournament.rated"),
        words.say("tournament.players", {"count": len(view.standings)}),
    ]
    return words.listing(each for each in facts if each)


def name_of(view: TournamentView, player: int) -> str:
    return next((row.name for row in view.standings if row.player == player), "?")


def may_join(view: TournamentView, you: TournamentPlace) -> bool:
    return you.status in (None, "withdrawn") and (view.phase == "open" or view.round < view.rounds)


def status(words: Words, view: TournamentView, you: TournamentPlace) -> str:
    """Where the reader stands, and what everyone waits for."""
    tables = view.shown.tables if view.shown else []
    own = next((each for each in tables if you.player in (each.first, each.second)), None)
    facts = {
        "next": view.round + 1,
        "name": own and name_of(view, own.second if own.first == you.player else own.first),
        "table": own and own.table,
        "rank": next((row.rank for row in view.standings if row.player == you.player), None),
        "names": [row.name for row in view.standings if row.rank == 1],
        "count": sum(not each.result for each in tables) if view.phase == "playing" else len(view.standings),
    }
    mine, playing = _own_state(view, you, own), bool(own and not own.result)
    stay = you.status == "in" and not (playing or view.pace) and view.phase != "over"
    keys = [
        mine and f"you.{mine}",
        not playing and f"now.{_common_state(view, you)}",
        stay and not you.organiser and (view.phase == "open" or view.round < view.rounds) and "you.stay",
    ]
    return words.sentences(words.say(f"tournament.{key}", facts) for key in keys if key)


def _own_state(view: TournamentView, you: TournamentPlace, own: TournamentTable | None) -> str | None:
    if you.status is None:
        if you.organiser or not may_join(view, you):
            return None
        return "visitor" if view.phase == "open" else "may_come_late"
    if you.status != "in":
        return you.status
    if view.phase == "over":
        return "placed"
    if view.shown is None:
        return "in"
    if own is None:
        return "bye" if you.player in view.shown.byes else "late"
    if own.result in ("first_by_forfeit", "second_by_forfeit", "neither"):
        place = "first" if own.first == you.player else "second"
        return "walkover" if own.result.startswith(place) else "forfeited"
    return "done" if own.result else "table"


def _common_state(view: TournamentView, you: TournamentPlace) -> str:
    if view.phase == "over":
        return "over" if view.standings else "over.empty"
    if view.phase == "playing":
        return "playing"
    return ("gather" if view.phase == "open" else "start") if you.organiser else "waiting"


def result_words(
    words: Words, view: TournamentView, table: TournamentTable, result: TableResult | None
) -> str:
    return words.say(f"tournament.result.{result or 'none'}", _names(view, table))


def table_line(words: Words, view: TournamentView, table: TournamentTable) -> str:
    result = result_words(words, view, table, table.result)
    if table.corrected:
        result = words.say("tournament.corrected", {"result": result})
    return words.say("tournament.table.line", {**_names(view, table), "table": table.table, "result": result})


def _names(view: TournamentView, table: TournamentTable) -> dict[str, str]:
    return {"first": name_of(view, table.first), "second": name_of(view, table.second)}


def round_lines(words: Words, view: TournamentView, shown: TournamentRound | None) -> list[str]:
    if shown is None:
        return [words.say("tournament.tables.none")]
    byes = [name_of(view, player) for player in shown.byes]
    return [
        words.say("tournament.round", {"round": shown.number}),
        *(table_line(words, view, table) for table in shown.tables),
        *([words.say("tournament.byes", {"names": byes})] if byes else []),
    ]


def _marked(words: Words, row: TournamentStanding, you: TournamentPlace, name: str) -> str:
    mark = row.status if row.status != "in" else "you" if row.player == you.player else None
    return (
        words.say("tournament.marked", {"name": name, "mark": words.say(f"tournament.mark.{mark}")})
        if mark
        else name
    )


def _figures(row: TournamentStanding) -> dict[str, str]:
    scores = {name: f"{getattr(row, name):g}" for name in _FIGURES if name != "record"}
    return scores | {"record": f"{row.wins}-{row.draws}-{row.losses}"}


def standing_lines(words: Words, view: TournamentView, you: TournamentPlace) -> list[str]:
    """A sentence for each player, since a screen reader cannot follow columns."""
    rows = (
        msgspec.structs.asdict(row) | _figures(row) | {"name": _marked(words, row, you, row.name)}
        for row in view.standings
    )
    return [words.say("tournament.row", row) for row in rows] or [words.say("tournament.standings.empty")]


def standing_columns(words: Words, view: TournamentView, you: TournamentPlace, width: int) -> list[str]:
    """A heading and a row for each player, none wider than `width`. Only a name is ever cut short."""
    grid = [[words.say(f"tournament.column.{each}") for each in ("rank", *_FIGURES)]]
    grid += [[str(row.rank), *map(_figures(row).__getitem__, _FIGURES)] for row in view.standings]
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    room = max(4, width - sum(widths) - len(widths))
    names = [words.say("tournament.column.name")]
    for row in view.standings:
        left = room - cell_len(_marked(words, row, you, ""))
        cut = row.name if cell_len(row.name) <= left else set_cell_size(row.name, max(1, left - 1)) + "…"
        names.append(_marked(words, row, you, isolated(cut)))
    lines = []
    for name, cells in zip(names, grid, strict=True):
        rank, *rest = (" " * (size - cell_len(cell)) + cell for size, cell in zip(widths, cells, strict=True))
        gap = room - cell_len(name.replace(ISOLATE, "").replace(END_ISOLATE, ""))
        lines.append(" ".join([rank, name + " " * gap, *rest]))
    return lines
