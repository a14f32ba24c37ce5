"""All that anyone is shown of a tournament. No profile is part of it."""

import csv
import re
import unicodedata
from io import StringIO
from typing import Final

from fusefuda.tournaments.rules.changes import Own, players_of
from fusefuda.tournaments.rules.record import Tournament
from fusefuda.tournaments.rules.standings import standings
from fusefuda_protocol.tournaments import (
    TournamentPlace,
    TournamentRound,
    TournamentStanding,
    TournamentSummary,
    TournamentTable,
    TournamentView,
)

_FIRST_SHOWN: Final = ("in", "removed", "withdrawn")
_VALUE: Final = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)
_LATER_FORMULA: Final = re.compile(r';(?=[\s"]*[-+=@])')
"""Where semicolons part the columns, a spreadsheet splits a name at one, whatever its quotes."""


def view(tournament: Tournament, number: int) -> TournamentView:
    """With the tables of that round, which has started, or of none for 0."""
    terms = tournament.terms
    return TournamentView(
        code=tournament.code,
        name=terms.name,
        game=terms.game,
        options=terms.options,
        sides=list(terms.sides),
        system=terms.system,
        rated=terms.rated,
        no_show_after=terms.no_show_after,
        phase=tournament.phase,
        round=len(tournament.rounds),
        rounds=tournament.planned_rounds,
        standings=standings(tournament),
        shown=_round(tournament, number) if number else None,
        clock=terms.clock,
        pace=terms.pace,
    )


def place(tournament: Tournament, own: Own) -> TournamentPlace:
    organiser, hers = tournament.organiser in own, players_of(tournament, own)
    if not hers:
        return TournamentPlace(organiser)
    if tournament.rounds and tournament.rounds[-1].opened_at:
        for table in tournament.open_tables.values():
            for seat, player in table.seats.items():
                if player in hers:
                    return TournamentPlace(
                        organiser, player, tournament.entrant(player).status, table.code, seat
                    )
    player = min(hers, key=lambda each: _FIRST_SHOWN.index(tournament.entrant(each).status))
    return TournamentPlace(organiser, player, tournament.entrant(player).status)


def summary(tournament: Tournament, own: Own) -> TournamentSummary:
    return TournamentSummary(
        code=tournament.code,
        name=tournament.terms.name,
        game=tournament.terms.game,
        phase=tournament.phase,
        round=len(tournament.rounds),
        rounds=tournament.planned_rounds,
        players=len(tournament.active),
        you=place(tournament, own),
    )


def spreadsheet(tournament: Tournament) -> bytes:
    """CSV. Without the byte order mark, a spreadsheet may not read it as UTF-8."""
    columns = TournamentStanding.__struct_fields__
    out = StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    for row in standings(tournament):
        writer.writerow([_as_text(row.name) if each == "name" else getattr(row, each) for each in columns])
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet takes "=1+1" for a formula, "007" for a number and "May 5" for a date."""
    plain = unicodedata.normalize("NFKC", name)
    name = _LATER_FORMULA.sub(";'", name)
    return name if plain[:1].isalpha() and not _VALUE.match(plain) else f"'{name}"


def _round(tournament: Tournament, number: int) -> TournamentRound:
    shown = tournament.rounds[number - 1]
    tables = [
        TournamentTable(
            at, each.first, each.second, each.code if shown.opened_at else None, each.result, bool(each.ruled)
        )
        for at, each in enumerate(shown.tables, 1)
    ]
    return TournamentRound(number, tables, list(shown.byes), tournament.no_show_at(shown))
