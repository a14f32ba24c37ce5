"""Between a table and its room: what the room is made with, and what it means for the table."""

from typing import Final

from fusefuda.rooms.rules.room import Fixture, Room, Settings
from fusefuda.tournaments.rules.record import Tournament
from fusefuda_protocol.tournaments import TableResult

_SOONEST_LOOK_MS: Final = 5000
_LATEST_LOOK_MS: Final = 10 * 60 * 1000
_LOOKS_PER_AGE: Final = 60


def settings_for(tournament: Tournament, table: int) -> Settings:
    terms = tournament.terms
    fixture = Fixture(tournament.code, terms.name, len(tournament.rounds), table)
    return Settings(
        terms.options, terms.pack, terms.clock, pace=terms.pace, rated=terms.rated, fixture=fixture
    )


def is_table(room: Room, tournament: Tournament, table: int) -> bool:
    """Codes are used again, so the room under a table's code may be another."""
    fixture = room.settings.fixture
    wanted = tournament.code, len(tournament.rounds), table
    return fixture is not None and (fixture.tournament, fixture.round, fixture.table) == wanted


def result_of(room: Room) -> TableResult | None:
    if outcome := room.outcome:
        first, second = (
            (seat not in outcome.winners, (outcome.ranks or {}).get(seat, 0)) for seat in room.seats
        )
        return "draw" if first == second else "first" if first < second else "second"
    if not room.free_seats:
        return None
    if not room.members:
        return "neither"
    return "first_by_forfeit" if "p1" in room.members else "second_by_forfeit"


def next_look(tournament: Tournament, now: int) -> int | None:
    """A room reports its own end. These looks are for no-shows, and for a report that died with its node."""
    if not tournament.open_tables:
        return None
    latest = tournament.rounds[-1]
    pause = max(_SOONEST_LOOK_MS, (now - (latest.opened_at or now)) // _LOOKS_PER_AGE)
    at, no_show_at = now + min(pause, _LATEST_LOOK_MS), tournament.no_show_at(latest)
    return no_show_at if no_show_at and now < no_show_at < at else at
