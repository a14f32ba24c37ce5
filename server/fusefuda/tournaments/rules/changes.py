"""All that can happen to a tournament. Each function gives the changed one, or raises Refusal."""

from collections.abc import Collection, Mapping
from typing import Any, Final

from fusefuda.engine import BadOptions, Refusal, replace
from fusefuda.engine.seating import offered_sides
from fusefuda.library import Library
from fusefuda.rooms.rules import options, rated
from fusefuda.rooms.rules.deadlines import DAY_MS
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.names import distinct_name, required_name
from fusefuda.rooms.rules.room import Room, Settings
from fusefuda.tournaments.rules.record import TOURNAMENT_FORMAT, Entrant, Round, Table, Terms, Tournament
from fusefuda_protocol.tournaments import (
    MAX_PLAYERS,
    MAX_ROUND_ROBIN_PLAYERS,
    EntrantStatus,
    NewTournament,
    TableResult,
)

_USUAL_ROUNDS: Final = 4
_USUAL_WAIT: Final = 300
_LONGEST_LIVE_WAIT: Final = 3600

Own = Collection[str]
"""Those of a tournament's profiles that the asker's key opens."""


def new(request: NewTournament, library: Library, code: str, organiser: str, now: int) -> Tournament:
    game = options.default_game(library, request.game)
    options.refuse_clock_with_pace(request.clock, request.pace)
    chosen = {"players": 2} | options.at_pace(game, {}, None, request.pace) | (request.options or {})
    if chosen["players"] != 2:
        raise BadOptions("The tables of an event seat two.", {"variant": "event_seats"})
    sides = offered_sides(game)[:2] if len(offered_sides(game)) >= 2 else ()
    values, pack = options.resolve(library, game.id, chosen, dict(zip(("p1", "p2"), sides, strict=False)))
    table = Room(code, game.id, game.revision, "", Settings(values, pack, rated=request.rated))
    rated.check(LiveRoom(table, library.by_hash(pack) or game))
    wait = request.no_show_after or (request.pace * DAY_MS // 1000 if request.pace else _USUAL_WAIT)
    if not request.pace and wait > _LONGEST_LIVE_WAIT:
        raise BadOptions("A live table waits for an hour at most.", {"variant": "event_wait"})
    name, system = required_name(request.name), request.system
    terms = Terms(
        name, game.id, values, pack, sides, system, wait, request.rated, request.clock, request.pace
    )
    last_round = request.rounds or (_USUAL_ROUNDS if system == "swiss" else None)
    return Tournament(TOURNAMENT_FORMAT, code, terms, organiser, now, last_round)


def players_of(tournament: Tournament, own: Own) -> list[int]:
    """More than one only if two players' profiles were joined after they entered."""
    return [player for player, each in enumerate(tournament.entrants, 1) if each.profile in own]


def join(tournament: Tournament, own: Own, profile: str, name: str) -> Tournament:
    """Someone who withdrew comes back with her points and her name."""
    hers = {tournament.entrant(player).status: player for player in players_of(tournament, own)}
    if "in" in hers:
        return tournament
    if "removed" in hers:
        raise _not_allowed("event_removed", "The organiser removed you from this event.")
    if len(tournament.rounds) >= tournament.planned_rounds:
        raise _no_more_rounds()
    if hers:
        return _with_status(tournament, hers["withdrawn"], "in")
    most = MAX_PLAYERS if tournament.terms.system == "swiss" else MAX_ROUND_ROBIN_PLAYERS
    if len(tournament.entrants) >= most:
        raise _not_allowed(
            "event_full", f"This event has all the {most} players that it can take.", limit=most
        )
    name = distinct_name(required_name(name), (each.name for each in tournament.entrants))
    return replace(tournament, entrants=(*tournament.entrants, Entrant(name, profile)))


def withdraw(tournament: Tournament, own: Own) -> Tournament:
    if not (hers := players_of(tournament, own)):
        raise _not_allowed("event_not_in", "You have not joined this event.")
    for player in hers:
        if tournament.entrant(player).status == "in":
            tournament = _with_status(tournament, player, "withdrawn")
    return tournament


def remove(tournament: Tournament, own: Own, player: int) -> Tournament:
    _only_organiser(tournament, own)
    if not 1 <= player <= len(tournament.entrants):
        raise _not_allowed("event_no_player", "This event has no such player.")
    return _with_status(tournament, player, "removed")


def is_to_start(tournament: Tournament, own: Own, number: int) -> bool:
    """False if that round has been started already."""
    _only_organiser(tournament, own)
    if number <= len(tournament.rounds):
        return False
    if tournament.phase == "over":
        raise _no_more_rounds()
    if tournament.phase == "playing" or number != len(tournament.rounds) + 1:
        raise _not_allowed("event_round_open", "Every table of the round before must have a result first.")
    if len(tournament.active) < 2:
        raise _not_allowed("event_too_few", "A round needs at least two players.")
    return True


def start(tournament: Tournament, tables: Collection[Table], byes: Collection[int]) -> Tournament:
    return replace(tournament, rounds=(*tournament.rounds, Round(tuple(tables), tuple(byes))))


def move_table(tournament: Tournament, taken: str, code: str) -> Tournament:
    """Another room turned out to have the code that a table was given."""
    return _with_tables(tournament, len(tournament.rounds), {taken: {"code": code}})


def open_round(tournament: Tournament, number: int, now: int) -> Tournament:
    was = tournament.rounds[number - 1]
    return _with_round(tournament, number, replace(was, opened_at=was.opened_at or now))


def record_results(tournament: Tournament, number: int, results: Mapping[str, TableResult]) -> Tournament:
    """`results` is by the rooms' codes."""
    return _with_tables(tournament, number, {code: {"found": each} for code, each in results.items()})


def correct(tournament: Tournament, own: Own, number: int, table: int, result: TableResult) -> Tournament:
    _only_organiser(tournament, own)
    started = tournament.rounds[number - 1] if number <= len(tournament.rounds) else Round(())
    if started.opened_at is None or not 1 <= table <= len(started.tables):
        raise _not_allowed("event_no_table", "That round has no such table.")
    was = started.tables[table - 1]
    return _with_tables(tournament, number, {was.code: {"ruled": None if result == was.found else result}})


def finish(tournament: Tournament, own: Own) -> Tournament:
    _only_organiser(tournament, own)
    return replace(tournament, last_round=len(tournament.rounds))


def forget(tournament: Tournament, own: Own) -> Tournament:
    """Her results stay, since the others' tie-breaks rest on them. Without its organiser, an event ends."""
    entrants = tuple(
        Entrant(f"#{player}", None, "withdrawn") if each.profile in own else each
        for player, each in enumerate(tournament.entrants, 1)
    )
    if tournament.organiser in own:
        unnamed = replace(tournament.terms, name=tournament.code)
        tournament = replace(finish(tournament, own), organiser=None, terms=unnamed)
    return replace(tournament, entrants=entrants)


def _with_status(tournament: Tournament, player: int, status: EntrantStatus) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[player - 1] = replace(entrants[player - 1], status=status)
    return replace(tournament, entrants=tuple(entrants))


def _with_tables(tournament: Tournament, number: int, fields: Mapping[str, dict[str, Any]]) -> Tournament:
    was = tournament.rounds[number - 1]
    tables = tuple(replace(table, **fields.get(table.code, {})) for table in was.tables)
    return _with_round(tournament, number, replace(was, tables=tables))


def _with_round(tournament: Tournament, number: int, changed: Round) -> Tournament:
    rounds = tournament.rounds
    return replace(tournament, rounds=(*rounds[: number - 1], changed, *rounds[number:]))


def _only_organiser(tournament: Tournament, own: Own) -> None:
    if tournament.organiser not in own:
        raise _not_allowed("event_organiser", "Only the organiser can do that.")


def _no_more_rounds() -> Refusal:
    return _not_allowed("event_over", "This event has no more rounds.")


def _not_allowed(variant: str, message: str, **facts: int) -> Refusal:
    return Refusal("not_allowed", message, {"variant": variant, **facts})
